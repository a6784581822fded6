"""The first stage of a sweep, which searches the hyperparameters. Its scheduler leaves time for the stage after it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from ran_dist.config import Trial
from ran_dist.search.context import SweepContext
from ran_dist.search.search_space import MAX_TRIALS, Planner
from ran_dist.search.stages.base import Schedule, Stage, StagePlan
from ran_dist.trials.sampler import Plan
from ran_dist.trials.stage import TrialRecord


class SearchScheduler(ABC):
    """Divides the remaining time between a search and the stage that follows it."""

    @abstractmethod
    def plan_search(self, stage: SearchStage, context: SweepContext, seconds: float) -> StagePlan:
        """Plan `stage`, which shares the remaining `seconds` with the stage after it."""

    def get_trial_to_measure(self, stage: SearchStage, context: SweepContext) -> Trial | None:
        """Return the trial whose training throughput `plan_search` needs, if any."""
        return None


@dataclass(frozen=True, kw_only=True)
class SearchStage(Stage):
    """Runs each fold's initial trials, and then trials that are sampled from the search space."""

    scheduler: SearchScheduler

    def plan(self, context: SweepContext, trials: Sequence[TrialRecord], seconds: float) -> StagePlan:
        """Plan the search of each fold. With only one candidate, the other folds need only their refit."""
        schedule, messages = self.scheduler.plan_search(self, context, seconds)
        if schedule.plans[0].count == 1:
            schedule = Schedule({0: schedule.plans[0]}, schedule.until)
        return StagePlan(schedule, messages)

    def get_trial_to_measure(self, context: SweepContext) -> Trial | None:
        """Return the trial that the scheduler needs measured."""
        return self.scheduler.get_trial_to_measure(self, context)

    def create_plans(
        self, context: SweepContext, seconds: float, default_trial_count: int = MAX_TRIALS
    ) -> dict[int, Plan]:
        """Return a plan of full-length trials for each fold. The folds have equal parts of `seconds`."""
        overrides = self.training_mode.get_trial_overrides(context)
        seconds_per_fold = seconds / len(context.folds)
        plans = {}
        for index, fold in enumerate(context.folds):
            planner = Planner(context.pipeline, context.task, context.settings, fold, overrides, seconds_per_fold)
            plans[index] = planner.create_plan(context.backbones, default_trial_count)
        return plans
