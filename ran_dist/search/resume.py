"""Opens a sweep's MLflow run: the one that the same command left unfinished, or else a new one."""

import contextlib
import json
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import NamedTuple

from ran_dist import leases, storage
from ran_dist.config import Settings
from ran_dist.datasets.manifest import Manifest, compute_digest
from ran_dist.errors import StorageError, get_last_line
from ran_dist.progress import log_progress
from ran_dist.search.budget import TimeBudget
from ran_dist.search.state_store import StateStore
from ran_dist.storage_errors import describe_storage_error
from ran_dist.tracking import runs
from ran_dist.trials.stage import get_run_directory


class OpenSweep(NamedTuple):
    """A sweep's run and state, and its time budget, which includes the time that earlier commands used."""

    run: runs.SweepRun
    state_store: StateStore
    time_budget: TimeBudget


def compute_resume_key(command: str, settings: Settings, folds: Sequence[Manifest], weight_ids: Sequence[str]) -> str:
    """Hash the command, settings, initial weights and samples. The samples' location does not affect the key."""
    defaults = asdict(Settings())
    overrides = {name: value for name, value in asdict(settings).items() if value != defaults[name]}
    overrides.pop("executor", None)  # Either executor resumes a sweep that the other began.
    fold_digests = [_hash_fold(fold) for fold in folds]
    key_parts = [command, overrides, fold_digests, folds[0].preprocessor_arguments, weight_ids]
    return compute_digest(json.dumps(key_parts, sort_keys=True).encode())


def _hash_fold(fold: Manifest) -> str:
    columns = map(fold.get_column, ("id", "digest", "label", "split", "group"))
    return compute_digest(repr([fold.compute_fingerprint(), *columns]).encode())


@contextlib.contextmanager
def open_sweep(
    command: str, name: str, resume_key: str, tags: Mapping[str, object], time_budget: TimeBudget
) -> Iterator[OpenSweep]:
    """Resume the unfinished run with `resume_key`, or start one. Its state is deleted only if the block succeeds."""
    with contextlib.ExitStack() as lease_stack:
        with leases.get_host_lock("runs"):
            runs.terminate_abandoned_runs()
            resumed_run_id = next(filter(_can_resume, runs.find_unfinished_sweeps(name, resume_key)), None)
            title = f"{command} {time.strftime('%Y-%m-%d %H:%M:%S')}"
            run = runs.SweepRun(name, title, resume_key, tags, resumed_run_id)
            with contextlib.ExitStack() as cleanup_on_error:
                cleanup_on_error.push(run)
                state_store = StateStore(get_run_directory(run.id))
                previous_seconds = state_store.load("seconds", float) or 0
                time_budget = replace(time_budget, start_time=time_budget.start_time - previous_seconds)
                lease_stack.enter_context(
                    leases.hold_lease(run.id, lambda: state_store.save("seconds", time_budget.elapsed_seconds))
                )
                cleanup_on_error.pop_all()
        if resumed_run_id:
            log_progress(
                f"Resuming the sweep that stopped after {previous_seconds:.0f} s. "
                "To restart it instead: ran-dist clean --interrupted"
            )
        try:
            with run:
                yield OpenSweep(run, state_store, time_budget)
        except runs.STORE_ERRORS as error:
            cause = error if isinstance(error, StorageError) else describe_storage_error(error) or get_last_line(error)
            raise StorageError(f"{cause}\nRun the same command again to resume the sweep.") from error
    storage.remove(state_store.directory)


def _can_resume(run_id: str) -> bool:
    return bool(StateStore(get_run_directory(run_id)).stored_values) and not leases.is_held(
        run_id, wait_for_renewal=True
    )
