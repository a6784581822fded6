"""Implements ``clean``, which reports the disk usage of the home directory and deletes what can be regenerated."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from ran_dist import environment, leases, storage
from ran_dist.search import state_store

# Only directories that ran-dist creates are deleted, whatever else the home directory contains.
CACHE_CATEGORIES = {
    r"cache/v\d+/features": "features",
    r"cache/v\d+/(weights|encoders)": "backbone weights",
    r"cache/archives": "unpacked archives",
    r"cache/generated": "generated data",
}
PERSISTENT_CATEGORIES = {
    r"artifacts|mlflow\.db(?:\.\w+\.backup)?": "models and runs",
    r"reports": "reports",
    r"logs": "logs",
}
RUN_PATTERN = r"runs/((?:scoring-)?[0-9a-f]{32})"

KEEP_IN_USE = "a command is running"
KEEP_RESUMABLE = "the same command resumes them, or add --interrupted"
KEEP_ALWAYS = "always"


class _FileGroup(NamedTuple):
    directory: str
    category: str
    keep_reason: str | None
    """None if `directory` can be deleted."""


def clean_home(*, dry_run: bool, interrupted: bool) -> dict[str, Any]:
    """Delete unused caches and checkpoints, and return the bytes per category. `interrupted` adds resumable sweeps."""
    home = environment.get_home()
    roots = dict.fromkeys([home, environment.get_local_path(home).as_posix()])
    # List the files before reading the leases, so that every listed run already has its lease.
    file_sizes_by_root = {root: storage.get_file_sizes(root) for root in roots}
    lease_states = leases.get_lease_states()
    running = {name for name, is_held in lease_states.items() if is_held}
    total_sizes = defaultdict[tuple[str, str | None], int](int)
    deletable_directories = set[str]()
    for root, file_sizes in file_sizes_by_root.items():
        resumable = _find_resumable_runs(file_sizes)
        for file, size in file_sizes.items():
            if group := _classify_file(file, running, resumable, delete_interrupted=interrupted):
                category = group.category if root == home else f"{group.category} on this machine"
                total_sizes[category, group.keep_reason] += size
                if not group.keep_reason:
                    deletable_directories.add(f"{root}/{group.directory}")
    if not dry_run:
        if running != lease_states.keys():
            from ran_dist.tracking import runs  # MLflow takes seconds to import.

            runs.terminate_abandoned_runs()
        for directory in deletable_directories:
            storage.remove(directory)
    largest_first = sorted(total_sizes.items(), key=lambda item: -item[1])
    rows = [{"part": category, "bytes": size, "kept": keep_reason} for (category, keep_reason), size in largest_first]
    freed_bytes = sum(size for (_, keep_reason), size in total_sizes.items() if not keep_reason)
    return {"home": home, "parts": rows, "freed": freed_bytes, "dry_run": dry_run}


def _find_resumable_runs(files: Iterable[str]) -> set[str]:
    matches = (re.match(f"{RUN_PATTERN}/{state_store.DIRECTORY_NAME}/", file) for file in files)
    return {match[1] for match in matches if match}


def _classify_file(file: str, running: set[str], resumable: set[str], *, delete_interrupted: bool) -> _FileGroup | None:
    """Return the group that `file` belongs to, or None if ran-dist did not create it."""
    if match := re.match(f"{RUN_PATTERN}(?=/)", file):
        directory = match[0]
        run_id = match[1]
        if run_id in running:
            return _FileGroup(directory, "checkpoints of running sweeps", KEEP_IN_USE)
        if run_id in resumable:
            keep_reason = None if delete_interrupted else KEEP_RESUMABLE
            return _FileGroup(directory, "checkpoints of interrupted sweeps", keep_reason)
        return _FileGroup(directory, "checkpoints of finished sweeps", None)
    cache_keep_reason = KEEP_IN_USE if running else None
    for categories, keep_reason in ((CACHE_CATEGORIES, cache_keep_reason), (PERSISTENT_CATEGORIES, KEEP_ALWAYS)):
        for pattern, category in categories.items():
            if match := re.match(f"({pattern})(?=/|$)", file):
                return _FileGroup(match[0], category, keep_reason)
    return None
