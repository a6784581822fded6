"""The processes in which the trials of a stage run, with their concurrency and startup time."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

from ran_dist.search.context import SweepContext
from ran_dist.trials.stage import ResourceRequest


class ResourceAllocation(NamedTuple):
    """The resources of a stage's trials. Each field has the meaning that it has in the workers' stage config."""

    resource_request: ResourceRequest
    concurrency: int
    worker_count: int | None
    trial_startup_seconds: float


class Placement(ABC):
    """Assigns processes to trials."""

    @abstractmethod
    def get_concurrency(self, context: SweepContext) -> int:
        """Return how many trials the resources run at full speed. The budget assumes no gain from sharing a GPU."""

    @abstractmethod
    def estimate_startup_seconds(self, context: SweepContext, round_count: int) -> float:
        """Estimate the time to start the processes for `round_count` rounds of trials."""

    @abstractmethod
    def allocate_resources(self, context: SweepContext, trial_count: int) -> ResourceAllocation:
        """Return the resources for a stage of `trial_count` trials."""

    @abstractmethod
    def describe_location(self, context: SweepContext, executor_name: str) -> str:
        """Return where the trials run, for a progress message."""

    def count_rounds(self, context: SweepContext, trial_count: int) -> int:
        """Return how many consecutive groups of concurrent trials it takes to run `trial_count` trials."""
        concurrency = min(self.get_concurrency(context), context.max_concurrency)
        return math.ceil(trial_count / concurrency)


@dataclass(frozen=True)
class SharedPool(Placement):
    """Runs the trials on cached features, in a pool of processes that they reuse."""

    def get_concurrency(self, context: SweepContext) -> int:
        """Return the number of slots."""
        return context.resources.slot_count

    def estimate_startup_seconds(self, context: SweepContext, round_count: int) -> float:
        """Return the startup time of one pool, unless `round_count` is 0."""
        return min(round_count, 1) * context.startup_costs.pool_seconds

    def allocate_resources(self, context: SweepContext, trial_count: int) -> ResourceAllocation:
        """Divide the slots among `trial_count` trials."""
        request, concurrency = context.resources.plan_screening(trial_count)
        return ResourceAllocation(request, concurrency, worker_count=None, trial_startup_seconds=0)

    def describe_location(self, context: SweepContext, executor_name: str) -> str:
        """Return the same location for every executor."""
        return "on the cache"


@dataclass(frozen=True)
class DedicatedWorkers(Placement):
    """Starts `SweepContext.worker_count` workers for each trial, which on Ray run under Ray Train."""

    def get_concurrency(self, context: SweepContext) -> int:
        """Return the number of slots if a trial fits in one, and else the number of worker groups."""
        if _fits_in_slot(context):
            return context.resources.slot_count
        return max(context.resources.gpu_count // context.worker_count, 1)

    def estimate_startup_seconds(self, context: SweepContext, round_count: int) -> float:
        """Return the startup time of `round_count` worker groups."""
        return round_count * context.startup_costs.training_seconds

    def allocate_resources(self, context: SweepContext, trial_count: int) -> ResourceAllocation:
        """Give each worker a slot if a trial fits in one, and else its fraction of the cluster."""
        resources = context.resources
        worker_count = context.worker_count
        request = resources.slot_request if _fits_in_slot(context) else resources.get_worker_request(worker_count)
        startup_seconds = context.startup_costs.training_seconds
        return ResourceAllocation(request, self.get_concurrency(context), worker_count, startup_seconds)

    def describe_location(self, context: SweepContext, executor_name: str) -> str:
        """Return the number of DDP workers, if the executor has any."""
        return f"on {context.worker_count} DDP worker(s)" if executor_name == "ray" else "in this process"


def _fits_in_slot(context: SweepContext) -> bool:
    return context.pipeline.trains_head_only and context.worker_count == 1
