"""Tests of the settings, defaults and capabilities that a sweep reads from its pipeline."""

import pickle

import pytest

from ran_dist import UserError
from ran_dist.config import Settings, Trial
from ran_dist.pipelines import PIPELINES
from ran_dist.pipelines.frame_features import FRAME_FEATURES
from ran_dist.pipelines.images import IMAGES
from ran_dist.pipelines.skeletons import SKELETONS
from ran_dist.pipelines.video_cnn import VIDEO_CNN


@pytest.mark.parametrize("name", PIPELINES)
def test_pipeline_can_be_sent_to_a_worker(name):
    assert pickle.loads(pickle.dumps(PIPELINES[name])) == PIPELINES[name]


@pytest.mark.parametrize(
    ("pipeline", "train_count", "available_seconds", "expected"),
    [
        (IMAGES, 100, 1, {"batch_size": 8}),
        (IMAGES, 4000, 400, {"batch_size": 64, "heads": 3}),
        (SKELETONS, 100, 1, {"repeats": 20, "batch_size": 32}),
        (SKELETONS, 40_000, 1, {"repeats": 3, "batch_size": 128}),
        (VIDEO_CNN, 100, 1, {"repeats": 1, "batch_size": 32}),
    ],
)
def test_defaults_depend_on_the_data_size_and_the_time(pipeline, train_count, available_seconds, expected):
    assert pipeline.get_data_defaults(train_count, Settings(), available_seconds) == expected


@pytest.mark.parametrize(
    ("pipeline", "settings", "message"),
    [
        (IMAGES, Settings(pinned={"frames": 4}), "--frames does not apply to images"),
        (SKELETONS, Settings(backbone=("resnet18",)), "--backbone does not apply to skeletons"),
        (FRAME_FEATURES, Settings(pinned={"flip": True}), "--flip does not apply to video with amv-lstm and related"),
        (VIDEO_CNN, Settings(frozen=True), "always trained end to end"),
    ],
)
def test_inapplicable_settings_are_rejected(pipeline, settings, message):
    pipeline.validate_settings(Settings())
    with pytest.raises(UserError, match=message):
        pipeline.validate_settings(settings)


def test_encoder_keys_match_those_of_existing_caches():
    keys = [pipeline.get_encoder_key("resnet18") for pipeline in (IMAGES, FRAME_FEATURES, VIDEO_CNN)]
    assert keys == [["resnet18"], ["resnet18", "FrameEncoder"], ["resnet18", "ClipEncoder"]]


def test_only_pipelines_that_train_a_backbone_default_to_one_worker_per_gpu():
    pipelines = (IMAGES, SKELETONS, FRAME_FEATURES, VIDEO_CNN)
    assert [pipeline.get_default_worker_count(gpu_count=4) for pipeline in pipelines] == [4, 1, 1, 4]
    assert [pipeline.get_default_worker_count(gpu_count=0) for pipeline in pipelines] == [1, 1, 1, 1]


@pytest.mark.parametrize("frozen", [True, False])
def test_images_are_cached_or_augmented_and_clips_are_both(frozen):
    assert IMAGES.reads_cache(frozen=frozen) == frozen
    assert IMAGES.can_augment(frozen=frozen) != frozen
    assert VIDEO_CNN.reads_cache(frozen=frozen)
    assert VIDEO_CNN.can_augment(frozen=frozen)


def test_video_costs_every_frame_of_a_clip_and_allows_one_backbone():
    assert IMAGES.get_frames_per_input(Trial(frames=6)) == 1
    assert VIDEO_CNN.get_frames_per_input(Trial(frames=6)) == 6
    assert IMAGES.allows_extra_backbones
    assert not FRAME_FEATURES.allows_extra_backbones
