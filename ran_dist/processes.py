"""Functions that start threads and subprocesses, kill only the processes that ran-dist started, and find ports."""

import contextlib
import functools
import os
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, Any

import psutil

from ran_dist.errors import UserError

LOOPBACK = "127.0.0.1"


@functools.cache
def get_cpu_count() -> int:
    """Return the CPUs that this process may use. Unlike `os.cpu_count`, it honours affinity and container limits."""
    import joblib  # ``--help`` does not need it.

    return int(joblib.cpu_count())


@contextlib.contextmanager
def run_periodically(action: Callable[[], object], interval_seconds: float) -> Iterator[None]:
    """Call `action` in a thread every `interval_seconds` for the duration of the block."""
    stop_event = threading.Event()

    def repeat_action() -> None:
        while not stop_event.wait(interval_seconds):
            action()

    thread = threading.Thread(target=repeat_action, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop_event.set()
        thread.join()


def start_python_module(module: str, *arguments: str, **popen_options: Any) -> subprocess.Popen[bytes]:
    """Run `module` in a subprocess with one OpenMP thread and the import path of this process."""
    import_paths = [*filter(None, sys.path), str(Path(__file__).parents[1])]
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(import_paths), "OMP_NUM_THREADS": "1"}
    return subprocess.Popen([sys.executable, "-P", "-m", module, *arguments], env=variables, **popen_options)


def detach_stdout() -> IO[bytes]:
    """Return a duplicate of stdout for a subprocess's replies, and redirect all other output to stderr."""
    reply_stream = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return reply_stream


def get_process_tree(roots: Iterable[psutil.Process]) -> list[psutil.Process]:
    """Return `roots` and all their descendants, omitting the roots that no longer exist."""
    process_tree = []
    for root in roots:
        with contextlib.suppress(psutil.NoSuchProcess):
            process_tree += [root, *root.children(recursive=True)]
    return process_tree


def kill_processes(processes: list[psutil.Process]) -> None:
    """Kill `processes`, and wait up to one second for them to exit."""
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(processes, timeout=1)


def find_network_interface(address: str) -> str | None:
    """Return the name of the interface that has this IP `address`, or None if this machine has none."""
    for name, entries in psutil.net_if_addrs().items():
        if any(entry.address == address for entry in entries):
            return name
    return None


def get_free_port(port: int, host: str = LOOPBACK) -> int:
    """Return `port` if it is free on `host`, or any free port if `port` is 0. Otherwise raise `UserError`."""
    address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=address_family) as probe:
            return int(probe.getsockname()[1])
    except (OSError, OverflowError) as error:
        raise UserError(f"Cannot listen on port {port} of {host} ({error}). Choose another with --port.") from error
