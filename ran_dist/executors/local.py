"""The executor that does all work in this process. It does not import Ray."""

import collections
import contextlib
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import replace
from typing import Any

import numpy as np

from ran_dist import environment
from ran_dist.cache.decoding import Decoder
from ran_dist.config import Precision
from ran_dist.datasets.manifest import Manifest
from ran_dist.errors import StorageError, get_last_line
from ran_dist.executors import blocks, resources
from ran_dist.executors.base import Block, Executor, MapSteps, StartupCosts
from ran_dist.executors.resources import PoolPlan, Resources
from ran_dist.training.torch_state import preserve_torch_state
from ran_dist.trials import trial_runner
from ran_dist.trials.coordinator import StageCoordinator
from ran_dist.trials.stage import StageConfig, TrialRecord

PREFETCHED_BATCH_COUNT = 2


class LocalExecutor(Executor):
    """Runs one trial or pass at a time, and restores torch's global state after each.

    Without `use_all_threads`, a trial gets the thread count that a private Ray would give it. Rounding can depend on
    that count, so a sweep then gives the same weights on both executors.
    """

    name = "local"
    startup_costs = StartupCosts(pool_seconds=1, training_seconds=3)
    checkpoints_every_epoch = False

    def __init__(self, precision: Precision, *, use_all_threads: bool = False) -> None:
        super().__init__(Resources.from_this_machine(precision))
        self._use_all_threads = use_all_threads
        self._request = resources.get_driver_request(gpu_count=min(self.resources.gpu_count, 1))

    def plan_slots(self) -> PoolPlan:
        """Return one slot with all threads."""
        return PoolPlan(1, self._request)

    def plan_pool(self, workload: float) -> PoolPlan:
        """Return the pool without workers."""
        return PoolPlan(0, self._request)

    def limit_concurrency(self, trial_count: int) -> int:
        """Return 1."""
        return 1

    def map_batches(
        self, manifest: Manifest, rows: np.ndarray, pool: PoolPlan, steps: MapSteps, *, ordered: bool = False
    ) -> Iterator[Block]:
        """Apply `steps` to one block at a time, in order."""
        with self._preserve_torch_state():
            yield from blocks.map_in_process(manifest, rows, steps)

    def run_function[Result](
        self, function: Callable[..., Result], argument_tuples: Sequence[tuple[Any, ...]]
    ) -> list[Result]:
        """Make the calls one after another."""
        with self._preserve_torch_state():
            return [function(*arguments) for arguments in argument_tuples]

    def run_trials(self, coordinator: StageCoordinator) -> None:
        """Run the trials one after another. Each has the GPU to itself, if there is one."""
        stage = coordinator.stage
        thread_count = self._request.thread_count
        if not self._use_all_threads:
            thread_count = min(thread_count, stage.resource_request.thread_count)
        stage = replace(stage, resource_request=replace(self._request, thread_count=thread_count))
        while record := coordinator.take_next_trial():
            coordinator.start_trial(record)
            with self._preserve_torch_state():
                _run_trial(stage, record, coordinator)
            coordinator.end_trial(record)

    def _preserve_torch_state(self) -> contextlib.AbstractContextManager[None]:
        return preserve_torch_state(cuda=self.resources.hardware.device == "cuda")


def _run_trial(stage: StageConfig, record: TrialRecord, coordinator: StageCoordinator) -> None:
    try:
        with contextlib.closing(trial_runner.run_trial(stage, stream_batches, record)) as epoch_generator:
            for epochs in epoch_generator:
                coordinator.add_epochs(record, epochs)
                if coordinator.fatal_error:
                    return
    except StorageError as error:
        coordinator.abort(error)
    except Exception as error:  # A failed trial does not end the sweep.
        record.error = get_last_line(error)
        with contextlib.suppress(OSError), environment.create_log_path().open("a") as log_file:
            traceback.print_exc(file=log_file)


def stream_batches(
    manifest: Manifest, batches: list[np.ndarray], decoder: Decoder, thread_count: int
) -> Iterator[np.ndarray]:
    """Yield the inputs of each array of row indices in `batches`. Threads decode the next batches meanwhile."""
    pending_batches = collections.deque[list[Future[Any]]]()
    pool = decoder.create_thread_pool(manifest.table, thread_count)

    def take_batch() -> np.ndarray:
        return np.stack([future.result()[0] for future in pending_batches.popleft()])

    try:
        for rows in batches:
            samples = manifest.table.take(rows).to_pylist()
            pending_batches.append([pool.submit(decoder.decode_sample, sample) for sample in samples])
            if len(pending_batches) > PREFETCHED_BATCH_COUNT:
                yield take_batch()
        while pending_batches:
            yield take_batch()
    finally:
        pool.shutdown(cancel_futures=True)
