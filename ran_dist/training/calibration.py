"""Temperature scaling and the expected calibration error."""

import math
from typing import NamedTuple

from torch import Tensor
from torch.nn import functional as F

# The minimum temperature is its inverse.
MAX_TEMPERATURE = 20
BISECTION_STEP_COUNT = 24
BIN_COUNT = 15


class ReliabilityBins(NamedTuple):
    """The statistics of each non-empty confidence bin."""

    sample_fractions: Tensor
    mean_confidences: Tensor
    accuracies: Tensor


def fit_temperature(logits: Tensor, labels: Tensor) -> float:
    """Return the divisor of `logits` that maximises the likelihood of `labels`.

    As in Platt scaling, each of n labels is taken to be correct with probability (n + 1) / (n + 2). Otherwise a few
    samples without an error would drive every confidence to 1.
    """
    logits = logits.double()
    class_count = logits.shape[1]
    smoothing = 1 / (len(labels) + 2)
    targets = F.one_hot(labels, class_count) * (1 - smoothing) + smoothing / class_count
    log_low = -math.log(MAX_TEMPERATURE)
    log_high = math.log(MAX_TEMPERATURE)
    for _ in range(BISECTION_STEP_COUNT):  # The loss is convex in the inverse of the temperature.
        log_temperature = (log_low + log_high) / 2
        probabilities = (logits / math.exp(log_temperature)).softmax(1)
        is_overconfident = ((probabilities - targets) * logits).sum() > 0
        if is_overconfident:
            log_low = log_temperature
        else:
            log_high = log_temperature
    return math.exp(log_temperature)


def compute_reliability_bins(probabilities: Tensor, labels: Tensor) -> ReliabilityBins:
    """Group the predictions into `BIN_COUNT` confidence bins of equal width, and summarise the non-empty ones."""
    confidences, predicted_labels = probabilities.double().max(1)
    bin_indices = (confidences.nan_to_num() * BIN_COUNT).long().clamp(max=BIN_COUNT - 1)
    sample_counts = bin_indices.bincount()
    confidence_sums = bin_indices.bincount(confidences)
    correct_counts = bin_indices.bincount((predicted_labels == labels).double())
    is_non_empty = sample_counts > 0
    return ReliabilityBins(
        sample_fractions=sample_counts[is_non_empty] / len(labels),
        mean_confidences=(confidence_sums / sample_counts)[is_non_empty],
        accuracies=(correct_counts / sample_counts)[is_non_empty],
    )


def compute_calibration_error(probabilities: Tensor, labels: Tensor) -> float:
    """Return the expected calibration error: the weighted mean gap between confidence and accuracy per bin."""
    bins = compute_reliability_bins(probabilities, labels)
    return float((bins.sample_fractions * (bins.mean_confidences - bins.accuracies).abs()).sum())
