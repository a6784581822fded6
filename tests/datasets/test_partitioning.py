from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ran_dist
from ran_dist import UserError
from ran_dist.config import Settings
from ran_dist.datasets import partitioning, synthetic_video
from tests import videos
from tests.datasets.test_splits import create_manifest


def create_video_manifest(rows):
    return replace(create_manifest([{"length": 1000.0} | row for row in rows]), kind="video")


def test_the_frame_rate_ignores_the_annotations_of_the_test_split(tmp_path):
    for seed in range(9):
        synthetic_video.write_video(
            tmp_path / f"{seed}.mp4", videos.create_fade_frames("darkening", seed, frame_count=48), frame_rate=8
        )

    def get_description(test_end_seconds):
        rows = [f"{seed}.mp4,{'ab'[seed % 2]},train,0,1.5" for seed in range(4)]
        rows += [f"{seed}.mp4,a,test,0,{test_end_seconds}" for seed in range(4, 9)]
        (tmp_path / "actions.csv").write_text("\n".join(["path,label,split,start,end", *rows]))
        return ran_dist.check(tmp_path / "actions.csv", protocol="detection")["holds"]

    assert get_description(0.4) == get_description(6) == "read at 8 frames a second"


@given(durations=st.lists(st.floats(0.1, 100), min_size=12, max_size=12), factor=st.floats(0.1, 10))
def test_the_frame_rate_ignores_a_generated_test_split(durations, factor):
    rows = [{"label": "ab"[index % 2], "span": [0, duration]} for index, duration in enumerate(durations)]
    (partition,) = partitioning.create_partitions(create_video_manifest(rows), Settings(test_fraction=0.45))
    for row, split in zip(rows, partition.get_column("split"), strict=True):
        if split == "test":
            row["span"] = [0, row["span"][1] * factor]
    (changed_partition,) = partitioning.create_partitions(create_video_manifest(rows), Settings(test_fraction=0.45))
    assert changed_partition.preprocessor_arguments == partition.preprocessor_arguments


def test_folds_with_different_inferred_frame_rates_require_the_fps_flag():
    rows = [{"label": label, "span": [0, 1.5], "folds": ["train", "test"]} for label in "aabb"]
    rows += [{"label": label, "span": [0, 6], "folds": ["test", "train"]} for label in "aabb"]
    with pytest.raises(UserError, match="Give --fps 2 or --fps 8"):
        partitioning.create_partitions(create_video_manifest(rows), Settings())


def test_a_recording_whose_actions_are_in_two_splits_is_rejected_for_detection():
    rows = [
        {"id": f"{index}.mp4#1", "label": "a", "span": [0, 1], "split": split}
        for index, split in enumerate(["train", "train", "val"])
    ]
    rows.append({"id": "0.mp4#2", "digest": "0", "label": "a", "span": [2, 3], "split": "test"})
    with pytest.raises(UserError, match=r"actions of 0\.mp4 are in different splits: test, train"):
        partitioning.create_partitions(replace(create_video_manifest(rows), untrimmed=True), Settings())
