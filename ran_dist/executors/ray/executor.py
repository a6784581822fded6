"""The executor that runs passes on Ray Data, and trials on Ray Tune and Ray Train."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import ray

from ran_dist.config import Precision
from ran_dist.datasets.manifest import Manifest
from ran_dist.executors import blocks, resources
from ran_dist.executors.base import Block, Executor, MapSteps, StartupCosts
from ran_dist.executors.ray import capacity, cluster, data_streams, nodes, tuning
from ran_dist.executors.resources import PoolPlan
from ran_dist.trials.coordinator import StageCoordinator


class RayExecutor(Executor):
    """Runs work on the connected Ray cluster, and restarts what a lost process or node was doing."""

    name = "ray"
    startup_costs = StartupCosts(pool_seconds=8, training_seconds=30)
    checkpoints_every_epoch = True

    def plan_slots(self) -> PoolPlan:
        """Return the slots of the cluster."""
        return PoolPlan(self.resources.slot_count, self.resources.slot_request)

    def plan_pool(self, workload: float) -> PoolPlan:
        """Return all slots, or no workers if the driver is faster."""
        is_small = workload <= resources.MAX_DRIVER_WORKLOAD
        if is_small and not self.resources.gpu_count and len(nodes.list_alive_nodes()) == 1:
            return PoolPlan(0, resources.get_driver_request(gpu_count=0))
        return self.plan_slots()

    def limit_concurrency(self, trial_count: int) -> int:
        """Return `trial_count`."""
        return trial_count

    def map_batches(
        self, manifest: Manifest, rows: np.ndarray, pool: PoolPlan, steps: MapSteps, *, ordered: bool = False
    ) -> Iterator[Block]:
        """Apply `steps` with Ray Data, or in the driver if `pool` has no workers."""
        if not pool.worker_count:
            return blocks.map_in_process(manifest, rows, steps)
        return data_streams.map_batches(manifest, rows, pool, steps, ordered=ordered)

    def run_function[Result](
        self, function: Callable[..., Result], argument_tuples: Sequence[tuple[Any, ...]]
    ) -> list[Result]:
        """Make the calls as concurrent Ray tasks."""
        task = ray.remote(**self.resources.slot_request.ray_options)(function)
        return list(ray.get([task.remote(*arguments) for arguments in argument_tuples]))

    def run_trials(self, coordinator: StageCoordinator) -> None:
        """Run the trials on Ray Tune."""
        tuning.run_trials(coordinator)


@contextlib.contextmanager
def open_ray_executor(
    precision: Precision,
    worker_count: int | None = None,
    sample_location: str | None = None,
    validate_multi_node: Callable[[], None] | None = None,
) -> Iterator[RayExecutor]:
    """Connect to Ray, wait for its nodes, and yield an executor. Report any node that is lost inside the block.

    If the cluster has or will have several nodes, `validate_multi_node` is called before any of them is started.
    """
    with cluster.connect(), nodes.monitor_node_loss():
        if validate_multi_node and nodes.is_multi_node():
            validate_multi_node()
        yield RayExecutor(capacity.detect_resources(precision, worker_count, sample_location))
