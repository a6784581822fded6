"""Ray Data streams of decoded samples. Only a few blocks are in memory at any time."""

import contextlib
import itertools
import re
from collections.abc import Callable, Iterator

import numpy as np
import pyarrow as pa
import ray.data
from ray.exceptions import NodeDiedError, ObjectLostError, OutOfMemoryError, RayActorError, WorkerCrashedError

from ran_dist.cache.decoding import Decoder
from ran_dist.datasets.manifest import Manifest
from ran_dist.errors import StorageError, UserError, get_last_line
from ran_dist.executors.base import Block, MapSteps
from ran_dist.executors.blocks import BLOCKS_PER_TASK, choose_block_size, split_into_blocks
from ran_dist.executors.ray.nodes import NODE_ID_LABEL
from ran_dist.executors.resources import PoolPlan
from ran_dist.progress import log_progress
from ran_dist.trials.stage import MAX_RESTARTS

READ_AHEAD_BYTES_PER_TASK = 64 * 2**20
# Ray's overhead of about 0.1 s per block is negligible only if a network runs on the block.
BLOCKS_PER_TASK_WITHOUT_NETWORK = 8
RETRYABLE_ERRORS = (RayActorError, ObjectLostError, NodeDiedError, OutOfMemoryError, WorkerCrashedError)


def _create_dataset(manifest: Manifest, rows: np.ndarray, block_size: int, task_count: int) -> ray.data.Dataset:
    dataset = ray.data.from_blocks(split_into_blocks(manifest, rows, block_size))
    context = dataset.context
    context.enable_progress_bars = False
    context.execution_options.preserve_order = True
    context.execution_options.resource_limits = ray.data.ExecutionResources.for_limits(
        object_store_memory=READ_AHEAD_BYTES_PER_TASK * max(task_count, 4)
    )
    return dataset


def _map_in_tasks(
    dataset: ray.data.Dataset, task: Callable[[pa.Table], Block], task_count: int, label_selector: dict[str, str]
) -> ray.data.Dataset:
    task_pool = ray.data.TaskPoolStrategy(size=task_count)
    return dataset.map_batches(
        task, batch_size=None, batch_format="pyarrow", num_cpus=0, compute=task_pool, label_selector=label_selector
    )


def stream_batches(
    manifest: Manifest, batches: list[np.ndarray], decoder: Decoder, task_count: int
) -> Iterator[np.ndarray]:
    """Yield the inputs of each array of row indices in `batches`, prefetched by Ray tasks on the caller's node."""
    if not batches:
        return
    rows = np.concatenate(batches)
    block_size = choose_block_size(manifest, rows, task_count * BLOCKS_PER_TASK)
    dataset = _create_dataset(manifest, rows, block_size, task_count)
    local_node_selector = {NODE_ID_LABEL: ray.get_runtime_context().get_node_id()}
    decoded_dataset = _map_in_tasks(dataset, decoder.decode_batch, task_count, local_node_selector)
    with contextlib.closing(iter(decoded_dataset.iter_batches(batch_size=None))) as blocks:
        samples = (sample for block in blocks for sample in block["input"])
        try:
            for batch_rows in batches:
                yield np.stack([next(samples) for _ in batch_rows])
            next(samples, None)  # Exhausts the stream, so that it finishes normally.
        except ray.exceptions.RayError as error:
            # A storage failure is not the trial's, and ends the sweep.
            error_type, _, message = _find_cause(error).partition(": ")
            if error_type.endswith(StorageError.__name__):
                raise StorageError(message) from error
            raise


def map_batches(
    manifest: Manifest, rows: np.ndarray, pool: PoolPlan, steps: MapSteps, *, ordered: bool = False
) -> Iterator[Block]:
    """Apply `steps` to `rows` of `manifest`. If a process or a node is lost, resubmit the remaining rows."""
    for restart_count in itertools.count():
        completed_rows: list[int] = []
        try:
            for block in _map_on_cluster(manifest, rows, pool, steps, ordered=ordered):
                completed_rows += np.hstack(list(block["row"])).tolist()
                yield block
            return
        except ray.exceptions.RayError as error:
            if not isinstance(error, RETRYABLE_ERRORS) or restart_count == MAX_RESTARTS:
                raise UserError(f"A pass over the data failed: {_find_cause(error)}") from error
        rows = rows[~np.isin(rows, completed_rows)]
        if not len(rows):
            return
        log_progress(f"A process was lost. Resuming with the remaining {len(rows):,} files.")


def _find_cause(error: Exception) -> str:
    """Return the line of `error` with the worker's exception. Ray Data appends its own advice after it."""
    cause = re.search(r"^[\w.]*Error: .*", str(error), re.MULTILINE)
    return cause[0] if cause else get_last_line(error)


def _map_on_cluster(
    manifest: Manifest, rows: np.ndarray, pool: PoolPlan, steps: MapSteps, *, ordered: bool
) -> Iterator[Block]:
    worker_count, request = pool
    task = steps.task
    actor = steps.actor
    blocks_per_task = BLOCKS_PER_TASK if actor else BLOCKS_PER_TASK_WITHOUT_NETWORK
    block_size = choose_block_size(manifest, rows, worker_count * request.thread_count * blocks_per_task)
    actor_count = min(worker_count, max(len(rows) // block_size, 1))
    task_count = actor_count * request.thread_count
    dataset = _create_dataset(manifest, rows, block_size, task_count)
    if task:
        dataset = _map_in_tasks(dataset, task, task_count, request.decoder_label_selector)
    if actor:
        dataset = dataset.map_batches(
            actor,
            fn_constructor_args=steps.actor_arguments,
            batch_size=block_size if task else block_size * request.thread_count,
            batch_format="numpy" if task else "pyarrow",
            compute=ray.data.ActorPoolStrategy(size=actor_count, max_tasks_in_flight_per_actor=2),
            # By default, Ray Data restarts an actor that runs out of memory indefinitely.
            max_restarts=0,
            **request.ray_options,
        )
    dataset.context.execution_options.preserve_order = ordered
    yield from dataset.iter_batches(batch_size=None, prefetch_batches=0)
