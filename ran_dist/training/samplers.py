"""Assigns samples to batches, and shards each batch across the workers."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from torch import distributed


@dataclass(frozen=True)
class BatchSource:
    """Labelled samples, with a function that loads their inputs."""

    labels: np.ndarray
    load: Callable[[list[np.ndarray], int | None], Iterable[np.ndarray]]
    """Takes each batch's row indices and the epoch, and yields the inputs. An epoch of None disables augmentation."""
    get_extras: Callable[[np.ndarray, int], dict[str, np.ndarray]] = lambda rows, epoch: {}
    """Returns extra arrays for a training batch. The frame labels supervise saliency, and the head gets the rest."""
    head_fit_sample_count: int = 0
    """The number of samples that are passed to `Head.fit` before training."""

    def load_training_batches(self, batches: list[np.ndarray], epoch: int) -> Iterator[dict[str, np.ndarray]]:
        """Yield the ``inputs``, ``targets`` and extras of each array of row indices in `batches`."""
        for rows, inputs in zip(batches, self.load(batches, epoch), strict=True):
            yield {"inputs": inputs, "targets": self.labels[rows], **self.get_extras(rows, epoch)}


class WorkerInfo(NamedTuple):
    """The rank of this process, and the size of its process group."""

    rank: int
    world_size: int


def get_worker_info() -> WorkerInfo:
    """Return the rank and the world size, which are 0 and 1 without a process group."""
    if not distributed.is_initialized():
        return WorkerInfo(rank=0, world_size=1)
    return WorkerInfo(distributed.get_rank(), distributed.get_world_size())


def sample_training_batches(
    sample_count: int, batch_size: int, seed: int, epoch: int, rank: int, world_size: int
) -> list[np.ndarray]:
    """Return the row indices of worker `rank` for each shuffled batch of `epoch`.

    The batch sizes are as equal as possible, so that no sample is dropped and no worker gets an empty shard.
    """
    shuffled_rows = np.random.default_rng([seed, epoch]).permutation(sample_count)
    step_count = min(math.ceil(sample_count / batch_size), sample_count // world_size)
    return [batch[rank::world_size] for batch in np.array_split(shuffled_rows, step_count)]


def split_evaluation_batches(sample_count: int, batch_size: int, rank: int, world_size: int) -> list[np.ndarray]:
    """Return the batches of row indices of worker `rank`. Across all workers, each sample occurs once."""
    rows = np.arange(rank, sample_count, world_size)
    return [rows[start : start + batch_size] for start in range(0, len(rows), batch_size)]
