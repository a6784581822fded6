"""Connects to the Ray cluster at ``RAY_ADDRESS``, or starts a private one on loopback."""

import contextlib
import os
import secrets
import signal
import site
import socket
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import ray

from ran_dist import environment, processes, signals
from ran_dist.errors import UserError
from ran_dist.executors import resources
from ran_dist.executors.ray import log_redirection, ray_compat
from ran_dist.patching import override_environment
from ran_dist.training import gpu_support

# The object store holds only the batches in flight. Ray's default, 30% of the memory, causes needless read-ahead.
OBJECT_STORE_MEMORY_FRACTION = 0.05
MIN_OBJECT_STORE_BYTES = 2**29
# Ray rejects 10 GB or more if /dev/shm is smaller, as Docker's is by default, and more than 2 GiB on macOS.
MAX_OBJECT_STORE_BYTES = 8 * 2**30
MAX_MACOS_OBJECT_STORE_BYTES = 2 * 2**30
CONNECT_TIMEOUT_SECONDS = 10


@contextlib.contextmanager
def connect() -> Iterator[None]:
    """Connect to a Ray cluster for the duration of the block. An existing connection is reused and left open."""
    environment.disable_telemetry()
    with log_redirection.redirect_logs():
        if ray.is_initialized():
            yield
        elif address := _get_address():
            try:
                with _preserve_sigterm_handler():
                    _join_cluster(address)
                yield
            finally:
                ray.shutdown()
        else:
            with _run_private_cluster():
                yield


def get_object_store_bytes(system_memory_bytes: int, platform: str) -> int:
    """Return the size of a private cluster's object store. `platform` is a value of `sys.platform`."""
    max_bytes = MAX_MACOS_OBJECT_STORE_BYTES if platform == "darwin" else MAX_OBJECT_STORE_BYTES
    return min(max(int(system_memory_bytes * OBJECT_STORE_MEMORY_FRACTION), MIN_OBJECT_STORE_BYTES), max_bytes)


def _get_address() -> str | None:
    address = os.environ.get("RAY_ADDRESS")
    return None if address == "local" else address


def _join_cluster(address: str) -> None:
    url = urlsplit(address if "://" in address else f"//{address}")
    remote_cluster_error = UserError(
        f"RAY_ADDRESS is {address}, which ran-dist cannot join from this machine. Run the command on the cluster: "
        "ray job submit --working-dir . -- python -m ran_dist tune ..."
    )
    # Users who submit jobs set RAY_ADDRESS to the dashboard's URL. It is accepted if that cluster is on this machine.
    is_local_dashboard = url.scheme == "http" and url.hostname in ("localhost", processes.LOOPBACK)
    if url.scheme and not is_local_dashboard:
        raise remote_cluster_error
    # Without the override, Ray rejects a variable that the job's runtime environment also sets.
    variables = {"RAY_ADDRESS": "auto" if url.scheme else address, "RAY_OVERRIDE_JOB_RUNTIME_ENV": "1"}
    try:
        if url.port:  # Ray would retry the connection for many minutes.
            socket.create_connection((url.hostname, url.port), timeout=CONNECT_TIMEOUT_SECONDS).close()
        with override_environment(variables):
            context = ray.init(runtime_env={"env_vars": environment.get_worker_variables()}, log_to_driver=False)
    except (OSError, ValueError, ray.exceptions.AuthenticationError) as error:
        if url.scheme and isinstance(error, ConnectionError) and not error.errno:
            raise remote_cluster_error from error
        raise UserError(
            f"Cannot join the Ray cluster at RAY_ADDRESS={address}: {str(error).splitlines()[0]}\n"
            "Start it, or unset RAY_ADDRESS to run on this machine."
        ) from error
    if url.scheme and not (context.dashboard_url or "").endswith(f":{url.port}"):
        raise remote_cluster_error


@contextlib.contextmanager
def _run_private_cluster() -> Iterator[None]:
    token_path = Path.home() / ".ray" / "auth_token"
    ray_directory = environment.get_local_path(environment.get_home()) / "ray"
    head_variables = environment.prepare_private_ray_variables(os.environ, ray_directory, token_path)
    if "RAY_AUTH_TOKEN_PATH" in head_variables and not token_path.exists():
        token_path.parent.mkdir(exist_ok=True)
        token_path.touch(mode=0o600)
        token_path.write_text(secrets.token_hex(32))
    # Workers keep the user's HOME, for cloud credentials. The head must still find packages installed there.
    worker_variables = environment.get_worker_variables() | {"HOME": str(Path.home())}
    head_variables["PYTHONUSERBASE"] = site.getuserbase()

    existing_children = set(psutil.Process().children())
    ray_processes = set()
    with ray_compat.keep_on_loopback():
        try:
            try:
                _start_head(head_variables, worker_variables)
            finally:
                ray_processes = set(psutil.Process().children()) - existing_children
            yield
        finally:
            process_tree = processes.get_process_tree(ray_processes)
            try:
                ray.shutdown()
            finally:
                processes.kill_processes(process_tree)


def _start_head(head_variables: Mapping[str, str], worker_variables: Mapping[str, str]) -> None:
    with (
        _preserve_sigterm_handler(),
        override_environment(head_variables),
        ray_compat.use_minimal_head(),
    ):
        ray.init(
            address="local",
            num_cpus=resources.get_machine_cpu_count(),
            # Ray would also count the GPUs that torch cannot use.
            num_gpus=gpu_support.count_usable_gpus(),
            # The dashboard starts a dozen processes. Ray Train needs it only to clean up after a killed trial, and
            # our trials stop cooperatively.
            include_dashboard=False,
            object_store_memory=get_object_store_bytes(ray_compat.get_system_memory_bytes(), sys.platform),
            runtime_env={"env_vars": worker_variables},
            log_to_driver=False,
        )


def _preserve_sigterm_handler() -> contextlib.AbstractContextManager[object]:
    """Keep the program's handler, which Ray would replace with one that prints a stack trace and aborts."""
    return signals.preserve_handlers([signal.SIGTERM])
