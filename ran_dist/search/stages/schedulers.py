"""The ways to divide the remaining time between a search and the finalists or refits that follow it."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from ran_dist.config import Trial
from ran_dist.search import budget
from ran_dist.search.context import SweepContext
from ran_dist.search.placement import Placement
from ran_dist.search.search_space import MAX_TRIALS_BEFORE_FINALISTS
from ran_dist.search.stages import fine_tune
from ran_dist.search.stages.base import Schedule, StagePlan
from ran_dist.search.stages.search_stage import SearchScheduler, SearchStage
from ran_dist.trials.sampler import Plan


@dataclass(frozen=True)
class FixedFractionScheduler(SearchScheduler):
    """Runs full-length trials until only `reserved_fraction` of the remaining time is left."""

    reserved_fraction: float = 0

    def plan_search(self, stage: SearchStage, context: SweepContext, seconds: float) -> StagePlan:
        """Plan the search with a deadline that leaves the reserved time."""
        reserved_seconds = seconds * self.reserved_fraction if seconds < math.inf else 0
        return StagePlan(Schedule(stage.create_plans(context, seconds), context.limit_seconds - reserved_seconds))


@dataclass(frozen=True)
class FinalistScheduler(SearchScheduler):
    """Reserves `budget.FINALIST_TIME_FRACTION` of the time for the finalists, if one epoch of fine-tuning fits."""

    def plan_search(self, stage: SearchStage, context: SweepContext, seconds: float) -> StagePlan:
        """Plan a short search if a finalist fits, and else one that takes all of `seconds`."""
        finalist_seconds = seconds * budget.FINALIST_TIME_FRACTION
        if not (context.throughputs and fine_tune.has_time_for_finalist(context, finalist_seconds)):
            return StagePlan(Schedule(stage.create_plans(context, seconds), context.limit_seconds))
        plans = stage.create_plans(context, seconds - finalist_seconds, MAX_TRIALS_BEFORE_FINALISTS)
        return StagePlan(Schedule(plans, context.limit_seconds - finalist_seconds))


class _TimeAllocation(NamedTuple):
    trial_fraction: float
    """The fraction of each trial's passes that fits in the budget."""
    refit_seconds: float
    """The time to reserve for the refits."""


@dataclass(frozen=True)
class SequenceScheduler(SearchScheduler):
    """Shortens the trials of sequence models until they and their refits fit, at the measured training throughput."""

    refit_placement: Placement | None
    """The placement of the refits, or None if there are none."""

    def get_trial_to_measure(self, stage: SearchStage, context: SweepContext) -> Trial:
        """Return the first trial of the first fold."""
        return stage.create_plans(context, math.inf)[0].planned[0]

    def plan_search(self, stage: SearchStage, context: SweepContext, seconds: float) -> StagePlan:
        """Plan at least two trials per fold, or all of a grid. If they would be too short, plan only the default."""
        settings = context.settings
        plans = stage.create_plans(context, seconds)
        trial = plans[0].planned[0]
        trial_count = plans[0].count
        messages = []
        required_count = trial_count if settings.grid else min(trial_count, 2)
        fraction, refit_seconds = self._allocate_time(stage, context, seconds, trial, required_count)
        if fraction < budget.MIN_SEARCH_TRIAL_FRACTION and len(plans) > 1 and trial_count > 1 and not settings.grid:
            messages.append("The budget is too short for a search in each fold, so all train the default model.")
            plans = {index: replace(plan, count=1) for index, plan in plans.items()}
            fraction, refit_seconds = self._allocate_time(stage, context, seconds, trial, trials_per_fold=1)
        if fraction < 1 and settings.pinned.keys().isdisjoint({"epochs", "repeats"}):
            plans = {index: _shorten_plan(plan, fraction) for index, plan in plans.items()}
            shortened_trial = plans[0].planned[0]
            pass_count = shortened_trial.epochs * shortened_trial.repeats
            messages.append(f"To fit the budget, a trial makes {pass_count} passes over the data.")
        return StagePlan(Schedule(plans, context.limit_seconds - refit_seconds), tuple(messages))

    def _allocate_time(
        self, stage: SearchStage, context: SweepContext, seconds: float, trial: Trial, trials_per_fold: int
    ) -> _TimeAllocation:
        """Divide `seconds` between `trials_per_fold` runs of `trial` in each fold, and the refits."""
        assert context.clips_per_second
        manifest = context.manifest
        fold_count = len(context.folds)
        train_count = manifest.split_counts["train"]
        trial_seconds = budget.estimate_sequence_trial_seconds(
            trial, train_count, context.clips_per_second, context.task
        )
        trial_count = fold_count * trials_per_fold if trials_per_fold > 1 else 1
        search_rounds = stage.placement.count_rounds(context, trial_count)
        search_seconds = search_rounds * trial_seconds
        remaining_seconds = seconds - stage.placement.estimate_startup_seconds(context, search_rounds)
        refit_seconds = 0.0
        refit_startup_seconds = 0.0
        if self.refit_placement:
            refit_rounds = self.refit_placement.count_rounds(context, fold_count)
            refit_seconds = refit_rounds * trial_seconds * len(manifest) / train_count
            refit_startup_seconds = self.refit_placement.estimate_startup_seconds(context, refit_rounds)
        affordable_fraction = (remaining_seconds - refit_startup_seconds) / (search_seconds + refit_seconds)
        min_fraction = budget.MIN_TRIAL_SECONDS / trial_seconds
        fraction = min(max(affordable_fraction, min_fraction), 1)
        # If even the shortest trials do not fit, the sweep overruns the budget instead of truncating them.
        reserved_seconds = min(
            fraction * refit_seconds + refit_startup_seconds, remaining_seconds - fraction * search_seconds
        )
        return _TimeAllocation(fraction, reserved_seconds)


def _shorten_plan(plan: Plan, fraction: float) -> Plan:
    return replace(plan, planned=[budget.shorten_trial(trial, fraction) for trial in plan.planned])
