"""Runs one trial under Ray Train, one epoch at a time.

After each epoch, the workers block until the next one is requested, so that an aborted stage can end them cleanly.
If they were killed, their CPUs would stay reserved.

The two coordinating processes never import torch, which would delay each trial by seconds. The stage therefore
passes through them pickled.
"""

import os
import pickle
import threading
from collections.abc import Generator
from dataclasses import dataclass
from functools import partial
from typing import Any

import ray
import ray.train
from ray.train.backend import Backend, BackendConfig

from ran_dist.executors.ray import ray_compat
from ran_dist.executors.ray.relay import Relay
from ran_dist.training.epoch import EpochResult
from ran_dist.trials.stage import MAX_RESTARTS, StageConfig, TrialFunction, TrialRecord

RAY_TRAIN_VARIABLES = {"RAY_TRAIN_HEALTH_CHECK_INTERVAL_S": "0.25", "RAY_TRAIN_ENABLE_PREEMPTION_WATCHER": "0"}


def build_trial_function(stage: StageConfig) -> TrialFunction:
    """Return a function that runs a trial of `stage` on DDP workers.

    Closing the generator that it returns stops the workers and releases their resources.
    """
    worker_resources = (
        {"GPU": stage.resource_request.gpu_count}
        if stage.resource_request.gpu_count
        else {"CPU": stage.resource_request.cpu_count}
    )
    scaling_config = ray.train.ScalingConfig(
        num_workers=stage.worker_count, use_gpu="GPU" in worker_resources, resources_per_worker=worker_resources
    )
    return partial(_run_epochs, pickle.dumps(stage), scaling_config)


def _run_epochs(
    pickled_stage: bytes, scaling_config: ray.train.ScalingConfig, record: TrialRecord
) -> Generator[list[EpochResult]]:
    os.environ.update(RAY_TRAIN_VARIABLES)
    relay: Any = ray.remote(num_cpus=0)(Relay).remote()
    run_directory, _, trial_name = record.folder.rpartition("/")
    ray_trainer = ray_compat.get_trainer_class()(
        lambda: _start_worker(pickled_stage, record, relay),
        backend_config=ManualProcessGroupConfig(),
        scaling_config=scaling_config,
        run_config=ray.train.RunConfig(
            name=trial_name,
            storage_path=run_directory,
            failure_config=ray.train.FailureConfig(max_failures=MAX_RESTARTS),
        ),
    )
    fit_errors = []

    def fit() -> None:
        try:
            with ray_compat.shorten_trainer_shutdown():
                ray_trainer.fit()
        except Exception as error:
            fit_errors.append(error)
        finally:
            relay.close.remote()

    fit_thread = threading.Thread(target=fit, daemon=True)
    fit_thread.start()
    try:
        completed_epoch_count = 0
        while reports := ray.get(relay.request_epoch.remote(completed_epoch_count + 1)):
            completed_epoch_count = reports[-1]["number"]
            yield [EpochResult(**report) for report in reports]
        if worker_error := ray.get(relay.get_error.remote()):
            raise worker_error
        raise fit_errors[0] if fit_errors else RuntimeError("the workers ended too early")
    finally:
        relay.close.remote()
        fit_thread.join()
        ray.kill(relay)


def _start_worker(pickled_stage: bytes, record: TrialRecord, relay: Any) -> None:
    # Ray Train stops the peers of a failed worker only by restarting all workers.
    if ray.get(relay.get_error.remote()):
        return
    from ran_dist.executors.ray import ddp_worker

    ddp_worker.run_worker(pickle.loads(pickled_stage), record, relay)


class SharedGPUBackend(Backend):
    """A backend that only makes the GPUs of all workers on a node visible to each of them."""

    share_cuda_visible_devices = True


@dataclass
class ManualProcessGroupConfig(BackendConfig):
    """Lets the workers create torch's process group, because Ray's default one listens on every network interface."""

    @property
    def backend_cls(self) -> type[Backend]:
        """The backend that Ray Train instantiates."""
        return SharedGPUBackend
