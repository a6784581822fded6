"""Computes perceptual hashes: a few hundred numbers that are stable under resizing, recompression and conversion."""

from typing import NamedTuple

import numpy as np
from PIL import Image

HASH_SIDE = 16
# The minimum decoded size, so that an image's hash does not depend on the decoder's downscaling.
MIN_DECODED_SIDE = 64
# The number of frames in a sequence's hash.
HASH_FRAME_COUNT = 6
# The additional weight of motion in a video's hash, since different recordings may have the same background.
MOTION_WEIGHT = 1.5
# A hash is quantized to int8, with this many levels per standard deviation.
LEVELS_PER_STD = 24
# An image whose grey levels have a lower standard deviation is too uniform to identify, and has no hash.
MIN_IMAGE_STD = 2.0
MIN_SKELETON_STD = 1e-3
# Images are divided by at least this standard deviation, so that compression noise does not count as a difference.
IMAGE_STD_FLOOR = 12.0


class FileSummary(NamedTuple):
    """Holds the result of verifying a file."""

    times: np.ndarray | None
    """The frame times of a sequence (see `timeline`), or None for an image."""
    perceptual_hash: np.ndarray | None


def hash_images(images: list[Image.Image], box: tuple[float, float, float, float] | None = None) -> np.ndarray | None:
    """Return the hash of `images` within `box`, [images, rows, columns], or None if their contrast is too low."""
    thumbnails = [image.convert("F").resize((HASH_SIDE, HASH_SIDE), Image.Resampling.BILINEAR, box) for image in images]
    values = np.array([np.asarray(thumbnail) for thumbnail in thumbnails], np.float32)
    values -= values.mean((1, 2), keepdims=True)
    motion = values - values.mean(0)
    return _quantize_values(values + MOTION_WEIGHT * motion, MIN_IMAGE_STD, IMAGE_STD_FLOOR)


def hash_skeleton(frames: np.ndarray) -> np.ndarray | None:
    """Return the hash of only the motion in `frames`, since two recordings of one person have the same mean pose."""
    frame_indices = np.linspace(0, len(frames) - 1, HASH_FRAME_COUNT).astype(int)
    poses = np.nan_to_num(frames[frame_indices].astype(np.float32))
    motion = poses - poses.mean(0)
    return _quantize_values(motion.ravel(), MIN_SKELETON_STD)


def _quantize_values(values: np.ndarray, min_std: float, std_floor: float = 0) -> np.ndarray | None:
    """Standardize `values` and round them to int8. Return None if their standard deviation is below `min_std`."""
    std = values.std()
    if np.isnan(std) or std < min_std:
        return None
    scaled = (values - values.mean()) * (LEVELS_PER_STD / max(std, std_floor))
    return scaled.round().clip(-127, 127).astype(np.int8)
