"""The nodes of the cluster: waits for GPU nodes, checks shared storage, and reports lost nodes."""

import os
import time
import uuid
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple

import ray
import yaml
from ray.util import placement_group, remove_placement_group

from ran_dist import environment, processes, storage
from ran_dist.errors import UserError, get_last_line
from ran_dist.executors.ray.ray_compat import HEAD_RESOURCE, is_cluster_started_here
from ran_dist.progress import log_progress

# A coordinating process runs on the head node, where the loss of a worker node does not affect it.
COORDINATOR_RESOURCES = {HEAD_RESOURCE: 0.001}
NODE_ID_LABEL = "ray.io/node-id"
POLL_INTERVAL_SECONDS = 1
REMINDER_INTERVAL_SECONDS = 120


class ComputeCapacity(NamedTuple):
    """The CPU count of each compute node, and the total GPU count."""

    node_cpu_counts: tuple[int, ...]
    gpu_count: int


def list_alive_nodes() -> list[dict[str, Any]]:
    """Return the entries of `ray.nodes` that are alive."""
    return [node for node in ray.nodes() if node["Alive"]]


def is_multi_node() -> bool:
    """Return whether the cluster has more than one node, now or after its GPU nodes have started."""
    return len(list_alive_nodes()) > 1 or _count_gpus() < _get_required_gpu_count(None)


def wait_for_capacity(worker_count: int | None = None, *, gpu: bool = True) -> ComputeCapacity:
    """Return the capacity of the compute nodes. If `gpu`, first wait for the GPUs of `worker_count` workers."""
    gpu_count = 0
    if gpu:
        _wait_for_gpus(_get_required_gpu_count(worker_count))
        gpu_count = _count_gpus()
    resource_name = "GPU" if gpu_count else "CPU"
    compute_nodes = [node for node in list_alive_nodes() if node["Resources"].get(resource_name, 0) >= 1]
    if not compute_nodes:
        raise UserError("The Ray cluster has no CPUs. Add a node, or start the head with --num-cpus.")
    node_cpu_counts = tuple(max(int(node["Resources"].get("CPU", 0)), 1) for node in compute_nodes)
    return ComputeCapacity(node_cpu_counts, gpu_count)


def find_cpu_only_head() -> str | None:
    """Return the id of the head node if it has no GPU and other nodes do."""
    head = next(node for node in list_alive_nodes() if HEAD_RESOURCE in node["Resources"])
    return head["NodeID"] if _count_gpus() and not head["Resources"].get("GPU") else None


def find_cpu_serving_nodes() -> list[dict[str, Any]]:
    """Return the nodes on which a CPU process keeps no GPU worker running, or none if any node is suitable."""
    if not (_count_gpus() or _get_launchable_gpu_count()):
        return []
    nodes = [node for node in list_alive_nodes() if node["Resources"].get("CPU", 0) >= 1]
    # The autoscaler never removes the head, even if it has GPUs.
    return [node for node in nodes if HEAD_RESOURCE in node["Resources"] or not node["Resources"].get("GPU")]


def _count_gpus() -> int:
    return int(sum(node["Resources"].get("GPU", 0) for node in list_alive_nodes()))


def _get_required_gpu_count(worker_count: int | None) -> int:
    """Return ``RAN_DIST_GPUS`` if it is set, and otherwise one GPU per worker, up to the limit of ``ray up``."""
    if is_cluster_started_here():  # Such a cluster cannot scale up.
        return 0
    if configured_count := os.environ.get("RAN_DIST_GPUS"):
        if not configured_count.isdecimal():
            raise UserError(f"RAN_DIST_GPUS is {configured_count!r}, but must be the number of GPUs to wait for.")
        return int(configured_count)
    max_gpu_count = _get_launchable_gpu_count()
    if max_gpu_count and (worker_count or 0) > max_gpu_count:
        raise UserError(
            f"--workers is {worker_count}, but the cluster scales to at most {max_gpu_count} GPUs. "
            "Raise its max_workers."
        )
    return min(worker_count or 1, max_gpu_count)


def _get_launchable_gpu_count() -> int:
    config_path = Path.home() / "ray_bootstrap_config.yaml"
    return get_max_gpu_count(yaml.safe_load(config_path.read_bytes()) or {}) if config_path.exists() else 0


