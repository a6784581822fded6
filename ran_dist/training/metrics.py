"""Classification metrics, as fractions, and their confidence intervals."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ran_dist.training import calibration

Z_95 = 1.959964


class PairedDifference(NamedTuple):
    """The difference between the accuracies of two models, and the bounds of its 95% confidence interval."""

    difference: float
    low: float
    high: float


def compute_scores(logits: Tensor, labels: Tensor, temperature: float = 1.0) -> dict[str, float]:
    """Return the classification metrics of `logits`.

    Balanced accuracy and mAP are means over the classes that occur in `labels`. The loss uses the unscaled logits,
    and mAP uses the probabilities that users get, which are scaled by `temperature`.
    """
    is_correct = (logits.argmax(1) == labels).double()
    present_labels = labels.unique()
    probabilities = (logits.double() / temperature).softmax(1)
    average_precisions = [
        compute_average_precision(probabilities[:, label].numpy(), (labels == label).numpy())
        for label in present_labels
    ]
    recalls = labels.bincount(is_correct)[present_labels] / labels.bincount()[present_labels]
    return {
        "accuracy": is_correct.mean().item(),
        "balanced_accuracy": recalls.mean().item(),
        "map": sum(average_precisions) / len(average_precisions),
        "loss": torch.nn.functional.cross_entropy(logits, labels).item(),
        "calibration_error": calibration.compute_calibration_error(probabilities, labels),
        "uncalibrated_error": calibration.compute_calibration_error(logits.softmax(1), labels),
    }


def compute_validation_scores(logits: Tensor, labels: Tensor) -> dict[str, float]:
    """Fit a temperature to `logits` and `labels`, and return the metrics with it, including ``temperature``."""
    temperature = calibration.fit_temperature(logits, labels)
    return compute_scores(logits, labels, temperature) | {"temperature": temperature}


def compute_average_precision(scores: np.ndarray, is_positive: np.ndarray) -> float:
    """Return the non-interpolated average precision. Tied `scores` share one threshold.

    Importing a library's implementation would take each worker seconds.
    """
    _, ranks = np.unique(-scores, return_inverse=True)
    positive_counts = np.bincount(ranks, is_positive)
    precisions = positive_counts.cumsum() / np.bincount(ranks).cumsum()
    return float(positive_counts @ precisions / is_positive.sum())


def add_confidence_intervals(scores: dict[str, float], labels: Iterable[object]) -> dict[str, float]:
    """Return `scores` with the bounds of 95% Wilson intervals. Unlike bootstrap intervals, they stay wide at 100%."""
    scores = dict(scores)
    class_sizes = Counter(labels).values()
    # A mean over classes has the variance of a proportion of this many samples, which is lower if classes are unequal.
    effective_count = len(class_sizes) ** 2 / sum(1 / size for size in class_sizes)
    sample_counts = {"accuracy": sum(class_sizes), "balanced_accuracy": effective_count, "map": effective_count}
    for name, sample_count in sample_counts.items():
        scores[f"{name}_low"], scores[f"{name}_high"] = compute_wilson_interval(min(scores[name], 1.0), sample_count)
    return scores


def compute_wilson_interval(proportion: float, sample_count: float) -> tuple[float, float]:
    """Return the lower and upper bound of the 95% Wilson score interval of `proportion`."""
    denominator = sample_count + Z_95**2
    center = (sample_count * proportion + Z_95**2 / 2) / denominator
    half_width = Z_95 * math.sqrt(sample_count * proportion * (1 - proportion) + Z_95**2 / 4) / denominator
    return max(center - half_width, 0.0), min(center + half_width, 1.0)


def compute_paired_difference(
    correctness: Mapping[str, float], baseline_correctness: Mapping[str, float]
) -> PairedDifference:
    """Return the mean of `correctness` minus `baseline_correctness` over the sample ids that are in both.

    The interval is Agresti and Min's, which adds half a sample to each outcome and so stays wide if few differ.
    """
    common_ids = correctness.keys() & baseline_correctness.keys()
    differences = np.array([correctness[sample_id] - baseline_correctness[sample_id] for sample_id in common_ids])
    adjusted_count = len(differences) + 2
    center = math.fsum(differences) / adjusted_count
    variance = (math.fsum(differences**2) + 1) / adjusted_count - center**2
    half_width = Z_95 * math.sqrt(variance / adjusted_count)
    mean_difference = math.fsum(differences) / len(differences)
    return PairedDifference(mean_difference, max(center - half_width, -1.0), min(center + half_width, 1.0))


def get_ranking_key(scores: dict[str, float], metric: str) -> tuple[float, float]:
    """Return a sort key that is greater for the better model: by `metric`, with ties broken by the lower loss."""
    return round(scores[metric], 9), -scores["loss"]
