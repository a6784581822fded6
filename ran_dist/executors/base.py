"""The interface through which a command runs its passes over data, its measurements and its trials."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np
import pyarrow as pa

from ran_dist.datasets.manifest import Manifest
from ran_dist.executors.resources import PoolPlan, Resources
from ran_dist.trials.coordinator import StageCoordinator

type Block = dict[str, Any]


@dataclass(frozen=True)
class MapSteps:
    """A function, an actor class, or both in turn, which `Executor.map_batches` applies to blocks of rows.

    The first step receives tables of manifest rows. The last must return the indices that it completed in ``row``.
    """

    task: Callable[[pa.Table], Block] | None = None
    actor: type | None = None
    actor_arguments: tuple[Any, ...] = ()


class StartupCosts(NamedTuple):
    """The time that a budget reserves for starting processes."""

    pool_seconds: float
    """To start a pool of actors, which all trials on cached features then reuse."""
    training_seconds: float
    """To start the workers of one end-to-end trial, and to save its checkpoints."""


class Executor(ABC):
    """Runs work on `resources`. At equal thread counts, the results do not depend on the executor."""

    name: ClassVar[str]
    startup_costs: ClassVar[StartupCosts]
    checkpoints_every_epoch: ClassVar[bool]
    """Whether end-to-end trials save a checkpoint after each epoch, because their workers can be lost."""

    def __init__(self, resources: Resources) -> None:
        self.resources = resources

    @abstractmethod
    def plan_slots(self) -> PoolPlan:
        """Return the number of independent processes that compute concurrently, and the request of each."""

    @abstractmethod
    def plan_pool(self, workload: float) -> PoolPlan:
        """Return the pool for a pass of `workload`, which is in units of one default-size image."""

    @abstractmethod
    def limit_concurrency(self, trial_count: int) -> int:
        """Return how many trials run concurrently, if `resources` can hold `trial_count` of them."""

    @abstractmethod
    def map_batches(
        self, manifest: Manifest, rows: np.ndarray, pool: PoolPlan, steps: MapSteps, *, ordered: bool = False
    ) -> Iterator[Block]:
        """Apply `steps` to `rows` of `manifest` on `pool`, and yield the output blocks, in order if `ordered`."""

    @abstractmethod
    def run_function[Result](
        self, function: Callable[..., Result], argument_tuples: Sequence[tuple[Any, ...]]
    ) -> list[Result]:
        """Call `function` with each of `argument_tuples`, each call in one slot, and return the results in order."""

    @abstractmethod
    def run_trials(self, coordinator: StageCoordinator) -> None:
        """Run the trials of `coordinator` until it has none left or has a fatal error."""
