"""Detects whether torch can use this machine's NVIDIA GPUs, and if not, why."""

import functools
import os
import re
import shutil
import subprocess
import warnings
from pathlib import Path

import torch

from ran_dist.progress import log_progress

# The oldest NVIDIA driver for each major version of CUDA.
MIN_DRIVER_VERSIONS = {11: 450, 12: 525, 13: 580}
NVIDIA_SMI_TIMEOUT_SECONDS = 20
OTHER_BUILD_HINT = "a build of torch for this GPU and driver from https://pytorch.org/get-started/locally/"


def count_usable_gpus() -> int:
    """Return the number of GPUs that torch can use. If the machine has only unusable ones, print why, once."""
    if problem := find_gpu_problem():
        _print_once(f"Running on the CPU. {problem}")
        return 0
    return torch.cuda.device_count() if _is_cuda_available() else 0


def describe_missing_gpu() -> str | None:
    """Return why torch has no usable GPU on a machine that should have one, or None if it has one."""
    if problem := find_gpu_problem():
        return problem
    return None if _is_cuda_available() else f"torch finds no NVIDIA GPU or driver. {_describe_requirement()}"


def find_gpu_problem() -> str | None:
    """Return why torch cannot use a GPU of this machine. Return None if it can, or if no GPU is visible."""
    if _is_cuda_available():
        return describe_unsupported_architecture(torch.cuda.get_device_capability(), torch.cuda.get_arch_list())
    if os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1"):
        return None
    gpu = _query_gpu()
    return gpu and f"torch cannot use {gpu}. {_describe_requirement()}"


def describe_unsupported_architecture(capability: tuple[int, int], architectures: list[str]) -> str | None:
    """Return a message if a GPU's compute `capability` is older than all `architectures` that torch is built for."""
    matches = (re.match(r"(?:sm|compute)_(\d+)", name) for name in architectures)
    supported = [int(match[1]) for match in matches if match]
    major, minor = capability
    if not supported or 10 * major + minor >= min(supported):
        return None
    return (
        f"The GPU has compute capability {major}.{minor}, and torch {torch.__version__} needs "
        f"{min(supported) / 10:.1f} or later. Install {OTHER_BUILD_HINT}."
    )


def _is_cuda_available() -> bool:
    with warnings.catch_warnings(action="ignore"):  # torch's warning names no driver version that would work.
        return torch.cuda.is_available()


def _query_gpu() -> str | None:
    """Return the name and the driver of the first GPU, or None if the machine has none."""
    program = shutil.which("nvidia-smi")
    if not program:
        return None
    command = [program, "--query-gpu=name,driver_version", "--format=csv,noheader"]
    try:
        result = subprocess.run(command, capture_output=True, text=True, timeout=NVIDIA_SMI_TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        return "the GPU, whose driver does not respond"
    first_line = result.stdout.strip().partition("\n")[0]
    if result.returncode == 0 and first_line:
        name, _, driver_version = first_line.rpartition(", ")
        return f"the {name} with driver {driver_version}"
    # nvidia-smi also fails on machines that have the driver's tools and no GPU.
    return f"the GPU (nvidia-smi: {first_line})" if any(Path("/proc/driver/nvidia/gpus").glob("*")) else None


def _describe_requirement() -> str:
    if torch.version.cuda is None:
        return f"torch {torch.__version__} is built without CUDA. Install {OTHER_BUILD_HINT}."
    min_version = MIN_DRIVER_VERSIONS.get(int(torch.version.cuda.partition(".")[0]))
    driver = f"NVIDIA driver {min_version} or later" if min_version else "an NVIDIA driver that supports it"
    return (
        f"torch {torch.__version__} is built for CUDA {torch.version.cuda}, which needs {driver}. "
        f"Install that driver, or {OTHER_BUILD_HINT}."
    )


@functools.cache
def _print_once(message: str) -> None:
    log_progress(message)
