"""Starts a worker node with two logical GPUs. `ray start --address` fails if Ray is restricted to loopback."""

import signal
import sys

from ray._private.node import Node
from ray._private.parameter import RayParams

if __name__ == "__main__":
    resources = {"num_cpus": 2, "num_gpus": 2, "object_store_memory": 200_000_000}
    ports = {"min_worker_port": 0, "max_worker_port": 0, "dashboard_agent_listen_port": 0}
    node = Node(RayParams(gcs_address=sys.argv[1], node_ip_address="127.0.0.1", **resources, **ports))
    print("started", flush=True)
    signal.pause()
