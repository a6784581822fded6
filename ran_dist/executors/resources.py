"""The resources of this machine or of the cluster, and the resource request of each type of process."""

import math
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import torch

from ran_dist import processes
from ran_dist.config import Precision
from ran_dist.errors import UserError
from ran_dist.training import gpu_support
from ran_dist.training.hardware import Hardware
from ran_dist.trials.stage import ResourceRequest

# Each slot is a process with a copy of torch and of the backbone, so large nodes get more threads per slot instead.
SLOTS_PER_NODE = 4
# A screening trial leaves a GPU idle between its small steps. Each additional trial needs a core and GPU memory.
MAX_TRIALS_PER_GPU = 4
# On the CPUs of one machine, a process pool does not recoup its startup time on this many default-size images.
MAX_DRIVER_WORKLOAD = 1000


class PoolPlan(NamedTuple):
    """The size of a process pool and the request of each process. With 0 workers, the driver does the work."""

    worker_count: int
    request: ResourceRequest


class ScreeningPlan(NamedTuple):
    """The request of each screening trial, and the number of trials that run concurrently."""

    request: ResourceRequest
    concurrency: int


@dataclass(frozen=True)
class Resources:
    """The resources of the compute nodes, which are the GPU nodes if the cluster has any."""

    node_cpu_counts: tuple[int, ...]
    gpu_count: int
    hardware: Hardware
    decoder_label_selector: dict[str, str] = field(default_factory=dict)
    """The Ray label selector of the nodes that run decoding tasks."""
    startup_seconds: float = 0
    """The seconds that these nodes took to start."""

    @classmethod
    def from_this_machine(cls, precision: Precision) -> Resources:
        """Return the resources that a private Ray cluster would have."""
        return cls((get_machine_cpu_count(),), gpu_support.count_usable_gpus(), Hardware.detect(precision))

    @property
    def cpu_count(self) -> int:
        """The total CPU count of the compute nodes."""
        return sum(self.node_cpu_counts)

    @property
    def slot_count(self) -> int:
        """The number of independent processes that run concurrently."""
        return self.gpu_count or sum(cpu_count // self.slot_request.thread_count for cpu_count in self.node_cpu_counts)

    @property
    def slot_request(self) -> ResourceRequest:
        """The request of the process in one slot: one GPU, or a fraction of the smallest node's CPUs."""
        if self.gpu_count:
            return self.get_worker_request(self.gpu_count)
        return ResourceRequest(max(min(self.node_cpu_counts) // SLOTS_PER_NODE, 1), 0)

    def plan_screening(self, trial_count: int) -> ScreeningPlan:
        """Divide the slots among `trial_count` trials that train on cached features."""
        slot_request = self.slot_request
        trials_per_slot = 1
        if self.gpu_count:
            trials_per_slot = min(
                math.ceil(trial_count / self.gpu_count), MAX_TRIALS_PER_GPU, slot_request.thread_count
            )
        gpu_fraction = math.floor(100 * slot_request.gpu_count / trials_per_slot) / 100
        request = replace(
            slot_request, thread_count=slot_request.thread_count // trials_per_slot, gpu_count=gpu_fraction
        )
        return ScreeningPlan(request, self.slot_count * trials_per_slot)

    def get_worker_request(self, worker_count: int) -> ResourceRequest:
        """Return the request of each of `worker_count` workers that use the whole cluster."""
        require_capacity(worker_count, self.cpu_count, self.gpu_count)
        if self.gpu_count:
            cpus_per_gpu = min(self.cpu_count // self.gpu_count, *self.node_cpu_counts)
            return ResourceRequest(max(cpus_per_gpu, 1), 1, self.decoder_label_selector)
        max_thread_count = next(
            thread_count
            for thread_count in range(max(self.node_cpu_counts), 0, -1)
            if sum(cpu_count // thread_count for cpu_count in self.node_cpu_counts) >= worker_count
        )
        return ResourceRequest(max_thread_count, 0)

    def __str__(self) -> str:
        return f"{self.cpu_count} CPUs, {self.gpu_count} GPUs ({self.hardware})"


def get_machine_cpu_count() -> int:
    """Return the CPU count of this machine as a node: at least 2, so that two workers fit on any machine."""
    return max(processes.get_cpu_count(), 2)


def get_driver_request(gpu_count: int) -> ResourceRequest:
    """Return the threads that this process computes on, with `gpu_count` GPUs."""
    return ResourceRequest(min(torch.get_num_threads(), processes.get_cpu_count()), gpu_count)


def require_capacity(worker_count: int, cpu_count: int, gpu_count: int) -> None:
    """Raise `UserError` if there are fewer GPUs, or without any fewer CPUs, than `worker_count`."""
    max_worker_count = gpu_count or cpu_count
    if worker_count > max_worker_count:
        capacity = f"{gpu_count} GPUs" if gpu_count else f"{cpu_count} CPUs"
        raise UserError(
            f"--workers is {worker_count}, but there are only {capacity}. Ask for {max_worker_count} workers or fewer."
        )
