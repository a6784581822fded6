"""Detects actions in an untrimmed sequence: proposals, their classification, and non-maximum suppression (NMS).

All positions and lengths are in frames of the sequence. The last class of a detector's network is the background.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ran_dist.datasets.manifest import Manifest
from ran_dist.models.network import Output

type IntervalClassifier = Callable[[np.ndarray], Output]
"""Runs the network on frame intervals of the sequence, [N, 2]."""

# The frame gate is evaluated in windows whose lengths are these multiples of the typical action length.
SALIENCY_WINDOW_SCALES = (1.0, 2.0)
# Strides are fractions of the window length.
SALIENCY_WINDOW_STRIDE = 1 / 3
# Runs of frames are proposed at each threshold, after smoothing the saliency with each kernel width.
SALIENCY_THRESHOLDS = (0.1, 0.3, 0.5, 0.7, 0.9)
# Kernel widths are fractions of the typical action length.
SMOOTHING_WIDTHS = (0.05, 0.25, 0.6)
# The ratio between consecutive lengths of sliding windows.
SLIDING_WINDOW_GROWTH = 1.3
SLIDING_WINDOW_STRIDE = 0.2
# If two segments of a class overlap by more than this fraction of the shorter, NMS drops the one with the lower score.
NMS_MAX_OVERLAP = 0.3
MIN_SCORE = 0.02


class ActionLengths(NamedTuple):
    """Quantiles of the lengths of the actions that a detector was trained on."""

    short: float
    typical: float
    long: float

    @property
    def max_window_length(self) -> float:
        """The length of the longest saliency window or sliding window."""
        return max(self.typical * max(SALIENCY_WINDOW_SCALES), self.long)


def compute_action_lengths(manifest: Manifest) -> ActionLengths | None:
    """Return the quantiles of the span lengths in `manifest`, or None unless the task is detection."""
    if not manifest.untrimmed:
        return None
    return ActionLengths(*np.quantile(np.diff(manifest.get_column("span")), (0.02, 0.5, 0.98)).tolist())


class Detections(NamedTuple):
    """The segments of one sequence, in descending order of score."""

    intervals: np.ndarray
    labels: np.ndarray
    scores: np.ndarray
    saliency: np.ndarray | None
    """A value from 0 to 1 for each frame, or None if sliding windows were used instead of a frame gate."""


def detect_segments(
    classify_intervals: IntervalClassifier, frame_count: int, lengths: ActionLengths, *, sliding: bool
) -> Detections:
    """Detect the actions in a sequence of `frame_count` frames.

    The proposals come from the network's frame gate. If it has none, or with `sliding`, they are sliding windows.
    """
    saliency = None if sliding else compute_saliency(classify_intervals, frame_count, lengths)
    if saliency is None:
        intervals = create_sliding_windows(frame_count, lengths)
    else:
        intervals = propose_intervals(saliency, lengths)
    if not len(intervals):
        return Detections(intervals, np.empty(0, int), np.empty(0), saliency)
    class_scores = classify_intervals(intervals).logits.double().softmax(1)[:, :-1].numpy()
    if saliency is not None:
        class_scores *= _compute_contrast(saliency, intervals)[:, None]
    rows, labels = np.nonzero(class_scores >= MIN_SCORE)
    scores = class_scores[rows, labels]
    kept_indices = apply_nms(intervals[rows], labels, scores)
    return Detections(intervals[rows[kept_indices]], labels[kept_indices], scores[kept_indices], saliency)


def compute_saliency(
    classify_intervals: IntervalClassifier, frame_count: int, lengths: ActionLengths
) -> np.ndarray | None:
    """Return the frame gate's weighted mean over the windows that contain each frame, or None if there is no gate."""
    windows = np.concatenate(
        [
            _create_windows(frame_count, lengths.typical * scale, SALIENCY_WINDOW_STRIDE)
            for scale in SALIENCY_WINDOW_SCALES
        ]
    )
    has_frame_gate = classify_intervals(windows[:1]).saliency is not None
    gate_logits = classify_intervals(windows).saliency if has_frame_gate else None
    if gate_logits is None:
        return None
    weighted_sums = np.zeros(frame_count)
    weight_sums = np.zeros(frame_count)
    for (start, end), gate in zip(windows, gate_logits.sigmoid().numpy(), strict=True):
        relative_positions = np.linspace(0, 1, end - start)
        # The start of a window has less weight, because the gate's LSTM has little context there.
        weights = np.minimum(relative_positions + 0.05, 0.4)
        weighted_sums[start:end] += weights * np.interp(relative_positions, np.linspace(0, 1, len(gate)), gate)
        weight_sums[start:end] += weights
    return weighted_sums / weight_sums