def get_max_gpu_count(cluster_config: dict[str, Any]) -> int:
    """Return the maximum GPU count of a cluster that ``ray up`` launches from `cluster_config`."""
    max_workers = cluster_config.get("max_workers", 0)
    node_types = cluster_config.get("available_node_types", {})
    gpu_counts = {name: int(node_type.get("resources", {}).get("GPU", 0)) for name, node_type in node_types.items()}
    worker_gpu_counts = []
    for name, node_type in node_types.items():
        max_node_count = min(node_type.get("max_workers", max_workers), max_workers)
        worker_gpu_counts += [gpu_counts[name]] * max_node_count
    head_gpu_count = gpu_counts.get(cluster_config.get("head_node_type", ""), 0)
    return head_gpu_count + sum(sorted(worker_gpu_counts, reverse=True)[:max_workers])


def _wait_for_gpus(required_count: int) -> None:
    if _count_gpus() >= required_count:
        return
    # Unlike an autoscaler request, a placement group is removed when its driver exits, so it leaves no node running.
    gpu_demand = placement_group([{"GPU": 1}] * required_count)
    last_reminder_time = -float("inf")
    try:
        while (available_count := _count_gpus()) < required_count:
            if time.monotonic() - last_reminder_time > REMINDER_INTERVAL_SECONDS:
                last_reminder_time = time.monotonic()
                log_progress(
                    f"Waiting for nodes with GPUs: {available_count} of {required_count} are up. "
                    "`ray status` shows their state."
                )
            time.sleep(POLL_INTERVAL_SECONDS)
    finally:
        remove_placement_group(gpu_demand)


def require_shared_storage(sample_location: str | None) -> None:
    """Raise `UserError` unless every node can access the home directory and the data file `sample_location`."""
    nodes = list_alive_nodes()
    if len(nodes) == 1:
        return
    home = environment.get_home()
    probe_location = f"{home}/running/probes/{uuid.uuid4().hex}"
    storage.write(probe_location, b"")
    try:
        _require_access(nodes, probe_location, f"the home directory, {home}", "Set RAN_DIST_HOME to")
        data_location = sample_location or probe_location
        _require_access(nodes, data_location, f"the data, such as {sample_location}", "Put the data in")
    finally:
        storage.remove(probe_location)


def _require_access(nodes: list[dict[str, Any]], location: str, description: str, hint: str) -> None:
    probe = ray.remote(num_cpus=0)(_find_access_error)
    futures = [probe.options(label_selector={NODE_ID_LABEL: node["NodeID"]}).remote(location) for node in nodes]
    for node, error_detail in zip(nodes, _collect_probe_results(futures, nodes), strict=True):
        if error_detail is not None:
            raise UserError(
                f"The node {node['NodeManagerAddress']} cannot access {description}{error_detail}. {hint} an s3:// "
                "location that every node can access, or a file system that all nodes mount at the same path."
            )


def _find_access_error(location: str) -> str | None:
    """Return None if `location` exists, "" if it does not, and the parenthesised error if the check fails."""
    try:
        return None if storage.exists(location) else ""
    except OSError as error:
        return f" ({get_last_line(error)})"


def _collect_probe_results(futures: list[Any], nodes: list[dict[str, Any]]) -> list[str | None]:
    """Return the result of each node's task. A task on a lost node would block forever, so its result is None."""
    results = []
    for future, node in zip(futures, nodes, strict=True):
        while True:
            ready_futures, _ = ray.wait([future], timeout=POLL_INTERVAL_SECONDS)
            if ready_futures:
                results.append(ray.get(future))
                break
            if node["NodeID"] not in _get_node_ids(list_alive_nodes()):
                ray.cancel(future)
                results.append(None)
                break
    return results


def _get_node_ids(nodes: list[dict[str, Any]]) -> set[str]:
    return {node["NodeID"] for node in nodes}


def monitor_node_loss() -> AbstractContextManager[None]:
    """Log each node that is lost inside the block, because its work would otherwise wait silently for a new node."""
    previous_nodes = list_alive_nodes()

    def report_lost_nodes() -> None:
        nonlocal previous_nodes
        current_nodes = list_alive_nodes()
        current_ids = _get_node_ids(current_nodes)
        for node in previous_nodes:
            if node["NodeID"] not in current_ids:
                log_progress(
                    f"The node {node['NodeManagerAddress']} is gone. Its work resumes when resources are available. "
                    "If no node will replace it, interrupt this command and run it again."
                )
        previous_nodes = current_nodes

    return processes.run_periodically(report_lost_nodes, 5 * POLL_INTERVAL_SECONDS)
