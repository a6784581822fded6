"""The stage that searches over heads on cached features."""

from collections.abc import Sequence
from dataclasses import dataclass

from ran_dist.search import selection
from ran_dist.search.context import SweepContext
from ran_dist.search.placement import Placement, SharedPool
from ran_dist.search.stages.search_stage import SearchStage
from ran_dist.search.training_modes import FrozenBackbone, TrainingMode
from ran_dist.trials.stage import TrialRecord


@dataclass(frozen=True, kw_only=True)
class ScreenStage(SearchStage):
    """Trains many heads on cached features, in a shared pool of processes."""

    name = "screen"
    progress_label = "Screening"

    placement: Placement = SharedPool()
    training_mode: TrainingMode = FrozenBackbone()

    def select_retained_trials(self, context: SweepContext, trials: Sequence[TrialRecord]) -> list[TrialRecord]:
        """Return the ranked trials, as no other can win or be a finalist. A grid's ablation table needs all."""
        if context.settings.grid:
            return list(trials)
        folds = sorted({record.fold for record in trials})
        return [record for fold in folds for record in selection.rank_trials(trials, context.metric, fold)]