def propose_intervals(saliency: np.ndarray, lengths: ActionLengths) -> np.ndarray:
    """Return the runs of salient frames, [N, 2], at several thresholds and smoothing widths."""
    candidates = []
    for width in SMOOTHING_WIDTHS:
        kernel = np.hanning(2 * round(width * lengths.typical / 2) + 3)
        smoothed = np.convolve(np.pad(saliency, len(kernel) // 2, "edge"), kernel / kernel.sum(), "valid")
        candidates += [_find_runs(smoothed > threshold) for threshold in SALIENCY_THRESHOLDS]
    # A run that is much longer than any action contains several adjacent actions, so sliding windows divide it.
    long_runs = [(start, end) for start, end in _find_runs(saliency > 0.5) if end - start > 1.5 * lengths.long]
    candidates += [create_sliding_windows(end - start, lengths) + start for start, end in long_runs]
    intervals = np.unique(np.concatenate(candidates), axis=0)
    min_length = min(lengths.short / 2, len(saliency))
    proposals: np.ndarray = intervals[np.diff(intervals)[:, 0] >= min_length]
    return proposals


def create_sliding_windows(frame_count: int, lengths: ActionLengths) -> np.ndarray:
    """Return windows, [N, 2], whose sizes grow geometrically from the short to the long action length."""
    size_count = int(np.log(lengths.long / lengths.short) / np.log(SLIDING_WINDOW_GROWTH)) + 2
    sizes = np.geomspace(lengths.short, lengths.long, size_count)
    windows_per_size = [_create_windows(frame_count, size, SLIDING_WINDOW_STRIDE) for size in sizes]
    return np.unique(np.concatenate(windows_per_size), axis=0)


def apply_nms(intervals: np.ndarray, labels: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Return the indices of the `intervals` that per-class NMS keeps, in descending order of score."""
    starts, ends = intervals.T
    remaining = np.argsort(-scores, kind="stable")
    kept_indices = []
    while len(remaining):
        best_index = remaining[0]
        remaining = remaining[1:]
        kept_indices.append(best_index)
        overlaps = np.minimum(ends[remaining], ends[best_index]) - np.maximum(starts[remaining], starts[best_index])
        min_lengths = np.minimum(ends[remaining] - starts[remaining], ends[best_index] - starts[best_index])
        remaining = remaining[(labels[remaining] != labels[best_index]) | (overlaps <= NMS_MAX_OVERLAP * min_lengths)]
    return np.array(kept_indices, dtype=int)


def _create_windows(frame_count: int, length: float, stride_fraction: float) -> np.ndarray:
    size = min(max(round(length), 1), frame_count)
    last_start = frame_count - size
    window_count = int(np.ceil(last_start / max(size * stride_fraction, 1))) + 1
    starts = np.linspace(0, last_start, window_count).round()
    return np.column_stack([starts, starts + size]).astype(int)


def _find_runs(mask: np.ndarray) -> np.ndarray:
    return np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2)


def _compute_contrast(saliency: np.ndarray, intervals: np.ndarray) -> np.ndarray:
    """Return the mean saliency of each interval minus that of its margins, rescaled to the range from 0 to 1."""
    starts, ends = intervals.T
    margins = (ends - starts) // 4 + 1
    prefix_sums = np.concatenate([[0], saliency.cumsum()])
    inner_sums = prefix_sums[ends] - prefix_sums[starts]
    outer_starts = np.maximum(starts - margins, 0)
    outer_ends = np.minimum(ends + margins, len(saliency))
    margin_sums = prefix_sums[outer_ends] - prefix_sums[outer_starts] - inner_sums
    contrast: np.ndarray = (1 + inner_sums / (ends - starts) - margin_sums / (2 * margins)) / 2
    return contrast
