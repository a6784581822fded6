"""The mean average precision of a temporal action detector."""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ran_dist.media import timeline
from ran_dist.training.metrics import compute_average_precision

IOU_THRESHOLDS = (0.1, 0.3, 0.5, 0.7)
PRIMARY_IOU_THRESHOLD = 0.5


class Segment(NamedTuple):
    """A detected or ground-truth action in one sequence."""

    sequence: Hashable
    label: int
    start: float
    end: float
    score: float = 1.0


def compute_scores(
    detections: Sequence[Segment], ground_truth: Sequence[Segment], ambiguous_detections: Container[Segment] = ()
) -> dict[str, float]:
    """Return ``map_<threshold>`` for each of `IOU_THRESHOLDS`, and the value at IoU 0.5 also as ``map``.

    The `ambiguous_detections` count only if they are true positives.
    """
    scores = {
        f"map_{threshold}": compute_mean_average_precision(detections, ground_truth, threshold, ambiguous_detections)
        for threshold in IOU_THRESHOLDS
    }
    return {"map": scores[f"map_{PRIMARY_IOU_THRESHOLD}"], **scores}


def compute_mean_average_precision(
    detections: Sequence[Segment],
    ground_truth: Sequence[Segment],
    iou_threshold: float,
    ambiguous_detections: Container[Segment] = (),
) -> float:
    """Return the mean non-interpolated AP of the classes in `ground_truth`. Tied scores share one threshold."""
    detections_by_label = _group_by_label(detections)
    return fmean(
        _compute_class_average_precision(
            detections_by_label[label], class_ground_truth, iou_threshold, ambiguous_detections
        )
        for label, class_ground_truth in _group_by_label(ground_truth).items()
    )


def _compute_class_average_precision(
    detections: list[Segment],
    ground_truth: list[Segment],
    iou_threshold: float,
    ambiguous_detections: Container[Segment],
) -> float:
    unmatched_by_sequence = defaultdict(list)
    for segment in ground_truth:
        unmatched_by_sequence[segment.sequence].append((segment.start, segment.end))
    scores = []
    true_positives = []
    # Each detection matches the unmatched instance with the highest IoU. A duplicate detection is a false positive.
    for detection in sorted(detections, key=lambda segment: (-segment.score, segment.start, segment.end)):
        unmatched_spans = unmatched_by_sequence[detection.sequence]
        detected_span = np.array([(detection.start, detection.end)])
        ious = timeline.compute_iou(detected_span, np.reshape(unmatched_spans, (-1, 2)))[0]
        is_true_positive = bool(ious.max(initial=0) >= iou_threshold)
        if is_true_positive:
            del unmatched_spans[ious.argmax()]
        if is_true_positive or detection not in ambiguous_detections:
            scores.append(detection.score)
            true_positives.append(is_true_positive)
    if not any(true_positives):
        return 0.0
    return (
        compute_average_precision(np.array(scores), np.array(true_positives)) * sum(true_positives) / len(ground_truth)
    )


def _group_by_label(segments: Iterable[Segment]) -> dict[int, list[Segment]]:
    segments_by_label = defaultdict(list)
    for segment in segments:
        segments_by_label[segment.label].append(segment)
    return segments_by_label
