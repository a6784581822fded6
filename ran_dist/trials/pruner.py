"""Asynchronous successive halving (ASHA), as thresholds that a trial checks by itself."""

from collections.abc import Sequence

import numpy as np

from ran_dist.trials.stage import TrialRecord

# The first rung is at this fraction of the epochs. Each later rung is at twice the epoch of the one before.
FIRST_RUNG_DIVISOR = 4


def list_rungs(epoch_count: int) -> list[int]:
    """Return the epochs after which a trial of `epoch_count` epochs can be pruned."""
    rungs = []
    epoch = max(epoch_count // FIRST_RUNG_DIVISOR, 1)
    while epoch < epoch_count:
        rungs.append(epoch)
        epoch *= 2
    return rungs


def compute_thresholds(records: Sequence[TrialRecord], metric: str, epoch_count: int) -> dict[int, float]:
    """Return the median `metric` of `records` at each rung that one of them reached. A trial below it stops."""
    thresholds = {}
    for rung in list_rungs(epoch_count):
        scores = [record.epochs[rung - 1].scores[metric] for record in records if len(record.epochs) >= rung]
        if scores:
            thresholds[rung] = float(np.percentile(scores, 50))
    return thresholds
