"""Measure the time and memory of detectors on short and long synthetic recordings."""

import itertools

import numpy as np

import ran_dist
from benchmarks import common, inputs
from ran_dist.datasets import synthetic_skeletons, synthetic_video
from ran_dist.datasets.synthetic_figure import MOVING_ACTIONS, Subject


def main() -> None:
    """Train a skeleton detector and a video detector, and run ``predict`` with each on two recording lengths."""
    with common.create_temporary_home() as home:
        synthetic_skeletons.write_utkinect(home / "skeletons", subject_count=6, recordings_per_subject=2)
        ran_dist.tune(home / "skeletons", "skeletons", protocol="detection", trials=1, epochs=2)
        synthetic_video.write_thumos14(home / "video", train_count=4, test_count=0)
        ran_dist.tune(home / "video", "video", backbone=inputs.BACKBONE, trials=1, epochs=3)

        skeleton_file = home / "long.npy"
        for action_count in (1, 1000):
            segments = []
            for index in range(action_count):
                segments += [(MOVING_ACTIONS[index % len(MOVING_ACTIONS)], 50), ("standing", 50)]
            points = synthetic_skeletons.generate_sequence(
                segments, Subject.from_id(99), "kinect1", np.random.default_rng(0)
            )
            np.save(skeleton_file, points)
            _, seconds, peak_gib = common.run_command("predict", "skeletons", skeleton_file)
            print(f"A skeleton of {len(points):,} frames: {seconds:.1f} s, {peak_gib:.2f} GiB", flush=True)

        video_file = home / "long.mp4"
        for minutes in (1, 10):
            frames = itertools.islice(
                itertools.cycle(synthetic_video.render_clip("waving", 99)), minutes * 60 * synthetic_video.FRAME_RATE
            )
            synthetic_video.write_video(video_file, frames)
            _, seconds, peak_gib = common.run_command("predict", "video", video_file)
            print(f"A video of {minutes} min: {seconds:.1f} s, {peak_gib:.2f} GiB", flush=True)


if __name__ == "__main__":
    main()
