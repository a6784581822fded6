"""Selects the device and the floating-point precision, and moves modules and arrays to that device."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from ran_dist.config import Precision
from ran_dist.training import gpu_support

MEMORY_FORMATS_BY_NDIM = {4: torch.channels_last, 5: torch.channels_last_3d}


@dataclass(frozen=True)
class Hardware:
    """A torch device type, and whether networks run on it in bfloat16."""

    device: str
    bf16: bool

    @classmethod
    def detect(cls, precision: Precision = "auto", *, gpu: bool = True) -> "Hardware":
        """Select CUDA if `gpu` is true and a GPU is usable, and the CPU otherwise.

        A `precision` of "auto" selects bfloat16 only with native support, because emulation is slow.
        """
        if gpu and gpu_support.count_usable_gpus():
            device = "cuda"
            has_native_bf16 = torch.cuda.is_bf16_supported(including_emulation=False)
        else:
            device = "cpu"
            capabilities = torch.cpu.get_capabilities()
            has_native_bf16 = bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))
        return cls(device, has_native_bf16 if precision == "auto" else precision == "bf16")

    def __str__(self) -> str:
        return f"{self.device}, {'bfloat16' if self.bf16 else 'float32'}"

    @property
    def inference_batch_size(self) -> int:
        """The batch size for inference. On a CPU, larger batches only cause cache misses."""
        return 64 if self.device == "cuda" else 8

    def move_module[Module: nn.Module](self, module: Module) -> Module:
        """Move `module` to the device in place, with its 4D and 5D parameters in channels-last format."""
        for parameter in module.to(self.device).parameters():
            if memory_format := MEMORY_FORMATS_BY_NDIM.get(parameter.ndim):
                parameter.data = parameter.data.to(memory_format=memory_format)
        return module

    def to_tensor(self, array: np.ndarray) -> Tensor:
        """Return `array` as a tensor on the device."""
        return _to_cpu_tensor(array).to(self.device, non_blocking=True)

    def prefetch_batches(self, batches: Iterator[Mapping[str, np.ndarray]]) -> Iterator[dict[str, Tensor]]:
        """Yield each of `batches` on the device. For a GPU, a thread prefetches the next one into pinned memory."""
        if self.device == "cpu":
            yield from ({name: _to_cpu_tensor(array) for name, array in batch.items()} for batch in batches)
            return
        pinned_batches = (
            {name: _to_cpu_tensor(array).pin_memory() for name, array in batch.items()} for batch in batches
        )
        with ThreadPoolExecutor(1, initializer=torch.cuda.set_device, initargs=(torch.cuda.current_device(),)) as pool:
            next_batch = pool.submit(next, pinned_batches, None)
            while batch := next_batch.result():
                next_batch = pool.submit(next, pinned_batches, None)
                yield {name: tensor.to(self.device, non_blocking=True) for name, tensor in batch.items()}

    def autocast(self) -> torch.autocast:
        """Return a context manager that enables bfloat16 autocasting if `bf16` is true."""
        return torch.autocast(self.device, dtype=torch.bfloat16, enabled=self.bf16)


def _to_cpu_tensor(array: np.ndarray) -> Tensor:
    """Wrap `array` in a tensor. It is copied if it is read-only, as arrays from Ray and Arrow are."""
    return torch.from_numpy(np.require(array, requirements="W"))
