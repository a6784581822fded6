"""Measure detection on synthetic video or, given J-HMDB, on the concatenated clips of its first split.

python -m benchmarks.video_detection [JHMDB]
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks import common
from ran_dist import datasets
from ran_dist.datasets import synthetic_video
from ran_dist.media import video_files

FRAME_RATE = 30
FRAME_SIZE = (320, 240)
CLIPS_PER_VIDEO = 22


def concatenate_clips(data: str, root: Path) -> None:
    """Write the clips of `data` as untrimmed videos in THUMOS14's layout under `root`.

    All clips of a source video go into the same output video, shuffled with those of other source videos.
    """
    manifest = datasets.read(data, protocol="split1")
    rng = np.random.default_rng(0)
    annotations_by_file = defaultdict(list)
    for split, thumos_split, suffix in (("train", "validation", "val"), ("test", "test", "test")):
        samples = manifest.select_splits(split).table.to_pylist()
        all_groups = rng.permutation(sorted({sample["group"] for sample in samples}))
        for index, groups in enumerate(np.array_split(all_groups, len(samples) // CLIPS_PER_VIDEO)):
            video_name = f"joined_{thumos_split}_{index}"
            frames = []
            for sample in rng.permutation([sample for sample in samples if sample["group"] in groups]):
                start_frame = len(frames)
                with video_files.open_reader(sample["location"]) as reader:
                    frames += reader.read_frames(range(len(reader.times) - 1), FRAME_SIZE)
                annotation = f"{video_name}  {start_frame / FRAME_RATE:.3f} {len(frames) / FRAME_RATE:.3f}"
                annotation_file = f"temporal_annotations_{thumos_split}/{sample['label']}_{suffix}.txt"
                annotations_by_file[annotation_file].append(annotation)
            synthetic_video.write_video(root / thumos_split / f"{video_name}.mp4", frames, FRAME_RATE)
    synthetic_video.write_list_files(root, annotations_by_file)


def main(data: str | None = None) -> None:
    """Tune a detector on the J-HMDB directory `data`, or on synthetic video, and print its test scores."""
    with common.create_temporary_home() as home:
        if data:
            concatenate_clips(data, home / "data")
        else:
            synthetic_video.write_thumos14(home / "data", train_count=24, test_count=10)
        result, seconds, peak_gib = common.run_command("tune", home / "data", "--name", "detector", "--trials", 2)
    print(f"{result['model']} on {result['backbone']}, {seconds:.0f} s, {peak_gib:.1f} GiB")
    print(result["metrics"]["test_samples"], "actions:", common.format_metrics(result, "test_map", "test_accuracy"))


if __name__ == "__main__":
    main(*sys.argv[1:])
