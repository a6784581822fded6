from dataclasses import replace

import numpy as np
import pytest
import torch

from ran_dist import pipelines
from ran_dist.config import Trial
from ran_dist.datasets.synthetic_video import write_video
from ran_dist.inference.bundle import Bundle
from ran_dist.inference.predictor import Predictor
from tests import helpers, videos


def build_untrained_predictor(model, **settings):
    pipeline = pipelines.select_pipeline("video", [model])
    spec = pipeline.backbones.create_spec("test_resnet@32", pretrained=False)
    spec = replace(spec, preparation=spec.preparation | {"rate": 8})
    trial = Trial(model=model, frozen=not spec.three_d, frames=4, **settings)
    torch.manual_seed(0)
    weights = pipelines.build_network(trial, spec, 2, pipelines.build_encoder(spec)).state_dict()
    return Predictor(Bundle(helpers.create_model_metadata(trial, spec, ["a", "b"]), weights, {}))


def compute_log_odds(prediction):
    return np.log(prediction["probabilities"]["a"] / prediction["probabilities"]["b"])


@pytest.mark.parametrize("model", ["amv-lstm", "sta-cnn"])
def test_dense_clips_are_averaged_and_only_their_frames_get_attention(model, tmp_path):
    path = tmp_path / "a.mp4"
    write_video(path, videos.create_fade_frames("darkening", 0, frame_count=23), frame_rate=8)
    (averaged_prediction,) = build_untrained_predictor(model, sampling="dense", test_clips=2).predict(path)
    frame_weights = np.array(averaged_prediction["attention"]["frames"])
    assert np.flatnonzero(frame_weights > 1e-6).tolist() == [5, 6, 7, 8, 15, 16, 17, 18]

    single_clip_predictor = build_untrained_predictor(model, sampling="dense")
    clip_predictions = [
        single_clip_predictor.predict(path, start=first_frame / 8, end=(first_frame + 4) / 8)[0]
        for first_frame in (5, 15)
    ]
    expected_log_odds = np.mean([compute_log_odds(prediction) for prediction in clip_predictions])
    assert compute_log_odds(averaged_prediction) == pytest.approx(expected_log_odds, abs=1e-5)


def test_directory_expands_to_its_videos_or_else_to_its_frame_directories(tmp_path):
    predictor = build_untrained_predictor("mean", sampling="segments")

    def list_predicted_files(directory):
        return [prediction["file"] for prediction in predictor.predict(directory)]

    helpers.write_images(tmp_path, ["one/1.png", "one/2.png", "two/1.png"])
    assert list_predicted_files(tmp_path) == [f"{tmp_path}/one", f"{tmp_path}/two"]
    assert list_predicted_files(tmp_path / "one") == [f"{tmp_path}/one"]
    write_video(tmp_path / "a.MP4", videos.create_fade_frames("darkening", 0))
    (tmp_path / "b.mp4").write_text("no video")
    assert list_predicted_files(tmp_path) == [f"{tmp_path}/a.MP4"]
