"""The stateful services of a running sweep. Stages never receive them."""

from dataclasses import dataclass

from ran_dist.executors.base import Executor
from ran_dist.search.budget import TimeBudget
from ran_dist.search.encoder_loader import EncoderLoader
from ran_dist.search.state_store import StateStore


@dataclass(frozen=True)
class SweepRuntime:
    """The objects through which a sweep runs work, loads backbones, persists decisions and reads the time."""

    executor: Executor
    encoder_loader: EncoderLoader
    state_store: StateStore
    time_budget: TimeBudget
