"""The immutable inputs from which the stages of a sweep are planned."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from ran_dist.config import Settings
from ran_dist.datasets.manifest import Manifest
from ran_dist.executors.base import StartupCosts
from ran_dist.executors.resources import Resources
from ran_dist.models.network import EncoderSpec
from ran_dist.pipelines import Pipeline
from ran_dist.search import budget
from ran_dist.tasks import Task


@dataclass(frozen=True, kw_only=True)
class SweepContext:
    """The data, settings and measurements of a sweep. A step that changes any of them returns a new context."""

    pipeline: Pipeline
    task: Task
    settings: Settings
    metric: str
    """The validation metric that ranks the trials."""
    partitions: list[Manifest]
    """All samples of each fold. Only the final evaluation and the ablation table read the test samples."""
    resources: Resources
    startup_costs: StartupCosts
    max_concurrency: int
    """The maximum number of trials that the executor runs concurrently at full speed."""
    requested_backbones: tuple[str, ...] = ()
    """The backbones to use if they fit the budget. If it is empty, they are selected from the pipeline's."""
    backbones: list[str] = field(default_factory=list)
    """The selected backbones, the best first."""
    encoders: Mapping[str, EncoderSpec] = field(default_factory=dict)
    """The spec of each selected backbone."""
    throughputs: Mapping[str, float] = field(default_factory=dict)
    """Each backbone's samples per second. Measured only if the sweep has a budget."""
    clips_per_second: float | None = None
    """The training throughput of the trial that `Stage.get_trial_to_measure` returned."""
    excluded_ids: frozenset[str] = frozenset()
    """The ids of the samples that the search omits, because they are unreadable or outside its subsample."""
    read_errors: Mapping[str, str] = field(default_factory=dict)
    """The error message of each file that failed to decode during the sweep, by input key."""

    @cached_property
    def folds(self) -> list[Manifest]:
        """The training and validation samples of each fold that the search uses."""
        folds = [partition.select_splits("train", "val") for partition in self.partitions]
        if not self.excluded_ids:
            return folds
        return [
            fold.filter_rows([sample_id not in self.excluded_ids for sample_id in fold.get_column("id")])
            for fold in folds
        ]

    @property
    def manifest(self) -> Manifest:
        """The first of `folds`, which contains the samples of all the others."""
        return self.folds[0]

    @property
    def is_cross_validation(self) -> bool:
        """Whether there are several folds."""
        return len(self.partitions) > 1

    @property
    def limit_seconds(self) -> float:
        """The time limit of the whole sweep, which is infinite without a budget."""
        return budget.get_limit_seconds(self.settings)

    @property
    def worker_count(self) -> int:
        """The number of workers of each trial that has its own."""
        return self.settings.workers or self.pipeline.get_default_worker_count(self.resources.gpu_count)

    def select_samples(self, sample_ids: Collection[str]) -> SweepContext:
        """Return a copy whose `folds` have only the samples in `sample_ids`."""
        current_ids = {sample_id for fold in self.folds for sample_id in fold.get_column("id")}
        return replace(self, excluded_ids=self.excluded_ids | current_ids.difference(sample_ids))

    def add_read_errors(self, read_errors: Mapping[str, str]) -> SweepContext:
        """Return a context that also has `read_errors`. Its `folds` are unchanged."""
        return replace(self, read_errors={**self.read_errors, **read_errors}) if read_errors else self

    def count_subsample(self) -> dict[str, dict[str, int]] | None:
        """Return the ``used`` and ``total`` sample counts of each split, or None if the search uses all samples."""
        used_counts = self.manifest.drop_unreadable(self.read_errors).split_counts
        complete_manifest = self.partitions[0].select_splits("train", "val")
        total_counts = complete_manifest.drop_unreadable(self.read_errors).split_counts
        if used_counts == total_counts:
            return None
        return {split: {"used": used_counts[split], "total": total} for split, total in total_counts.items()}
