import io
import json

import numpy as np
import pytest
import torch
from PIL import Image

from ran_dist import UserError, pipelines
from ran_dist.config import Trial
from ran_dist.inference.bundle import Bundle
from ran_dist.inference.predictor import Predictor
from ran_dist.models import backbones
from ran_dist.training.hardware import Hardware
from ran_dist.training.trainer import Trainer
from tests.helpers import create_batch_source, create_image, create_marked_images, create_model_metadata, write_images

CPU = Hardware("cpu", bf16=False)


def build_untrained_bundle(model="ran", **metadata_fields):
    trial = Trial(model=model)
    spec = backbones.build_spec("test_resnet@48", pretrained=False)
    network = pipelines.build_network(trial, spec, 2, pipelines.build_encoder(spec))
    metadata = create_model_metadata(trial, spec, ["007", "<b>"], **metadata_fields)
    return Bundle(metadata, network.state_dict(), {"train": [], "val": []})


def test_attention_peaks_at_the_discriminative_patch():
    # At depth 0, each cell of the feature map depends only on its own patch, so no other cell contains the signal.
    spec = backbones.build_spec("test_vit@48", pretrained=False)
    spec.options["arguments"]["depth"] = 0
    trial = Trial(frozen=False, epochs=12, batch_size=16, lr=3e-3, image_vector=False, dropout=0)
    torch.manual_seed(0)
    trainer = Trainer(pipelines.build_network(trial, spec, 2, pipelines.build_encoder(spec)), trial, 2, CPU)
    list(
        trainer.run_epochs(
            create_batch_source(*create_marked_images(256, 0)[:2]),
            create_batch_source(*create_marked_images(32, 1)[:2]),
            "accuracy",
        )
    )
    predictor = Predictor(
        Bundle(create_model_metadata(trial, spec, ["red", "green"]), trainer.network.state_dict(), {})
    )

    is_localized = []
    for pixels, label, cell in zip(*create_marked_images(60, 2), strict=True):
        buffer = io.BytesIO()
        Image.fromarray(pixels).resize((300, 150)).save(buffer, "PNG")
        (prediction,) = predictor.predict(buffer.getvalue())
        assert prediction["label"] == ["red", "green"][label]
        is_localized.append(np.argmax(prediction["attention"]["map"]) == 3 * cell[0] + cell[1])
    assert np.mean(is_localized) >= 0.9


def test_files_directories_and_bytes_are_predicted_in_order_and_unreadable_files_are_skipped(tmp_path, capsys):
    write_images(tmp_path, ["a/1.png", "a/b/2.png", "a/.DS_Store", "3.png"])
    (tmp_path / "a/bad.jpg").write_text("no")

    predictions = Predictor(build_untrained_bundle()).predict(
        tmp_path / "3.png", [str(tmp_path / "a")], create_image(seed=3)
    )

    expected_paths = [f"{tmp_path}/{stem}.png" for stem in ("3", "a/1", "a/b/2")]
    assert [prediction["file"] for prediction in predictions] == [*expected_paths, None]
    assert predictions[0]["probabilities"] == pytest.approx(predictions[3]["probabilities"], abs=1e-4)
    assert "bad.jpg" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("source", "message"), [("nowhere.png", "does not exist"), (__file__, "Cannot read"), (b"", "empty")]
)
def test_no_readable_input_raises_a_user_error(source, message):
    with pytest.raises(UserError, match=message):
        Predictor(build_untrained_bundle()).predict(source)


def test_attention_is_none_for_a_model_without_attention():
    assert Predictor(build_untrained_bundle("base")).predict(create_image())[0]["attention"] is None


def test_model_trained_on_boxes_adds_a_note_if_the_box_is_missing():
    predictor = Predictor(build_untrained_bundle(trained_on_boxes=True))
    assert "box" in predictor.predict(create_image())[0]["note"]
    assert "note" not in predictor.predict(create_image(), box=[5, 5, 20, 20])[0]


def test_saved_model_predicts_identically_and_a_newer_format_is_rejected(tmp_path):
    bundle = build_untrained_bundle()
    bundle.save(str(tmp_path))
    assert Predictor(Bundle.load(str(tmp_path))).predict(create_image()) == Predictor(bundle).predict(create_image())

    (tmp_path / "model.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(UserError, match="Upgrade"):
        Bundle.load(str(tmp_path))
