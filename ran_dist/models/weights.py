"""Serialises weights as safetensors, and skips the initialisation of networks whose weights will be loaded."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import safetensors.torch
import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode


class SkipWeightInit(TorchFunctionMode):
    """A context that replaces random weight initialisation by zeros, which saves a second for a large backbone."""

    RANDOM_INITIALIZERS = frozenset({"uniform_", "normal_", "kaiming_uniform_", "trunc_normal_", "erfinv_"})

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Sequence[Any] = (), kwargs: Mapping[str, Any] | None = None
    ) -> Any:
        if getattr(func, "__name__", None) in self.RANDOM_INITIALIZERS:
            return torch.nn.init.zeros_(args[0] if args else (kwargs or {})["tensor"])
        return func(*args, **kwargs or {})


def pack_tensors(tensors: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Return copies of `tensors` as safetensors requires: on the CPU, contiguous, and sharing no memory."""
    return {key: value.to("cpu", copy=True, memory_format=torch.contiguous_format) for key, value in tensors.items()}


def to_bytes(tensors: Mapping[str, Tensor]) -> bytes:
    """Serialise `tensors`, from any device, in the safetensors format."""
    return safetensors.torch.save(pack_tensors(tensors))


def from_bytes(data: bytes) -> dict[str, Tensor]:
    """Return the CPU tensors in the safetensors `data`."""
    return safetensors.torch.load(data)
