"""The data that the driver and the training processes exchange."""

import math
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ran_dist import environment, storage
from ran_dist.config import Trial
from ran_dist.datasets.manifest import Manifest
from ran_dist.training.epoch import EpochResult

if TYPE_CHECKING:  # They import torch.
    from ran_dist.cache.encoder_store import EncoderStore
    from ran_dist.models.network import EncoderSpec
    from ran_dist.training.hardware import Hardware

# The maximum number of times that a trial or a Ray Data job is restarted after losing a process.
MAX_RESTARTS = 3
# Ray never starts a process that it cannot schedule. Compute processes therefore reserve only this fraction of the
# cores that they use, which leaves CPUs for a server even on two cores. Decoders and coordinators reserve none, or
# two sweeps could deadlock.
RESERVED_CPU_FRACTION = 0.75


def get_run_directory(run_id: str) -> str:
    """Return the absolute location of the working directory of the run `run_id`."""
    return storage.get_absolute_location(f"{environment.get_home()}/runs/{run_id}")


@dataclass(frozen=True)
class ResourceRequest:
    """The threads and GPUs of one process."""

    thread_count: int
    gpu_count: float
    decoder_label_selector: dict[str, str] = field(default_factory=dict)
    """The Ray label selector of the nodes that run its decoding tasks."""

    @property
    def cpu_count(self) -> float:
        """The number of CPUs to reserve in Ray, which is 0 for a process with a GPU."""
        if self.gpu_count:
            return 0
        return math.floor(self.thread_count * RESERVED_CPU_FRACTION) or RESERVED_CPU_FRACTION

    @property
    def ray_options(self) -> dict[str, float]:
        """The request as keyword arguments of `ray.remote`."""
        return {"num_cpus": self.cpu_count, "num_gpus": self.gpu_count}


@dataclass(frozen=True, kw_only=True)
class StageConfig:
    """The configuration that all trials of one stage of a sweep share."""

    name: str
    folds: list[Manifest]
    """The training and validation samples of each fold. Trials never receive the test samples of their fold."""
    encoders: dict[str, EncoderSpec]
    metric: str
    encoder_store: EncoderStore
    run_directory: str
    hardware: Hardware
    resource_request: ResourceRequest
    """The resource request of each training process."""
    worker_count: int | None
    """The number of workers per trial, which on Ray run under Ray Train. None means screening in reused processes."""
    concurrency: int
    """The number of trials that the resources can hold at once. The sampler's lag follows from it on any executor."""
    deadline: float = math.inf
    trial_startup_seconds: float = 0
    """A trial is not started if less time than this remains before the deadline."""
    checkpoints_every_epoch: bool = False


@dataclass
class TrialRecord:
    """The driver's record of the settings and progress of one trial."""

    number: int
    trial: Trial
    stage: str
    workers: int | None
    folder: str
    """The directory of its weights and checkpoint."""
    start_from: str | None = None
    """The location of initial weights, which are loaded on top of the encoder's."""
    fold: int = 0
    """Fold 0 produces the registered model. Any others are cross-validation folds."""
    epochs: list[EpochResult] = field(default_factory=list)
    error: str | None = None
    started: float = field(default_factory=time.time)
    ended: float | None = None
    run: str = ""
    """Its MLflow run id."""
    pruning_thresholds: dict[int, float] = field(default_factory=dict)
    """By epoch, the validation score below which the trial stops."""

    @property
    def weights_location(self) -> str:
        """The location of the weights of the best epoch."""
        return self.get_weights_location(self.best_epoch.number)

    def get_weights_location(self, epoch: int) -> str:
        """Return the location of the weights after `epoch`, which is counted from 1."""
        return f"{self.folder}/epoch-{epoch}.safetensors"

    @property
    def checkpoint_location(self) -> str:
        """The location of the checkpoint from which the trial resumes."""
        return f"{self.folder}/checkpoint.safetensors"

    @property
    def best_epoch(self) -> EpochResult:
        """The latest epoch that improved on all earlier ones."""
        return next(epoch for epoch in reversed(self.epochs) if epoch.best)

    @property
    def outcome(self) -> str:
        """The result of a trial that has ended: "failed", "completed" or "stopped early"."""
        if self.error:
            return "failed"
        return "completed" if len(self.epochs) == self.trial.epochs else "stopped early"


type TrialFunction = Callable[[TrialRecord], Generator[list[EpochResult]]]
"""Runs a trial, and yields its epochs as `trial_runner.run_epochs` does."""
