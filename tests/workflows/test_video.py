import numpy as np
import pytest

import ran_dist
from ran_dist import UserError, datasets
from ran_dist.cache.encoder_store import EncoderStore
from ran_dist.datasets import synthetic_video
from ran_dist.executors import resources
from ran_dist.executors.ray import capacity
from ran_dist.executors.ray.executor import RayExecutor
from ran_dist.workloads import feature_extraction
from tests import helpers, videos


def test_a_sweep_on_video_scores_the_held_out_lighting_separately(video_sweep):
    assert (video_sweep.model, video_sweep.holdout) == ("amv-lstm", ("lighting=dark",))
    assert video_sweep.metrics["test_accuracy"] > 0.8
    assert video_sweep.metrics["holdout_accuracy"] > 0.6
    assert (video_sweep.metrics["test_samples"], video_sweep.metrics["holdout_samples"]) == (8, 4)
    assert [run.data.params["model"] for run in helpers.get_trial_runs(video_sweep)] == ["amv-lstm", "mean", "amv-lstm"]


def test_only_the_video_that_fails_to_decode_is_skipped(video_sweep):
    assert [entry["file"] for entry in video_sweep.unreadable] == [videos.CORRUPT_VIDEO_PATH]


@pytest.mark.parametrize("split", ["test", "holdout"])
def test_evaluate_reproduces_the_sweep_scores_from_the_files(video_sweep, fade_dataset, split):
    scores = ran_dist.evaluate("filmed", fade_dataset, split=split)
    for key in ("samples", "accuracy", "loss"):
        assert scores[key] == pytest.approx(video_sweep.metrics[f"{split}_{key}"], abs=1e-4)


def test_an_actor_pool_extracts_the_same_frame_features_as_the_driver(
    ray_cluster, video_sweep, fade_dataset, tmp_path, monkeypatch
):
    spec = ran_dist.load("filmed").metadata.encoder
    encoder_store = EncoderStore(str(tmp_path))
    encoder_store.add_encoder([], spec, EncoderStore.from_home_directory().load_weights(spec))
    samples = datasets.read(fade_dataset, fps=8)
    samples = samples.filter_rows(
        [name.startswith("lightening/s0_") and "dark" not in name for name in samples.get_column("id")]
    )
    monkeypatch.setattr(resources, "MAX_DRIVER_WORKLOAD", 0)
    assert not feature_extraction.extract_features(
        encoder_store, spec, samples, RayExecutor(capacity.detect_resources("fp32"))
    )
    pool_entries = encoder_store.get_feature_store(spec, bf16=False).load_entries(samples.get_input_keys())
    driver_entries = (
        EncoderStore.from_home_directory().get_feature_store(spec, bf16=False).load_entries(samples.get_input_keys())
    )
    assert len(pool_entries) == len(samples) > 1
    for key, (features, _) in pool_entries.items():
        np.testing.assert_allclose(features, driver_entries[key][0], atol=1e-2)


def test_evaluate_skips_a_video_that_fails_to_decode(video_sweep, tmp_path):
    (tmp_path / "darkening").mkdir()
    (tmp_path / "darkening/bad.avi").write_bytes(videos.create_corrupt_video(first_corrupt_frame=8))
    synthetic_video.write_video(
        tmp_path / "darkening/new.mp4", videos.create_fade_frames("darkening", 99), frame_rate=8
    )
    scores = ran_dist.evaluate("filmed", tmp_path)
    assert (scores["samples"], [entry["file"] for entry in scores["unreadable"]]) == (1, ["darkening/bad.avi"])


def test_every_prediction_has_attention_for_each_frame_in_seconds(video_sweep, fade_dataset):
    file = fade_dataset / "lightening/s0_lighting=dim.mp4"
    (full_prediction,) = ran_dist.predict("filmed", file)
    (window_prediction,) = ran_dist.predict("filmed", file, start=0.25, end=0.75)
    assert (full_prediction["attention"]["window"], window_prediction["attention"]["window"]) == ([0, 1], [0.25, 0.75])
    np.testing.assert_allclose(full_prediction["attention"]["times"], (np.arange(8) + 0.5) / 8, atol=1e-3)
    assert len(full_prediction["attention"]["frames"]) == 8
    assert sum(full_prediction["attention"]["frames"]) == pytest.approx(1)
    assert sum(full_prediction["attention"]["parts"].values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"model": "ran"}, "amv-lstm, eleatt, mean, sta-cnn"),
        ({"model": ["cnn", "lstm"]}, "Sweep the 3D CNNs apart"),
        ({"model": "cnn", "frozen": True}, "always trained end to end"),
        ({"model": "cnn", "hidden": 8}, "--hidden does not apply"),
        ({"holdout": "camera=1"}, "It has: lighting, subject"),
    ],
)
def test_inapplicable_settings_are_rejected(fade_dataset, settings, message):
    with pytest.raises(UserError, match=message):
        ran_dist.tune(fade_dataset, "mistake", **settings)
