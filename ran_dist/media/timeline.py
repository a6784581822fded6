"""Converts between times and frame indices in a sequence, and resamples its frames to a fixed number of steps.

A preprocessed sequence consists of its non-empty frames and their ``times``: each frame's start in the file, followed
by the end of the last. A *span* is a start and an end in the file's time. A *frame interval* is a start and an end in
indices of the non-empty frames, and may be fractional.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ran_dist.config import Sampling
from ran_dist.errors import UnreadableError

type Span = Sequence[float]
"""A start and an exclusive end, in the file's time."""

# Indexed by a float16's bit pattern. In numpy, this lookup takes a third of the time of a cast.
FLOAT16_TO_FLOAT32 = np.arange(2**16, dtype=np.uint16).view(np.float16).astype(np.float32)


def create_span(start: float | None, end: float | None) -> Span | None:
    """Return the span from `start` (default 0) to `end` (default infinity), or None if both are None."""
    if start is None and end is None:
        return None
    return start or 0, math.inf if end is None else end


def get_frame_duration(times: np.ndarray) -> float:
    """Return the duration of one frame. A longer difference in `times` includes empty frames."""
    return float(np.diff(times).min())


def get_frame_interval(times: np.ndarray, span: Span | None) -> tuple[int, int]:
    """Return the interval of the frames whose midpoint is in `span`, or of all frames if `span` is None.

    If `span` contains no midpoint, return the first frame that it overlaps.
    """
    if span is None:
        return 0, len(times) - 1
    start_times = times[:-1]
    frame_duration = get_frame_duration(times)
    midpoints = start_times + frame_duration / 2
    start, end = midpoints.searchsorted(span).tolist()
    if start == end:
        overlapping_indices = np.flatnonzero((start_times < span[1]) & (start_times + frame_duration > span[0]))
        if len(overlapping_indices) > 0:
            start = int(overlapping_indices[0])
            end = start + 1
    if start >= end or not span[0] < span[1]:
        raise UnreadableError(f"it has no frame to show from {span[0]:g} to {span[1]:g}; it ends at {times[-1]:g}")
    return start, end


def convert_to_spans(times: np.ndarray, intervals: np.ndarray) -> np.ndarray:
    """Convert `intervals` of whole frames, [N, 2], to spans in the file's time."""
    starts, ends = intervals.astype(int).T
    end_times = np.minimum(times[ends], times[ends - 1] + get_frame_duration(times))
    return np.column_stack([times[starts], end_times])


def sample_positions(
    intervals: np.ndarray, step_count: int, sampling: Sampling = "even", offsets: Any = 0.5
) -> np.ndarray:
    """Return `step_count` frame positions in each of the frame `intervals`, [N, step_count].

    ``even`` spaces fractional positions from the first frame to the last. ``segments`` takes one frame from each equal
    segment, selected by its entry of `offsets`, from 0 to 1. ``dense`` takes consecutive frames if there are enough,
    from a start that the first offset selects.
    """
    starts, ends = intervals.T[..., None]
    last_positions = np.maximum(ends - 1, starts)
    offsets = np.broadcast_to(offsets, (len(intervals), step_count))
    if sampling == "even":
        return np.linspace(starts[:, 0], last_positions[:, 0], step_count, axis=1)
    frame_positions = starts + (np.arange(step_count) + offsets) * (ends - starts) / step_count
    if sampling == "dense":
        max_shifts = ends - starts - step_count
        consecutive_positions = starts + offsets[:, :1] * (max_shifts + 1) + np.arange(step_count)
        frame_positions = np.where(max_shifts >= 0, consecutive_positions, frame_positions)
    return np.floor(np.minimum(frame_positions, last_positions))


def resample_sequences(sequences: Sequence[np.ndarray], frame_positions: np.ndarray) -> np.ndarray:
    """Sample each of `sequences` at its row of `frame_positions`, interpolating float16 frames linearly.

    Where either neighbouring value is NaN, take the value of the nearest frame. Pixels are never interpolated.
    """
    nearest_indices = frame_positions.round().astype(int)
    if sequences[0].dtype != np.float16 or (frame_positions == nearest_indices).all():
        return _gather_frames(sequences, nearest_indices)
    offsets = frame_positions - nearest_indices
    neighbour_indices = np.stack([nearest_indices, nearest_indices + np.sign(offsets).astype(int)], axis=1)
    frame_pairs = _gather_frames(sequences, neighbour_indices)
    nearest, deltas = FLOAT16_TO_FLOAT32.take(frame_pairs.swapaxes(0, 1).view(np.uint16))
    deltas -= nearest
    deltas *= np.abs(offsets).astype(np.float32).reshape(offsets.shape + (1,) * (nearest.ndim - 2))
    is_not_nan = deltas == deltas
    return np.add(nearest, deltas, out=nearest, where=is_not_nan)


def _gather_frames(sequences: Sequence[np.ndarray], indices: np.ndarray) -> np.ndarray:
    return np.stack([frames.take(row, 0, mode="clip") for frames, row in zip(sequences, indices, strict=True)])


def compute_iou(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Return the IoU of each interval in `first`, [..., N, 2], with each in `second`, [..., M, 2], as [..., N, M]."""
    first_starts = first[..., :, None, 0]
    first_ends = first[..., :, None, 1]
    second_starts = second[..., None, :, 0]
    second_ends = second[..., None, :, 1]
    intersection = (np.minimum(first_ends, second_ends) - np.maximum(first_starts, second_starts)).clip(min=0)
    union = first_ends - first_starts + second_ends - second_starts - intersection
    iou: np.ndarray = intersection / np.maximum(union, 1e-9)
    return iou
