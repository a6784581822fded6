"""Helpers that run ran-dist as a subprocess in a temporary home directory, and measure its time and memory."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import psutil


class Measurement(NamedTuple):
    """The output and the resource usage of a subprocess."""

    result: Any
    """The JSON value that it printed."""
    wall_seconds: float
    peak_gib: float
    """The peak proportional set size, summed over the process and its descendants."""


@contextlib.contextmanager
def create_temporary_home() -> Iterator[Path]:
    """Set RAN_DIST_HOME to an empty directory, so that every cache is cold. Model hub downloads are kept."""
    with tempfile.TemporaryDirectory() as directory:
        os.environ["RAN_DIST_HOME"] = directory
        yield Path(directory)


def run_command(*arguments: object) -> Measurement:
    """Run and measure ``ran-dist ARGUMENTS --json``."""
    return run_module("ran_dist", *arguments, "--json")


def run_module(module: str, *arguments: object) -> Measurement:
    """Run and measure ``python -m MODULE ARGUMENTS``, which must print JSON."""
    start_time = time.perf_counter()
    peak_bytes = 0
    with tempfile.TemporaryFile() as output:
        process = psutil.Popen([sys.executable, "-m", module, *map(str, arguments)], stdout=output)
        while True:
            with contextlib.suppress(psutil.TimeoutExpired):
                exit_code = process.wait(timeout=3)
                break
            with contextlib.suppress(psutil.NoSuchProcess):
                process_tree = [process, *process.children(recursive=True)]
                peak_bytes = max(peak_bytes, sum(member.memory_full_info().pss for member in process_tree))
        if exit_code:
            raise subprocess.CalledProcessError(exit_code, process.args)
        output.seek(0)
        return Measurement(json.load(output), time.perf_counter() - start_time, peak_bytes / 2**30)


def format_metrics(result: dict[str, Any], *prefixes: str) -> str:
    """Format as percentages the metrics of `result` whose names start with one of `prefixes`."""
    return ", ".join(f"{key} {value:.1%}" for key, value in result["metrics"].items() if key.startswith(prefixes))


def get_stanford40_directory() -> Path:
    """Return the Stanford-40 directory, which must be the only command-line argument."""
    if len(sys.argv) != 2:
        sys.exit("Pass the Stanford-40 directory.")
    return Path(sys.argv[1]).resolve()


def list_training_images(data: Path) -> list[Path]:
    """Return the sorted paths of the training images in the Stanford-40 directory `data`."""
    return [data / "JPEGImages" / name for name in sorted((data / "ImageSplits/train.txt").read_text().split())]


def create_class_directories(files: list[Path], root: Path) -> Path:
    """Symlink the Stanford-40 images `files` into class directories under `root`, and return `root`.

    There is no test split, because scoring one would only make a benchmark longer.
    """
    for file in files:
        directory = root / "train" / file.stem.rpartition("_")[0]
        directory.mkdir(parents=True, exist_ok=True)
        (directory / file.name).symlink_to(file)
    return root
