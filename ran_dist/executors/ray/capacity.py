"""Finds the CPUs and GPUs of the connected cluster that a command can use."""

import os
import time

import ray

from ran_dist import environment
from ran_dist.config import Precision
from ran_dist.errors import UserError
from ran_dist.executors.ray import nodes
from ran_dist.executors.resources import Resources, require_capacity
from ran_dist.training import gpu_support
from ran_dist.training.hardware import Hardware

# The name of the server's deployment if each replica reserves a GPU.
GPU_DEPLOYMENT_NAME = "GpuReplica"


def detect_resources(
    precision: Precision, worker_count: int | None = None, sample_location: str | None = None
) -> Resources:
    """Detect the resources. Raise `UserError` unless `worker_count` workers fit and can read `sample_location`."""
    start_time = time.time()
    node_cpu_counts, gpu_count = nodes.wait_for_capacity(worker_count)
    startup_seconds = time.time() - start_time
    if gpu_count:
        gpu_count = _subtract_serving_gpus(gpu_count)
    require_capacity(worker_count or 1, sum(node_cpu_counts), gpu_count)
    nodes.require_shared_storage(sample_location)
    if len(nodes.list_alive_nodes()) == 1 and not gpu_count:
        return Resources(node_cpu_counts, gpu_count, Hardware.detect(precision, gpu=False))
    detection_task = ray.remote(num_cpus=0 if gpu_count else 0.01, num_gpus=0.01 if gpu_count else 0)(_detect_hardware)
    head_id = nodes.find_cpu_only_head()
    decoder_label_selector = {nodes.NODE_ID_LABEL: f"!{head_id}"} if head_id else {}
    try:
        hardware = ray.get(detection_task.remote(precision, gpu=gpu_count > 0))
    except UserError as error:  # Ray adds the worker's traceback to the message.
        raise UserError(str(getattr(error, "cause", error))) from None
    return Resources(node_cpu_counts, gpu_count, hardware, decoder_label_selector, startup_seconds)


def _subtract_serving_gpus(gpu_count: int) -> int:
    """Exclude the GPUs of a running server. It never releases them, so a request for them would block forever."""
    actors = ray.util.list_named_actors(all_namespaces=True)
    serving_gpu_count = sum(f"#{GPU_DEPLOYMENT_NAME}#" in actor["name"] for actor in actors)
    if serving_gpu_count >= gpu_count:
        raise UserError("The server holds every GPU of this cluster. Start it with --no-gpu, or with fewer --replicas.")
    return gpu_count - serving_gpu_count


def require_usable_gpu() -> None:
    """Raise `UserError` unless torch can use the GPU that Ray assigned to this process."""
    if os.environ.get(environment.LOGICAL_GPUS_VARIABLE) == "1":
        return
    if problem := gpu_support.describe_missing_gpu():
        raise UserError(
            f"A node of the Ray cluster offers a GPU that cannot be used. {problem} "
            f"If the cluster's GPUs are only logical resources, set {environment.LOGICAL_GPUS_VARIABLE}=1 to use the "
            "CPUs."
        )


def _detect_hardware(precision: Precision, *, gpu: bool) -> Hardware:
    if gpu:
        require_usable_gpu()
    return Hardware.detect(precision, gpu=gpu)
