"""Leases that record which commands are running on the home directory, on any machine.

On its own machine, a command holds a file lock that is released when its process exits. For other machines, it
periodically writes a timestamp to a lease file.
"""

import contextlib
import socket
import time
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from ran_dist import environment, processes, storage

RENEWAL_INTERVAL_SECONDS = 10
EXPIRY_SECONDS = 60


def get_host_lock(lock_name: str) -> FileLock:
    """Return the file lock `lock_name`, which one command on this machine can hold at a time."""
    return FileLock(
        environment.get_local_path(environment.get_home()) / "locks" / f"{lock_name}@{socket.gethostname()}"
    )


@contextlib.contextmanager
def hold_lease(name: str | None = None, on_renewal: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Hold a lease for the duration of the block. `name`, if given, is the name of a directory in ``runs/``."""
    name = name or f"command-{uuid.uuid4().hex}"

    def renew_lease() -> None:
        storage.write(_get_lease_location(name), str(time.time()).encode())
        on_renewal()

    def try_renew_lease() -> None:
        with contextlib.suppress(OSError):
            renew_lease()

    # If the home directory is not writable, this raises a clearer error than the lock does.
    storage.write(str(_get_lock_path(name)), b"")
    try:
        with get_host_lock(name):
            renew_lease()
            try:
                with processes.run_periodically(try_renew_lease, RENEWAL_INTERVAL_SECONDS):
                    yield
            finally:
                with contextlib.suppress(OSError):
                    on_renewal()
    finally:
        with contextlib.suppress(OSError):
            remove_lease(name)


def get_lease_states() -> dict[str, bool]:
    """Return, for the name of every lease, whether its command is still running."""
    names = (name for name in storage.list_files(f"{environment.get_home()}/running") if "/" not in name)
    return {name: is_held(name) for name in names}


def is_held(name: str, *, wait_for_renewal: bool = False) -> bool:
    """Return whether a running command holds the lease `name`.

    With `wait_for_renewal`, block until a lease from another machine is either renewed or expired.
    """
    if _get_lock_path(name).exists():
        try:
            with get_host_lock(name).acquire(blocking=False):
                return False
        except Timeout:
            return True
    initial_renewal_time = _read_renewal_time(name)
    while True:
        now = time.time()
        renewal_time = _read_renewal_time(name)
        if now - renewal_time >= EXPIRY_SECONDS:
            return False
        if renewal_time != initial_renewal_time or not wait_for_renewal:
            return True
        time.sleep(1)


def remove_lease(name: str) -> None:
    """Delete the lease file and the lock file of the lease `name`."""
    storage.remove(_get_lease_location(name))
    _get_lock_path(name).unlink(missing_ok=True)


def _read_renewal_time(name: str) -> float:
    try:
        return float(storage.read(_get_lease_location(name)))
    except FileNotFoundError:
        return 0


def _get_lease_location(name: str) -> str:
    return f"{environment.get_home()}/running/{name}"


def _get_lock_path(name: str) -> Path:
    return Path(get_host_lock(name).lock_file)
