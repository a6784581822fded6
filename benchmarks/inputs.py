"""Synthetic input files for `interfaces`. No default setting was tuned on their sizes."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from ran_dist import pipelines
from ran_dist.datasets import synthetic_images, synthetic_skeletons, synthetic_video
from ran_dist.datasets.synthetic_figure import MOVING_ACTIONS, Subject


@dataclass(frozen=True, kw_only=True)
class Inputs:
    """The file writers, data set sizes and training settings for one modality."""

    suffix: str
    write_tiny_file: Callable[[Path, str, int], None]
    """Writes a tiny file, given its path, action and index."""
    small_file_count: int
    """The file count of the small data set."""
    large_file_count: int
    """The file count of the large data set."""
    large_file_description: str
    """A description of the file that `write_large_file` writes."""
    write_large_file: Callable[[Path], None]
    settings: dict[str, object]
    """The settings of every training run."""

    def write_dataset(self, root: Path, file_count: int, start_index: int = 0) -> Path:
        """Write `file_count` tiny files into class directories under `root`, and return `root`."""
        for index in range(start_index, start_index + file_count):
            action = MOVING_ACTIONS[index % len(MOVING_ACTIONS)]
            (root / action).mkdir(parents=True, exist_ok=True)
            self.write_tiny_file(root / action / f"{index}{self.suffix}", action, index)
        return root


def _draw_image(action: str, index: int) -> Image.Image:
    return synthetic_images.render_image(action, Subject.from_id(index), np.random.default_rng(index))[0]


def _write_large_image(file: Path) -> None:
    noise = np.random.default_rng(0).normal(0, 4, (3000, 4000, 1))
    pixels = np.asarray(_draw_image(MOVING_ACTIONS[0], 0).resize((4000, 3000))) + noise
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(file, quality=92)


def _write_skeleton(file: Path, action: str, index: int, frame_count: int = 40) -> None:
    points = synthetic_skeletons.generate_sequence(
        [(action, 40)], Subject.from_id(index), "kinect1", np.random.default_rng(index)
    )
    np.save(file, np.resize(points.astype(np.float32), (frame_count, *points.shape[1:])))


def _write_large_video(file: Path) -> None:
    frames = [
        np.asarray(Image.fromarray(frame).resize((1920, 1080)))
        for frame in synthetic_video.render_clip(MOVING_ACTIONS[0], 0)
    ]
    synthetic_video.write_video(file, itertools.islice(itertools.cycle(frames), 60 * synthetic_video.FRAME_RATE))


BACKBONE = f"{pipelines.RESNET_18}@96"
INPUTS = {
    "images": Inputs(
        suffix=".jpg",
        write_tiny_file=lambda file, action, index: _draw_image(action, index).resize((64, 64)).save(file),
        small_file_count=120,
        large_file_count=2000,
        large_file_description="12 megapixels",
        write_large_file=_write_large_image,
        settings={"backbone": BACKBONE, "model": "ran", "heads": 1, "frozen": True},
    ),
    "skeletons": Inputs(
        suffix=".npy",
        write_tiny_file=_write_skeleton,
        small_file_count=120,
        large_file_count=2000,
        large_file_description="100,000 frames",
        write_large_file=lambda file: _write_skeleton(file, MOVING_ACTIONS[0], 0, 100_000),
        settings={"model": "sta-lstm", "repeats": 1},
    ),
    "video": Inputs(
        suffix=".mp4",
        write_tiny_file=lambda file, action, index: synthetic_video.write_video(
            file, synthetic_video.render_clip(action, index)
        ),
        small_file_count=60,
        large_file_count=180,
        large_file_description="a minute of 1080p",
        write_large_file=_write_large_video,
        settings={"backbone": BACKBONE, "model": "amv-lstm", "repeats": 1},
    ),
}
