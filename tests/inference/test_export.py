"""Each exported model must match the predictor on inputs that are built from its ONNX metadata alone."""

import io
import json
from typing import Any, NamedTuple

import numpy as np
import pytest
from PIL import Image

import ran_dist
from ran_dist import environment
from ran_dist.inference import onnx_model
from ran_dist.inference.predictor import Predictor
from tests import helpers

pytestmark = pytest.mark.slow


class LoadedModel(NamedTuple):
    session: Any
    metadata: dict[str, Any]


def load_onnx_model(data):
    environment.disable_telemetry()
    import onnxruntime

    session = onnxruntime.InferenceSession(data)
    metadata = {key: json.loads(text) for key, text in session.get_modelmeta().custom_metadata_map.items()}
    return LoadedModel(session, metadata)


def export_and_load(bundle):
    return load_onnx_model(onnx_model.export_model(bundle, "name", 1).data)


def predict_probabilities(session, metadata, **inputs):
    (probabilities,) = session.run(["probabilities"], {name: array[None] for name, array in inputs.items()})
    return dict(zip(metadata["classes"], probabilities[0].tolist(), strict=True))


def test_registered_ran_model_is_exported_and_the_file_is_not_overwritten_by_default(image_sweep, tmp_path):
    path = tmp_path / "model.onnx"
    export_summary = ran_dist.export("colours/1", path)

    session, metadata = load_onnx_model(path.read_bytes())
    size = metadata["preprocessing"]["size"]
    resampling = Image.Resampling[metadata["preprocessing"]["interpolation"].upper()]
    image = Image.open(io.BytesIO(helpers.create_image())).resize((size, size), resampling)
    onnx_probabilities = predict_probabilities(session, metadata, pixels=np.asarray(image))
    (prediction,) = ran_dist.predict("colours/1", helpers.create_image())
    assert prediction["probabilities"] == pytest.approx(onnx_probabilities, abs=1e-3)
    assert export_summary["inputs"] == {"pixels": "uint8 [batch, 64, 64, 3]"}
    assert metadata["ran_dist.format"] == 1
    assert bytes(helpers.CHECKOUT / "ran_dist") not in path.read_bytes()
    with pytest.raises(ran_dist.UserError, match="--overwrite"):
        ran_dist.export("colours/1", path)


@pytest.mark.parametrize(("model", "view"), [("sta-lstm", False), ("amv-lstm", True)])
def test_exported_skeleton_model_matches_the_predictor(model, view):
    bundle = helpers.build_untrained_bundle(model, "skeletons", trial={"frames": 3, "view": view}, temperature=0.5)
    predictor = Predictor(bundle, gpu=False)
    session, metadata = export_and_load(bundle)
    shape = [metadata["preprocessing"][key] for key in ("steps", "people", "joints")]
    joints = np.random.default_rng(0).normal(size=(*shape, 3)).astype(np.float32)
    joints[1, 0, 5] = np.nan
    onnx_probabilities = predict_probabilities(session, metadata, joints=joints)
    assert predictor.predict(joints)[0]["probabilities"] == pytest.approx(onnx_probabilities, abs=1e-3)


@pytest.mark.parametrize("model", ["mean", "sta-cnn"])
def test_exported_video_model_matches_the_predictor(model):
    bundle = helpers.build_untrained_bundle(model, "video", trial={"frames": 8, "sampling": "even"}, temperature=0.5)
    predictor = Predictor(bundle, gpu=False)
    session, metadata = export_and_load(bundle)
    clip = predictor.preprocessor.create_example()
    arrays = predictor.preprocessor.create_example_inputs() if model == "mean" else predictor.prepare(clip).entry[:1]
    inputs = dict(zip((node.name for node in session.get_inputs()), arrays, strict=True))
    onnx_probabilities = predict_probabilities(session, metadata, **inputs)
    assert predictor.predict(clip)[0]["probabilities"] == pytest.approx(onnx_probabilities, abs=1e-3)


def test_export_raises_if_verification_fails():
    bundle = helpers.build_untrained_bundle("base", "images", temperature=float("nan"))
    with pytest.raises(ran_dist.UserError, match="differ from torch"):
        onnx_model.export_model(bundle, "name", 1)
