"""The location of ran-dist's state, and the environment variables that disable telemetry and tune performance."""

import gc
import os
import time
from collections.abc import Mapping
from pathlib import Path

import platformdirs

from ran_dist.storage_errors import explain_storage_errors

TELEMETRY_VARIABLES = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # With statistics off, a Ray head still reports that they are off. An empty URL prevents that.
    "RAY_USAGE_STATS_REPORT_URL": "",
    "MLFLOW_DISABLE_TELEMETRY": "true",
    "MLFLOW_MODEL_CATALOG_URI": "",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "ORT_DISABLE_TELEMETRY": "1",
}
# For compute processes. Huge pages save torch a page fault per 4 KB of every newly allocated activation, and
# OpenMP threads that sleep instead of spinning leave their cores to the decoders.
PERFORMANCE_VARIABLES = {"THP_MEM_ALLOC_ENABLE": "1", "OMP_WAIT_POLICY": "PASSIVE"}
# By default, Ray Serve passes each request between threads and wakes ten times a second, on the models' cores.
PERFORMANCE_VARIABLES |= {
    "RAY_SERVE_RUN_USER_CODE_IN_SEPARATE_THREAD": "0",
    "RAY_SERVE_METRICS_EXPORT_INTERVAL_MS": "1000",
    "RAY_SERVE_CONTROL_LOOP_INTERVAL_S": "0.3",
}
# Marks a process that ran-dist started, as opposed to a user's program that imports it.
OWN_PROCESS_VARIABLE = "RAN_DIST_OWN_PROCESS"
# If it is 1, a process that Ray assigns a GPU may compute on the CPU.
LOGICAL_GPUS_VARIABLE = "RAN_DIST_LOGICAL_GPUS"


def get_worker_variables() -> dict[str, str]:
    """Return the environment variables for a process that ran-dist starts. The user's performance variables win."""
    performance_variables = {name: os.environ.get(name, default) for name, default in PERFORMANCE_VARIABLES.items()}
    variables = TELEMETRY_VARIABLES | performance_variables | {OWN_PROCESS_VARIABLE: "1"}
    if LOGICAL_GPUS_VARIABLE in os.environ:
        variables[LOGICAL_GPUS_VARIABLE] = os.environ[LOGICAL_GPUS_VARIABLE]
    return variables


def raise_gc_threshold() -> None:
    """Raise the garbage collector's threshold.

    With the default threshold, collection takes a quarter of the import time of torch, timm and Ray.
    """
    gc.set_threshold(20_000)


def get_home() -> str:
    """Return the directory or ``s3://`` location that holds the models, the caches and the checkpoints."""
    location = os.environ.get("RAN_DIST_HOME") or platformdirs.user_data_dir("ran-dist")
    location = location.removeprefix("file://")
    return location.rstrip("/") if "://" in location else Path(location).expanduser().absolute().as_posix()


def get_local_path(location: str) -> Path:
    """Return `location` as a path if it is local, and otherwise the path of its cache on this machine."""
    scheme, separator, remote_path = location.partition("://")
    return platformdirs.user_cache_path("ran-dist") / scheme / remote_path if separator else Path(location)


@explain_storage_errors()
def create_log_path() -> Path:
    """Return the path of a new log file for the libraries' output, and create its directory."""
    log_directory = get_local_path(get_home()) / "logs"
    log_directory.mkdir(parents=True, exist_ok=True)
    return log_directory / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.log"


def disable_telemetry() -> None:
    """Disable the libraries' telemetry. They read the variables on import, so call this before importing them."""
    os.environ.update(TELEMETRY_VARIABLES)


@explain_storage_errors()
def prepare_private_ray_variables(
    inherited_variables: Mapping[str, str], ray_home: Path, token_file: Path
) -> dict[str, str]:
    """Return the variables to add for a private Ray cluster: loopback only, token authentication, no telemetry.

    A Ray head queries the cloud metadata services unless ``~/ray_bootstrap_config.yaml`` exists, and has no option
    to disable that. So this creates the file in `ray_home`, which becomes the head's HOME.
    """
    ray_home.mkdir(parents=True, exist_ok=True)
    (ray_home / "ray_bootstrap_config.yaml").touch()
    variables = TELEMETRY_VARIABLES | {
        "HOME": str(ray_home),
        # Despite its name, this is what keeps Ray on 127.0.0.1 on every system.
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        # By default, Ray kills a worker after one idle second, and then needs two to start one for the next block.
        "RAY_idle_worker_killing_time_threshold_ms": "60000",
    }
    if not {"RAY_AUTH_TOKEN", "RAY_AUTH_TOKEN_PATH"} & inherited_variables.keys():
        variables["RAY_AUTH_TOKEN_PATH"] = str(token_file)
    return variables
