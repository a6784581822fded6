"""Translates a sweep's pipeline and settings into its stages. No later step reads ``--full`` or ``--frozen``."""

from collections.abc import Sequence

from ran_dist.config import Settings
from ran_dist.datasets.manifest import Manifest
from ran_dist.pipelines import Pipeline
from ran_dist.search import budget
from ran_dist.search.placement import DedicatedWorkers, Placement, SharedPool
from ran_dist.search.stages.base import Stage
from ran_dist.search.stages.fine_tune import FineTuneStage
from ran_dist.search.stages.refit import RefitStage
from ran_dist.search.stages.schedulers import FinalistScheduler, FixedFractionScheduler, SequenceScheduler
from ran_dist.search.stages.screen import ScreenStage
from ran_dist.search.stages.search_stage import SearchScheduler
from ran_dist.search.stages.train import TrainStage
from ran_dist.search.training_modes import EndToEnd, FrozenBackbone

# A model that is trained from scratch on at most this many samples needs the validation samples too, so it is refitted.
MAX_REFIT_SAMPLES = 5000


def select_stages(pipeline: Pipeline, settings: Settings, partitions: Sequence[Manifest]) -> list[Stage]:
    """Return the stages in order: a search, and then the fine-tuning of its finalists or the refit of its winners."""
    can_train_backbone = not (settings.frozen or pipeline.trains_head_only)
    needs_refit = _needs_refit(pipeline, partitions)
    refit_placement: Placement

    if settings.full or pipeline.trains_backbone == "always":
        training_mode = EndToEnd() if can_train_backbone else FrozenBackbone()
        if not needs_refit:
            return [TrainStage(training_mode=training_mode, scheduler=_select_scheduler(pipeline, settings))]
        refit_placement = DedicatedWorkers()
        scheduler = _select_scheduler(pipeline, settings, refit_placement, budget.REFIT_FRACTION_AFTER_TRAINING)
        return [
            TrainStage(training_mode=training_mode, scheduler=scheduler),
            RefitStage(placement=refit_placement, training_mode=training_mode),
        ]

    if needs_refit:
        refit_placement = DedicatedWorkers() if (settings.workers or 1) > 1 else SharedPool()
        scheduler = _select_scheduler(pipeline, settings, refit_placement, budget.REFIT_FRACTION_AFTER_SCREENING)
        return [ScreenStage(scheduler=scheduler), RefitStage(placement=refit_placement, training_mode=FrozenBackbone())]
    if can_train_backbone and settings.finalists:
        return [ScreenStage(scheduler=FinalistScheduler()), FineTuneStage()]
    return [ScreenStage(scheduler=_select_scheduler(pipeline, settings))]


def _needs_refit(pipeline: Pipeline, partitions: Sequence[Manifest]) -> bool:
    if len(partitions) > 1:
        return True
    return pipeline.trains_head_only and len(partitions[0].select_splits("train", "val")) <= MAX_REFIT_SAMPLES


def _select_scheduler(
    pipeline: Pipeline, settings: Settings, refit_placement: Placement | None = None, refit_fraction: float = 0
) -> SearchScheduler:
    """Return a scheduler that measures sequence models, and else reserves `refit_fraction` of the time."""
    if pipeline.trains_head_only and settings.budget:
        return SequenceScheduler(refit_placement)
    return FixedFractionScheduler(refit_fraction)
