"""The stage that fine-tunes the best screened trials together with their backbones."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ran_dist.config import Trial
from ran_dist.search import budget, selection
from ran_dist.search.context import SweepContext
from ran_dist.search.placement import DedicatedWorkers, Placement
from ran_dist.search.stages.base import Schedule, Stage, StagePlan
from ran_dist.search.training_modes import EndToEnd, TrainingMode, estimate_epoch_seconds
from ran_dist.trials.sampler import Plan
from ran_dist.trials.stage import TrialRecord

# A screened head is already trained, so it is fine-tuned with its backbone at this fraction of its learning rate.
FINALIST_LR_FACTOR = 0.1
# If time is short, a finalist trains only this fraction of its backbone's blocks, at a multiple of the learning rate.
LAST_BLOCKS_FRACTION = 0.17
LAST_BLOCKS_LR_FACTOR = 2


@dataclass(frozen=True, kw_only=True)
class FineTuneStage(Stage):
    """Continues the training of the finalists end to end, from their screened weights."""

    name = "fine-tune"
    progress_label = "Training"

    placement: Placement = DedicatedWorkers()
    training_mode: TrainingMode = EndToEnd()

    def plan(self, context: SweepContext, trials: Sequence[TrialRecord], seconds: float) -> StagePlan:
        """Plan the best of `trials` for fine-tuning, dropping the last until each has time for one epoch."""
        finalists = selection.rank_trials(trials, context.metric, fold=0)[: context.settings.finalists]
        messages: list[str] = []
        while finalists:
            seconds_per_trial = seconds / self.placement.count_rounds(context, len(finalists))
            planned = [self._create_trial(context, record.trial, seconds_per_trial) for record in finalists]
            if None not in planned:
                initial_weights = [record.weights_location for record in finalists]
                plan = Plan(planned=list(filter(None, planned)), start_from=initial_weights, count=len(planned))
                return StagePlan(Schedule({0: plan}, context.limit_seconds), tuple(messages))
            dropped = finalists.pop()
            messages.append(f"There is no time to fine-tune trial {dropped.number}. A larger --budget would allow it.")
        return StagePlan(Schedule({}, context.limit_seconds), tuple(messages))

    def _create_trial(self, context: SweepContext, trial: Trial, seconds: float) -> Trial | None:
        """Train the whole backbone if all epochs fit, and else its last blocks. Return None if no epoch fits."""
        target_epochs = min(context.settings.finalist_epochs, trial.epochs)
        fractions = _list_trained_fractions(context)
        max_epochs = {fraction: _count_epochs(context, seconds, trial.backbone, fraction) for fraction in fractions}
        fraction = next((fraction for fraction in fractions if max_epochs[fraction] >= target_epochs), fractions[-1])
        if max_epochs[fraction] < 1:
            return None
        if fraction <= LAST_BLOCKS_FRACTION and trial.backbone_lr is None:
            trial = replace(trial, backbone_lr=LAST_BLOCKS_LR_FACTOR * context.encoders[trial.backbone].lr)
        return replace(
            trial,
            **self.training_mode.get_trial_overrides(context),
            lr=trial.lr * FINALIST_LR_FACTOR,
            epochs=int(min(target_epochs, max_epochs[fraction])),
            trained_share=fraction,
        )


def has_time_for_finalist(context: SweepContext, seconds: float) -> bool:
    """Return whether the shortest epoch of fine-tuning the first backbone fits in `seconds`."""
    min_fraction = _list_trained_fractions(context)[-1]
    return _count_epochs(context, seconds, context.backbones[0], min_fraction) >= 1


def _list_trained_fractions(context: SweepContext) -> list[float]:
    """Return the fractions of its backbone that a finalist may train, in descending order."""
    pinned = context.settings.pinned
    return [pinned["trained_share"]] if "trained_share" in pinned else [1.0, LAST_BLOCKS_FRACTION]


def _count_epochs(context: SweepContext, seconds: float, backbone: str, trained_fraction: float) -> float:
    if not context.throughputs:
        return math.inf
    seconds_per_epoch = estimate_epoch_seconds(context, backbone, trained_fraction)
    return budget.count_epochs_within(seconds, seconds_per_epoch, context.startup_costs)
