"""The driver's state of one stage: which trial runs next, and what each trial has reported."""

import itertools
import math
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol

from ran_dist.signals import defer_signals
from ran_dist.training.epoch import EpochResult
from ran_dist.trials.sampler import Plan, Proposal, TrialSampler
from ran_dist.trials.stage import StageConfig, TrialRecord

# In a reproducible search, the number of trials per slot that may start before the earliest of them has ended.
LAG_PER_SLOT = 3


class Listener(Protocol):
    """Receives the lifecycle events of every trial, in the driver."""

    def on_trial_proposed(self, record: TrialRecord) -> None:
        """Handle the creation of `record`, before its trial is scheduled."""

    def on_trial_started(self, record: TrialRecord) -> None:
        """Handle the start or restart of the trial `record`."""

    def on_epoch_ended(self, record: TrialRecord) -> None:
        """Handle an update of `record.epochs`."""

    def on_trial_ended(self, record: TrialRecord) -> None:
        """Handle the completion, pruning or failure of the trial `record`."""


class StageCoordinator:
    """Hands the trials of a stage to an executor, and records their results.

    `plans` has one plan per fold, and the folds share no results. `previous_records` holds all trials of the sweep so
    far. The unfinished ones of `stage` are resumed.
    """

    def __init__(
        self, stage: StageConfig, plans: Mapping[int, Plan], listener: Listener, previous_records: Sequence[TrialRecord]
    ) -> None:
        self.stage = stage
        self.max_trial_count = sum(plan.count for plan in plans.values())
        self.fatal_error: Exception | None = None
        """An error that aborts the stage and is not the failure of a trial. Nothing is recorded after it."""
        self._listener = listener
        self._plans = plans
        last_trial_number = max((record.number for record in previous_records), default=0)
        self._trial_numbers = itertools.count(last_trial_number + 1)
        concurrency_per_fold = math.ceil(stage.concurrency / len(plans))
        lag = LAG_PER_SLOT * (concurrency_per_fold - 1) + 1 if stage.deadline == math.inf else None
        self._samplers_by_fold = {fold: TrialSampler(plan, stage.metric, lag) for fold, plan in plans.items()}
        stage_records = [record for record in previous_records if record.stage == stage.name]
        stage_records.sort(key=lambda record: record.number)
        self._records_by_fold = {fold: [record for record in stage_records if record.fold == fold] for fold in plans}
        self._unfinished_records = [record for record in stage_records if not record.ended]
        for fold, records in self._records_by_fold.items():
            self._samplers_by_fold[fold].replay_trials(records)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle as an empty object. Ray Tune pickles its hooks for experiment restoration, which is never used."""
        return object, ()

    def has_pending_trials(self) -> bool:
        """Return whether any trial has yet to be handed out."""
        return not self.fatal_error and bool(self._unfinished_records or self._get_pending_folds())

    def take_next_trial(self) -> TrialRecord | None:
        """Return the next trial to run. Return None if there is none, or if a running trial must end first."""
        if self.fatal_error:
            return None
        if self._unfinished_records:
            record = self._unfinished_records.pop(0)
            record.workers = self.stage.worker_count
            return record
        for fold in self._get_pending_folds():
            if proposal := self._samplers_by_fold[fold].propose_trial(self._records_by_fold[fold]):
                return self._add_trial(proposal, fold)
        return None

    def start_trial(self, record: TrialRecord) -> None:
        """Record the start or restart of a trial."""
        record.started = time.time()
        self._notify(self._listener.on_trial_started, record)

    def add_epochs(self, record: TrialRecord, epochs: Sequence[EpochResult]) -> None:
        """Record consecutive `epochs`. A restarted trial resumes from its checkpoint, so they may replace others."""
        record.epochs[epochs[0].number - 1 :] = epochs
        self._notify(self._listener.on_epoch_ended, record)

    def end_trial(self, record: TrialRecord) -> None:
        """Record the end of a trial. If it failed, `record.error` must be set."""
        record.ended = time.time()
        self._notify(self._listener.on_trial_ended, record)

    def abort(self, error: Exception) -> None:
        """Set `fatal_error` to `error`, unless the stage was aborted already."""
        self.fatal_error = self.fatal_error or error

    def _get_pending_folds(self) -> list[int]:
        """Return the folds that need another trial, fewest trials first. Each gets one even after the deadline."""
        is_past_deadline = time.time() + self.stage.trial_startup_seconds > self.stage.deadline
        trial_counts = {fold: len(records) for fold, records in self._records_by_fold.items()}
        pending_folds = [
            fold
            for fold, trial_count in trial_counts.items()
            if trial_count < (1 if is_past_deadline else self._plans[fold].count)
        ]
        return sorted(pending_folds, key=lambda fold: trial_counts[fold])

    def _add_trial(self, proposal: Proposal, fold: int) -> TrialRecord:
        stage = self.stage
        trial = proposal.trial
        if trial.backbone_lr is None and not trial.frozen:
            trial = replace(trial, backbone_lr=stage.encoders[trial.backbone].lr)
        number = next(self._trial_numbers)
        initial_weights = self._plans[fold].start_from
        record = TrialRecord(
            number,
            trial,
            stage.name,
            stage.worker_count,
            folder=f"{stage.run_directory}/trial-{number}",
            start_from=initial_weights[len(self._records_by_fold[fold])] if initial_weights else None,
            fold=fold,
            pruning_thresholds=proposal.pruning_thresholds,
        )
        self._records_by_fold[fold].append(record)
        self._notify(self._listener.on_trial_proposed, record)
        return record

    def _notify(self, handler: Callable[[TrialRecord], None], record: TrialRecord) -> None:
        """Call `handler`, and store any exception in `fatal_error`, so that no executor attributes it to a trial."""
        if self.fatal_error:
            return
        try:
            with defer_signals():  # An interrupted write would leave SQLite locked.
                handler(record)
        except Exception as error:
            self.fatal_error = error
