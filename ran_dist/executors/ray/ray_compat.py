"""Every use of Ray's private names. Ray has no public option for these, so it is pinned to one minor version."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import ray
from ray._common import utils as ray_utils
from ray._private import parameter, ray_constants, worker

from ran_dist.patching import replace_attribute

HEAD_RESOURCE = "node:__internal_head__"


def get_system_memory_bytes() -> int:
    """Return the memory of this machine, or its container's limit."""
    return int(ray_utils.get_system_memory())


def is_cluster_started_here() -> bool:
    """Return whether this process started the cluster that it is connected to."""
    return bool(worker.global_worker.node.is_head())


def keep_on_loopback() -> contextlib.AbstractContextManager[None]:
    """Keep Ray's node address on loopback. Ray reads the environment variable for it only on import."""
    return replace_attribute(ray_constants, "ENABLE_RAY_CLUSTER", value=False)


def use_minimal_head() -> contextlib.AbstractContextManager[None]:
    """Make `ray.init` skip the autoscaler and log forwarding, and leave the job agent's fixed port free.

    A head that the user starts later needs that port.
    """
    minimal_params = partial(
        parameter.RayParams, dashboard_agent_listen_port=0, no_monitor=True, include_log_monitor=False
    )
    return replace_attribute(parameter, "RayParams", minimal_params)


def redirect_node_output(write: Callable[[str], None]) -> contextlib.AbstractContextManager[None]:
    """Pass the nodes' warnings to `write`. Regardless of ``log_to_driver``, Ray prints them to stdout."""

    def write_lines(data: dict[str, Any], *_arguments: Any, **_keywords: Any) -> None:
        write("\n".join(data["lines"]))

    return replace_attribute(worker, "print_to_stdstream", write_lines)


def get_trainer_class() -> Any:
    """Return Ray Train's trainer without a framework backend."""
    from ray.train.v2.api import data_parallel_trainer

    return data_parallel_trainer.DataParallelTrainer


@contextlib.contextmanager
def shorten_trainer_shutdown() -> Iterator[None]:
    """Wait one second for Ray Train's placement group cleaner. Without a dashboard it blocks for 12 seconds."""
    from ray.train.v2.api import data_parallel_trainer

    cleaner = partial(data_parallel_trainer.PlacementGroupCleanerCallback, stop_timeout=1)
    with replace_attribute(data_parallel_trainer, "PlacementGroupCleanerCallback", cleaner):
        yield


def bind_replica_grpc_to_node_address() -> None:
    """Bind this Ray Serve replica's gRPC port to the node's address. It would listen on every interface."""
    from ray._common.network_utils import build_address
    from ray._common.tls_utils import add_port_to_grpc_server
    from ray.serve._private import replica

    def add_port(server: Any, _address: str) -> Any:
        return add_port_to_grpc_server(server, build_address(ray.util.get_node_ip_address(), 0))

    replica.add_port_to_grpc_server = add_port
