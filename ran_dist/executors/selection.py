"""Decides between the local and the Ray executor, and opens the chosen one. Ray is imported only if it is chosen."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator

from ran_dist.config import ExecutorName, Precision
from ran_dist.errors import UserError
from ran_dist.executors import resources
from ran_dist.executors.base import Executor
from ran_dist.executors.local import LocalExecutor
from ran_dist.training import gpu_support

# Ray sets this variable in the driver of every job.
RAY_JOB_VARIABLE = "RAY_JOB_CONFIG_JSON_ENV_VAR"


def has_cluster() -> bool:
    """Return whether this process is a Ray job, is connected to Ray, or has a cluster's address in RAY_ADDRESS."""
    is_connected = "ray" in sys.modules and sys.modules["ray"].is_initialized()
    return is_connected or RAY_JOB_VARIABLE in os.environ or os.environ.get("RAY_ADDRESS", "") not in ("", "local")


def validate_worker_count(worker_count: int | None, requested: ExecutorName = "auto") -> None:
    """Raise `UserError`, before Ray starts, if `worker_count` is below 1 or too large for this machine."""
    if worker_count is None:
        return
    if worker_count < 1:
        raise UserError(f"--workers is {worker_count}, but must be at least 1.")
    if requested == "local" and worker_count > 1:
        raise UserError(f"--workers is {worker_count}, but --executor local has one process. Use --executor ray.")
    if not has_cluster():
        resources.require_capacity(worker_count, resources.get_machine_cpu_count(), gpu_support.count_usable_gpus())


def should_use_ray(requested: ExecutorName, worker_count: int | None, *, repays_startup: bool) -> bool:
    """Resolve the value of ``--executor``. `repays_startup` says whether the work is large enough for Ray."""
    if requested != "auto":
        return requested == "ray"
    return repays_startup or (worker_count or 1) > 1 or has_cluster() or gpu_support.count_usable_gpus() > 1


@contextlib.contextmanager
def open_executor(
    precision: Precision,
    worker_count: int | None,
    sample_location: str,
    *,
    use_ray: bool,
    has_budget: bool = False,
    validate_multi_node: Callable[[], None] | None = None,
) -> Iterator[Executor]:
    """Yield an executor for `worker_count` workers, all of which can read the file at `sample_location`."""
    if not use_ray:
        # A sweep with a budget does not repeat exactly on any executor, so it need not match Ray's thread counts.
        yield LocalExecutor(precision, use_all_threads=has_budget)
        return
    from ran_dist.executors.ray import executor  # Ray takes seconds to import.

    with executor.open_ray_executor(precision, worker_count, sample_location, validate_multi_node) as ray_executor:
        yield ray_executor
