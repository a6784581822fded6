"""The two ways to train a trial, on a frozen backbone or end to end, and the time that each needs."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ran_dist.config import Trial
from ran_dist.search import budget
from ran_dist.search.context import SweepContext

# With a budget, a backbone is selected for end-to-end trials only if this many epochs fit.
MIN_END_TO_END_EPOCHS = 6
# A backbone counts as cached if its feature store lacks at most this fraction of the samples.
MAX_MISSING_FRACTION = 0.2


class TrainingMode(ABC):
    """Determines which weights the trials of a stage train, and what that costs."""

    @abstractmethod
    def get_trial_overrides(self, context: SweepContext) -> dict[str, Any]:
        """Return the fields of `Trial` that this mode changes."""

    @abstractmethod
    def needs_cache(self, context: SweepContext) -> bool:
        """Return whether the trials read their inputs from the feature store."""

    @abstractmethod
    def estimate_backbone_costs(
        self, context: SweepContext, count_uncached_samples: Callable[[str], int], seconds: float
    ) -> dict[str, float]:
        """Return the minimum seconds that each measured backbone needs, for those to consider within `seconds`."""

    @abstractmethod
    def estimate_validation_seconds(self, context: SweepContext) -> float:
        """Estimate the validation pass that a trial still runs after it reaches the deadline."""


@dataclass(frozen=True)
class FrozenBackbone(TrainingMode):
    """Trains only the head, on cached features."""

    def get_trial_overrides(self, context: SweepContext) -> dict[str, Any]:
        """Return no overrides, as a `Trial` is frozen by default."""
        return {}

    def needs_cache(self, context: SweepContext) -> bool:
        """Return True."""
        return True

    def estimate_backbone_costs(
        self, context: SweepContext, count_uncached_samples: Callable[[str], int], seconds: float
    ) -> dict[str, float]:
        """Return the time to extract the missing features. Unless backbones were requested, prefer cached ones."""
        uncached_counts = {name: count_uncached_samples(name) for name in context.throughputs}
        costs = {name: count / context.throughputs[name] for name, count in uncached_counts.items()}
        if context.requested_backbones:
            return costs
        return budget.filter_candidates(costs, _list_cached_backbones(context, uncached_counts), seconds)

    def estimate_validation_seconds(self, context: SweepContext) -> float:
        """Return 0, as the validation of a head is negligible."""
        return 0


@dataclass(frozen=True)
class EndToEnd(TrainingMode):
    """Trains the backbone together with the head."""

    def get_trial_overrides(self, context: SweepContext) -> dict[str, Any]:
        """Unfreeze the backbone, and size the batches for the workers."""
        # On a CPU, large batches use more memory and are no faster.
        is_cuda = context.resources.hardware.device == "cuda"
        batch_size = 32 * context.worker_count if is_cuda else max(16, 2 * context.worker_count)
        return {"frozen": False, "batch_size": context.settings.pinned.get("batch_size", batch_size)}

    def needs_cache(self, context: SweepContext) -> bool:
        """Return whether the pipeline caches the decoded inputs."""
        return context.pipeline.reads_cache(frozen=False)

    def estimate_backbone_costs(
        self, context: SweepContext, count_uncached_samples: Callable[[str], int], seconds: float
    ) -> dict[str, float]:
        """Return the time of the shortest useful trial. Under cross-validation, each fold needs two."""
        trial = Trial(**context.settings.pinned)
        epoch_count = min(MIN_END_TO_END_EPOCHS, trial.epochs)
        trial_count = 2 * len(context.folds) if context.is_cross_validation else 1
        return {
            name: epoch_count * estimate_epoch_seconds(context, name, trial.trained_share) * trial_count
            for name in context.throughputs
        }

    def estimate_validation_seconds(self, context: SweepContext) -> float:
        """Return the time of the slowest backbone, or 0 if no throughput was measured."""
        if not context.throughputs:
            return 0
        min_samples_per_second = min(context.throughputs[backbone] for backbone in context.backbones)
        return context.manifest.split_counts["val"] / min_samples_per_second


def estimate_epoch_seconds(context: SweepContext, backbone: str, trained_fraction: float) -> float:
    """Estimate the duration of an epoch that trains `trained_fraction` of `backbone`."""
    resources = context.resources
    counts = context.manifest.split_counts
    worker_capacity = (
        resources.gpu_count or resources.cpu_count / resources.get_worker_request(context.worker_count).thread_count
    )
    cluster_fraction = context.worker_count / worker_capacity
    samples_per_second = context.throughputs[backbone] * cluster_fraction
    return budget.estimate_epoch_seconds(counts["train"], counts["val"], samples_per_second, trained_fraction)


def _list_cached_backbones(context: SweepContext, uncached_counts: Mapping[str, int]) -> list[str]:
    max_missing_count = MAX_MISSING_FRACTION * len(context.manifest)
    return [name for name, count in uncached_counts.items() if count <= max_missing_count]
