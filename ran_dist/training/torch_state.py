"""Saves and restores the global state of torch that training changes."""

import contextlib
from collections.abc import Iterator

import torch

# Above torch's grain size, so that an operation on this many elements starts its thread pool.
PARALLEL_ELEMENT_COUNT = 2**17


@contextlib.contextmanager
def preserve_torch_state(*, cuda: bool = False) -> Iterator[None]:
    """Restore the thread count, the denormal mode and the random generators, with `cuda` those of the GPUs too."""
    thread_count = torch.get_num_threads()
    was_flushing_denormals = is_flushing_denormals()
    # A thread keeps the denormal mode that it was started in, so the pool starts before the block can change it.
    torch.zeros(PARALLEL_ELEMENT_COUNT).add_(1)
    try:
        with torch.random.fork_rng(devices=range(torch.cuda.device_count()) if cuda else ()):
            yield
    finally:
        torch.set_num_threads(thread_count)
        torch.set_flush_denormal(was_flushing_denormals)


def is_flushing_denormals() -> bool:
    """Return whether this thread rounds denormal numbers to zero. torch has no getter for it."""
    smallest_normal = torch.finfo(torch.float32).smallest_normal
    return bool(torch.tensor(smallest_normal, dtype=torch.float32, device="cpu") / 2 == 0)
