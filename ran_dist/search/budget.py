"""Divides a time budget among the stages of a sweep, from measured throughputs."""

import math
import statistics
import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

from ran_dist.config import Settings, Trial, get_architecture_name, parse_duration
from ran_dist.executors.base import StartupCosts
from ran_dist.tasks import Task
from ran_dist.trials.stage import TrialRecord

# The cost of a backward pass, in forward passes of the trained blocks.
BACKWARD_PASS_COST = 2.3
# The fraction of the remaining time for the feature extraction of all backbones.
EXTRACTION_FRACTION = 0.85
# The maximum fraction of the remaining time for each backbone after the first.
EXTRA_BACKBONE_FRACTION = 0.05
MAX_EXTRA_BACKBONES = 2
# If some backbones are cached, a better one is considered only if it fits in this fraction of the time. One that an
# earlier sweep with the same budget had no time for does not fit.
UNCACHED_BACKBONE_FRACTION = 0.6
# Feature extraction that is slower than measured stops at this fraction of the whole budget.
EXTRACTION_DEADLINE_FRACTION = 0.93
# Data that needs no backbone is read for this fraction of the remaining time.
READING_FRACTION = 0.6
# The lower bound of that time, so that a small data set is read completely under any budget.
MIN_READING_SECONDS = 20
# The fraction of the remaining time that is available to the backbones under cross-validation.
CROSS_VALIDATION_BACKBONE_FRACTION = 0.6
# Trials of sequence models are shortened until each fold has time for two. If less than this fraction of a trial
# would remain, one longer trial is better.
MIN_SEARCH_TRIAL_FRACTION = 0.4
# No trial is shortened below this duration, which is less than the startup time of its process.
MIN_TRIAL_SECONDS = 4
# The fractions of the time that are reserved for refits if no training throughput was measured.
REFIT_FRACTION_AFTER_SCREENING = 0.25
REFIT_FRACTION_AFTER_TRAINING = 0.5
# A refit is shortened to fit the remaining time, but not below this fraction, to stay close to the selected model.
MIN_REFIT_FRACTION = 0.6
# The fraction of the time after feature extraction that is reserved for the finalists, if one fits in it.
FINALIST_TIME_FRACTION = 0.7


@dataclass(frozen=True)
class TimeBudget:
    """A sweep's start as a Unix time, and its time limit in seconds."""

    start_time: float
    limit_seconds: float = math.inf
    clock: Callable[[], float] = time.time
    """Returns the current Unix time."""

    @property
    def deadline(self) -> float:
        """The Unix time at which the budget ends."""
        return self.start_time + self.limit_seconds

    @property
    def elapsed_seconds(self) -> float:
        """The seconds since the start."""
        return self.clock() - self.start_time

    @property
    def remaining_seconds(self) -> float:
        """The seconds until the deadline, negative after it."""
        return self.deadline - self.clock()


class BackboneChoice(NamedTuple):
    """The selected backbones, and the fraction of the data that they have time for."""

    backbones: list[str]
    data_fraction: float


def get_limit_seconds(settings: Settings) -> float:
    """Return the seconds of `settings.budget`, or infinity if there is no budget."""
    return parse_duration(settings.budget) if settings.budget else math.inf


def filter_candidates(costs: Mapping[str, float], cached: Collection[str], seconds: float) -> dict[str, float]:
    """Restrict `costs`, ordered best first, to the `cached` backbones, unless a better one easily fits in `seconds`."""
    better_backbones = takewhile(lambda name: name not in cached, costs)
    if not cached or any(costs[name] <= seconds * UNCACHED_BACKBONE_FRACTION for name in better_backbones):
        return dict(costs)
    return {name: cost for name, cost in costs.items() if name in cached}


def select_backbones(
    costs: Mapping[str, float],
    seconds: float,
    is_available: Callable[[str], bool],
    *,
    user_specified: bool,
    startup_seconds: float,
    max_extra_count: int = MAX_EXTRA_BACKBONES,
) -> BackboneChoice:
    """Select the backbones that fit in `seconds`, and the fraction of the data to use.

    `costs` holds each backbone's seconds for all the data, the best backbone first. If the user specified them, all
    that fit are selected. Otherwise the best one that fits is, with a few cheap extra ones. If none fits, the fastest
    gets a subsample. `is_available` may download weights, so it is called only for those that would be selected.
    Each pass over the data costs `startup_seconds` more.
    """
    selected: list[str] = []
    remaining_seconds = seconds * EXTRACTION_FRACTION
    for name, cost in costs.items():
        if selected and not user_specified:
            is_same_network = get_architecture_name(name) in map(get_architecture_name, selected)
            if is_same_network or cost > seconds * EXTRA_BACKBONE_FRACTION or len(selected) > max_extra_count:
                continue
        required_seconds = cost + startup_seconds if cost else 0
        if required_seconds <= max(remaining_seconds, 0) and is_available(name):
            selected.append(name)
            remaining_seconds -= required_seconds
    if selected:
        return BackboneChoice(selected, 1.0)
    for name in sorted(costs, key=costs.__getitem__):
        if is_available(name):
            data_fraction = (remaining_seconds - startup_seconds) / costs[name]
            return BackboneChoice([name], min(max(data_fraction, 1e-9), 1.0))
    return BackboneChoice([], 0.0)


def estimate_epoch_seconds(
    train_count: int, val_count: int, samples_per_second: float, trained_fraction: float
) -> float:
    """Estimate an epoch that trains `trained_fraction` of the backbone, from a forward pass's `samples_per_second`."""
    return (train_count * (1 + BACKWARD_PASS_COST * min(trained_fraction, 1)) + val_count) / samples_per_second


def count_epochs_within(seconds: float, seconds_per_epoch: float, startup_costs: StartupCosts) -> float:
    """Return the number of whole epochs that an end-to-end trial completes in `seconds`, which may be infinite."""
    return (seconds - startup_costs.training_seconds) // seconds_per_epoch if seconds < math.inf else math.inf


def estimate_sequence_trial_seconds(trial: Trial, sample_count: int, clips_per_second: float, task: Task) -> float:
    """Estimate the duration of a sequence model's `trial` on `sample_count` samples."""
    clip_count = trial.epochs * trial.repeats * sample_count * task.clips_per_sample
    return clip_count / clips_per_second * task.training_overhead


def estimate_refit_seconds(record: TrialRecord, sample_count: int) -> float:
    """Estimate the time to retrain the trial of `record` on `sample_count` samples, at its measured throughput."""
    samples_per_second = statistics.harmonic_mean([epoch.samples_per_second for epoch in record.epochs])
    return record.trial.epochs * record.trial.repeats * sample_count / samples_per_second


def shorten_trial(trial: Trial, fraction: float) -> Trial:
    """Return `trial` with `fraction` of its passes over the data. Repeats are reduced before epochs."""
    pass_count = trial.epochs * trial.repeats * min(fraction, 1)
    repeats = max(math.ceil(pass_count / trial.epochs), 1)
    return replace(trial, repeats=repeats, epochs=max(int(pass_count / repeats), 1))
