"""The stage that retrains each fold's best trial on its training and validation samples together."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ran_dist.datasets.manifest import Manifest
from ran_dist.errors import UserError
from ran_dist.search import budget, selection
from ran_dist.search.context import SweepContext
from ran_dist.search.selection import Winner
from ran_dist.search.stages.base import Schedule, Stage, StagePlan
from ran_dist.trials.sampler import Plan
from ran_dist.trials.stage import TrialRecord


@dataclass(frozen=True, kw_only=True)
class RefitStage(Stage):
    """Retrains the selected trials from scratch, without validation and without a deadline."""

    name = "refit"
    progress_label = "Refitting"

    def plan(self, context: SweepContext, trials: Sequence[TrialRecord], seconds: float) -> StagePlan:
        """Plan one refit per fold, shortened to fit in `seconds` but not below `budget.MIN_REFIT_FRACTION`."""
        round_count = self.placement.count_rounds(context, len(context.folds))
        startup_seconds = self.placement.estimate_startup_seconds(context, round_count)
        seconds_per_refit = (seconds - startup_seconds) / round_count
        plans = {}
        for index, winner in enumerate(self._select_validated_winners(context, trials)):
            clip_count = context.task.clips_per_sample * len(winner.manifest)
            refit_seconds = budget.estimate_refit_seconds(winner.selected, clip_count)
            fraction = max(seconds_per_refit / refit_seconds, budget.MIN_REFIT_FRACTION)
            plans[index] = Plan(planned=[budget.shorten_trial(winner.selected.trial, fraction)], count=1)
        return StagePlan(Schedule(plans, math.inf))

    def get_folds(self, context: SweepContext) -> list[Manifest]:
        """Return the folds with their validation samples moved to the training split."""
        return [fold.with_column("split", ["train"] * len(fold)) for fold in context.folds]

    def select_winners(self, context: SweepContext, trials: Sequence[TrialRecord]) -> list[Winner]:
        """Return each fold's selected trial with its refit. Raise `UserError` if a refit failed."""
        refits = {record.fold: record for record in trials if record.stage == self.name}
        for refit in refits.values():
            if refit.error:
                raise UserError(f"Refitting the winner failed: {refit.error}")
        folds = self.get_folds(context)
        return [
            winner._replace(trained=refits[index], manifest=folds[index])
            for index, winner in enumerate(self._select_validated_winners(context, trials))
        ]

    def _select_validated_winners(self, context: SweepContext, trials: Sequence[TrialRecord]) -> list[Winner]:
        search_trials = [record for record in trials if record.stage != self.name]
        return selection.select_winners(search_trials, context.metric, context.folds)
