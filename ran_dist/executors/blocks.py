"""Splits a manifest into blocks of rows, and maps them in this process."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from ran_dist.datasets.manifest import Manifest
from ran_dist.executors.base import Block, MapSteps
from ran_dist.media import MODALITIES, video_process

# The target number of blocks per concurrent task, if a network runs on each block.
BLOCKS_PER_TASK = 64


def split_into_blocks(manifest: Manifest, rows: np.ndarray, block_size: int) -> list[pa.Table]:
    """Return `rows` of `manifest` in the given order, with the additional columns ``row`` and ``key``."""
    table = manifest.table.append_column("key", pa.array(manifest.get_input_keys()))
    table = table.take(rows).append_column("row", pa.array(rows))
    return [table.slice(start, block_size) for start in range(0, len(table), block_size)]


def choose_block_size(manifest: Manifest, rows: np.ndarray, target_block_count: int) -> int:
    """Trade the startup latency and load balance of small blocks against the overhead per block."""
    min_size, max_size = MODALITIES[manifest.kind].block_size_range
    return int(np.clip(len(rows) // target_block_count, min_size, max_size))


def map_in_process(manifest: Manifest, rows: np.ndarray, steps: MapSteps) -> Iterator[Block]:
    """Apply `steps` to `rows` of `manifest` in this process, and yield the output blocks in order."""
    actor = steps.actor(*steps.actor_arguments) if steps.actor else None
    try:
        for block in split_into_blocks(manifest, rows, choose_block_size(manifest, rows, BLOCKS_PER_TASK)):
            output: Any = block
            for step in filter(None, (steps.task, actor)):
                output = step(output)
            yield output.to_pydict() if isinstance(output, pa.Table) else output
    finally:
        video_process.kill_idle_decoders()
