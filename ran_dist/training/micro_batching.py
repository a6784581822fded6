"""Finds the micro-batch size that fits in GPU memory. Larger batches use gradient accumulation."""

import math
from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn

from ran_dist.errors import UserError

# Memory reserved while probing, in multiples of the trainable weights: accumulated gradients and AdamW's two moments.
RESERVED_WEIGHT_COPIES = 3
# The fraction of the free memory that is also reserved, for allocator fragmentation.
FRAGMENTATION_FRACTION = 0.1


def find_micro_batch_size(network: nn.Module, compute_loss: Callable[[int], Tensor], batch_size: int) -> int:
    """Halve `batch_size` until a training step on that many samples fits in GPU memory, and return the result.

    `compute_loss` takes a sample count. The buffers and gradients of `network` and the RNG state are left unchanged.
    """
    trainable_parameters = [parameter for parameter in network.parameters() if parameter.requires_grad]
    saved_buffers = [(buffer, buffer.clone()) for buffer in network.buffers()]
    process_fraction = torch.cuda.get_per_process_memory_fraction()
    free_bytes, total_bytes = torch.cuda.mem_get_info()
    available_bytes = min(free_bytes, process_fraction * total_bytes)
    weight_bytes = sum(parameter.nbytes for parameter in trainable_parameters)
    reserved_bytes = RESERVED_WEIGHT_COPIES * weight_bytes + int(FRAGMENTATION_FRACTION * available_bytes)
    micro_batch_size = batch_size
    while not _fits_in_memory(partial(compute_loss, micro_batch_size), trainable_parameters, reserved_bytes):
        if micro_batch_size == 1:
            raise UserError("Not even one sample fits in the GPU's memory. Use a smaller backbone, or --frozen.")
        micro_batch_size = math.ceil(micro_batch_size / 2)
    for buffer, saved_value in saved_buffers:
        buffer.copy_(saved_value)
    torch.cuda.empty_cache()
    return micro_batch_size


def _fits_in_memory(compute_loss: Callable[[], Tensor], parameters: list[nn.Parameter], reserved_bytes: int) -> bool:
    try:
        with torch.random.fork_rng([torch.cuda.current_device()]):
            _reservation = torch.empty(reserved_bytes, dtype=torch.uint8, device="cuda")
            torch.autograd.grad(compute_loss(), parameters, allow_unused=True)  # This does not trigger DDP's hooks.
    except torch.OutOfMemoryError:
        return False
    return True
