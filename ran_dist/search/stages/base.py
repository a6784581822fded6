"""The interface of a stage, and the schedule that it plans."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from ran_dist.config import Trial
from ran_dist.datasets.manifest import Manifest
from ran_dist.search import selection
from ran_dist.search.context import SweepContext
from ran_dist.search.placement import Placement
from ran_dist.search.selection import Winner
from ran_dist.search.training_modes import TrainingMode
from ran_dist.trials.sampler import Plan
from ran_dist.trials.stage import TrialRecord


@dataclass(frozen=True)
class Schedule:
    """The plans and the deadline of one stage."""

    plans: dict[int, Plan]
    """The plan of each fold, by its index."""
    until: float
    """The deadline, in seconds since the start of the sweep."""


class StagePlan(NamedTuple):
    """A stage's schedule, and the progress messages that say what the budget removed from it."""

    schedule: Schedule
    messages: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Stage(ABC):
    """One step of a search. In every method, `trials` holds only trials that have ended."""

    name: ClassVar[str]
    """The stage's name in trial records, in the state store and in MLflow."""
    progress_label: ClassVar[str]
    """The first word of the progress message that announces the stage."""

    placement: Placement
    training_mode: TrainingMode

    @abstractmethod
    def plan(self, context: SweepContext, trials: Sequence[TrialRecord], seconds: float) -> StagePlan:
        """Plan the stage from the `trials` so far and the remaining `seconds` of the budget, which may be infinite."""

    def get_trial_to_measure(self, context: SweepContext) -> Trial | None:
        """Return the trial whose training throughput `plan` needs in `context.clips_per_second`, if any."""
        return None

    def get_folds(self, context: SweepContext) -> list[Manifest]:
        """Return the samples that the trials of each fold receive."""
        return context.folds

    def select_retained_trials(self, context: SweepContext, trials: Sequence[TrialRecord]) -> list[TrialRecord]:
        """Return those of this stage's `trials` whose weights are retained until the sweep ends."""
        return list(trials)

    def select_winners(self, context: SweepContext, trials: Sequence[TrialRecord]) -> list[Winner]:
        """Return the winner of each fold among the `trials` of a sweep that ends with this stage."""
        return selection.select_winners(trials, context.metric, context.folds)
