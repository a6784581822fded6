"""Synthetic videos in the layouts of real data sets. Scores on them do not predict scores on real data."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import av
import numpy as np

from ran_dist.datasets import synthetic_images
from ran_dist.datasets.synthetic_figure import MOVING_ACTIONS, Subject

FRAME_RATE = 15
BRIGHTNESS_BY_LIGHTING = {"bright": 1.0, "dim": 0.6, "dark": 0.2}
# The sensor noise, on a scale of 0 to 255. It is independent of the brightness.
NOISE_STD = 4
AMPLITUDE_RANGE = (0.6, 1)


def render_frames(
    segments: Sequence[tuple[str, int]], subject: Subject, brightness: float, seed: Sequence[int]
) -> Iterator[np.ndarray]:
    """Yield the frames of `subject` on one cluttered background. Each of `segments` is an action and a frame count."""
    rng = np.random.default_rng(seed)
    background = synthetic_images.render_background(rng)
    scale = synthetic_images.IMAGE_SIZE * rng.uniform(0.6, 0.75)
    poses = subject.generate_poses(segments, rng, AMPLITUDE_RANGE)
    flip_factors = (rng.choice([-1, 1]), 1)
    translation = synthetic_images.IMAGE_SIZE * (np.array([0.5, 0.55]) + rng.uniform(-0.06, 0.06, 2))
    for points in poses * flip_factors * scale + translation:
        image = background.copy()
        synthetic_images.draw_figure(image, subject, points, scale)
        noise = (
            rng.standard_normal((synthetic_images.IMAGE_SIZE, synthetic_images.IMAGE_SIZE, 1), np.float32) * NOISE_STD
        )
        yield (np.asarray(image) * np.float32(brightness) + noise).clip(0, 255).astype(np.uint8)


def write_video(file: Path, frames: Iterable[np.ndarray], frame_rate: int = FRAME_RATE) -> None:
    """Encode `frames` as H.264, in the container format that the suffix of `file` selects."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with av.open(file, "w") as container:
        # With its macroblock tree, x264's output differs between runs, and the splits depend on the files' bytes.
        stream = container.add_stream("libx264", frame_rate, {"preset": "veryfast", "threads": "1", "mbtree": "0"})
        for index, frame in enumerate(frames):
            if index == 0:
                stream.codec_context.height, stream.codec_context.width = frame.shape[:2]
            container.mux(stream.encode(av.VideoFrame.from_ndarray(np.ascontiguousarray(frame))))
        container.mux(stream.encode())


def render_clip(action: str, subject_id: int, lighting: str = "bright", take: int = 0) -> Iterator[np.ndarray]:
    """Return the frames of a clip of `action`. The arguments determine the random seed."""
    seed = [MOVING_ACTIONS.index(action), subject_id, list(BRIGHTNESS_BY_LIGHTING).index(lighting), take]
    frame_count = 18 + subject_id % 7
    return render_frames([(action, frame_count)], Subject.from_id(subject_id), BRIGHTNESS_BY_LIGHTING[lighting], seed)


def write_class_directories(root: Path, subject_count: int, actions: Sequence[str] = MOVING_ACTIONS) -> None:
    """Write one directory for each of `actions`, with a clip of every subject in every lighting."""
    for action, subject_id, lighting in itertools.product(actions, range(1, subject_count + 1), BRIGHTNESS_BY_LIGHTING):
        write_video(
            root / action / f"s{subject_id:02}_lighting={lighting}.mp4", render_clip(action, subject_id, lighting)
        )


def write_ucf101(
    root: Path, group_count: int, clips_per_group: int = 2, actions: Sequence[str] = MOVING_ACTIONS
) -> None:
    """Write clips of `actions` in UCF-101's layout. A group is a source video, and each fold tests on a quarter."""
    lines_by_file = defaultdict(list)
    for action, group, take in itertools.product(actions, range(group_count), range(clips_per_group)):
        name = f"{action.title()}/v_{action.title()}_g{group + 1:02}_c{take + 1:02}.avi"
        write_video(root / "UCF-101" / name, render_clip(action, group, take=take))
        for fold_index in range(3):
            split = "test" if group % 4 == fold_index else "train"
            line = name if split == "test" else f"{name} {actions.index(action) + 1}"
            lines_by_file[f"ucfTrainTestlist/{split}list{fold_index + 1:02}.txt"].append(line)
    write_list_files(root, lines_by_file)


def write_thumos14(root: Path, train_count: int, test_count: int, actions: Sequence[str] = MOVING_ACTIONS) -> None:
    """Write untrimmed videos, in each of which a new subject performs all `actions` and stands between them."""
    rng = np.random.default_rng(0)
    lines_by_file = defaultdict(list)
    for index in range(train_count + test_count):
        subset = "validation" if index < train_count else "test"
        list_suffix = "val" if index < train_count else "test"
        name = f"video_{subset}_{index + 1:07}"
        shuffled_actions = rng.permutation(actions).tolist()
        segments = []
        for action in shuffled_actions:
            segments.append(("standing", int(rng.integers(15, 36))))
            segments.append((action, int(rng.integers(15, 36))))
        brightness = rng.uniform(0.6, 1)
        frames = render_frames([*segments, ("standing", FRAME_RATE)], Subject.from_id(index), brightness, [index])
        write_video(root / subset / f"{name}.mp4", frames)
        segment_ends = np.cumsum([frame_count for _, frame_count in segments])
        action_bounds = segment_ends.reshape(-1, 2) / FRAME_RATE
        for action, (start, end) in zip(shuffled_actions, action_bounds, strict=True):
            list_file = f"temporal_annotations_{subset}/{action}_{list_suffix}.txt"
            lines_by_file[list_file].append(f"{name}  {start:.2f} {end:.2f}")
    write_list_files(root, lines_by_file)


def write_list_files(root: Path, lines_by_file: dict[str, list[str]]) -> None:
    """Write a text file for each entry of `lines_by_file`, whose paths are relative to `root`."""
    for file, lines in lines_by_file.items():
        (root / file).parent.mkdir(parents=True, exist_ok=True)
        (root / file).write_text("\n".join(lines) + "\n")
