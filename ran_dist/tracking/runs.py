"""Manages one MLflow run per sweep, and a child run for each of its trials."""

import contextlib
import json
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import TracebackType
from urllib.parse import urlencode

from mlflow.entities import Metric, Param, Run, RunTag
from mlflow.exceptions import MlflowException

from ran_dist import leases
from ran_dist.tracking import store

# What a failing store or artifact location raises.
STORE_ERRORS = (OSError, MlflowException)
FORMAT_VERSION = 1
MAX_COMPARED_RUNS = 30


def log_artifact(run_id: str, name: str, data: bytes) -> None:
    """Store `data` as the artifact `name` of the run `run_id`, replacing any artifact of that name."""
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, name)
        path.write_bytes(data)
        store.create_client().log_artifact(run_id, str(path))


def search_runs(experiment_id: str, query: str) -> list[Run]:
    """Return all runs in `experiment_id` that match the MLflow filter `query`, the latest first."""
    client = store.create_client()
    page = client.search_runs([experiment_id], query)
    matching_runs = list(page)
    while page.token:
        page = client.search_runs([experiment_id], query, page_token=page.token)
        matching_runs += page
    return matching_runs


def find_unfinished_sweeps(experiment_name: str, resume_key: str) -> list[str]:
    """Return the run IDs of the sweeps with `resume_key` whose status is not FINISHED, the latest first."""
    query = f"tags.`ran_dist.key` = '{resume_key}' and attributes.status != 'FINISHED'"
    return [run.info.run_id for run in search_runs(store.get_or_create_experiment(experiment_name), query)]


def terminate_abandoned_runs() -> None:
    """Terminate the runs of commands that were killed before they could do so, and delete their leases."""
    for lease_name, is_running in leases.get_lease_states().items():
        if not is_running:
            _terminate_sweep(lease_name)
            leases.remove_lease(lease_name)


def _terminate_sweep(run_id: str) -> None:
    """Mark the sweep `run_id` and its children as KILLED if they are RUNNING. Ignore an ID that is not in the store."""
    client = store.create_client()
    try:
        parent = client.get_run(run_id)
    except MlflowException as error:
        if error.error_code in ("RESOURCE_DOES_NOT_EXIST", "INVALID_PARAMETER_VALUE"):
            return
        raise
    children = search_runs(parent.info.experiment_id, f"tags.mlflow.parentRunId = '{parent.info.run_id}'")
    for run in [*children, parent]:
        if run.info.status == "RUNNING" and run.info.lifecycle_stage == "active":
            client.set_terminated(run.info.run_id, "KILLED")


class SweepRun:
    """Logs to a sweep's run and its child runs. As a context manager, it terminates all of them on exit.

    A later command finds the run by `resume_key`, and passes its ID as `resumed_run_id` to continue it.
    """

    def __init__(
        self,
        experiment_name: str,
        title: str,
        resume_key: str,
        tags: Mapping[str, object],
        resumed_run_id: str | None = None,
    ) -> None:
        self.client = store.create_client()
        self._experiment_id = store.get_or_create_experiment(experiment_name)
        self._open_run_ids: set[str] = set()
        if resumed_run_id:
            _terminate_sweep(resumed_run_id)
            self.reopen_run(resumed_run_id)
            self.log_batch(resumed_run_id, tags=tags)
        self.id = resumed_run_id or self._create_run(title, {"ran_dist.key": resume_key, **tags})

    def __enter__(self) -> SweepRun:
        return self

    def __exit__(self, error_type: type[BaseException] | None, error: object, traceback: TracebackType | None) -> None:
        if error_type is None:
            self._end_all_runs("FINISHED")
            return
        # The store itself may have caused `error`, which a second failure must not replace.
        with contextlib.suppress(MlflowException):
            self._end_all_runs("FAILED" if issubclass(error_type, Exception) else "KILLED")

    def reopen_run(self, run_id: str) -> None:
        """Set the status of the terminated run `run_id` back to RUNNING."""
        self.client.update_run(run_id, "RUNNING")
        self._open_run_ids.add(run_id)

    def start_child_run(self, title: str) -> str:
        """Create a child run named `title`, and return its ID."""
        return self._create_run(title, {"mlflow.parentRunId": self.id})

    def log_batch(
        self,
        run_id: str,
        *,
        params: Mapping[str, object] = {},
        metrics: Mapping[str, float] = {},
        tags: Mapping[str, object] = {},
        step: int = 0,
    ) -> None:
        """Log `params`, `tags` and the `metrics` of `step` to the run `run_id` in one request."""
        timestamp_ms = int(time.time() * 1000)
        self.client.log_batch(
            run_id,
            [Metric(key, value, timestamp_ms, step) for key, value in metrics.items()],
            [Param(key, str(value)) for key, value in params.items()],
            [RunTag(key, str(value)) for key, value in tags.items()],
        )

    def link_comparison(self, run_ids: Sequence[str]) -> None:
        """Set the sweep's description to a link that compares the first `MAX_COMPARED_RUNS` of `run_ids` in the UI."""
        compared_ids = run_ids[:MAX_COMPARED_RUNS]
        query = urlencode({"runs": json.dumps(compared_ids), "experiments": json.dumps([self._experiment_id])})
        link = f"#/compare-runs?{query}&{store.TRAINING_VIEW_QUERY}"
        self.log_batch(self.id, tags={"mlflow.note.content": f"[Compare the best {len(compared_ids)} trials]({link})"})

    def end_run(self, run_id: str, status: str) -> None:
        """Terminate the run `run_id` with the MLflow `status`."""
        self.client.set_terminated(run_id, status)
        self._open_run_ids.discard(run_id)

    def _end_all_runs(self, sweep_status: str) -> None:
        for run_id in self._open_run_ids - {self.id}:
            self.end_run(run_id, "KILLED")
        self.end_run(self.id, sweep_status)

    def _create_run(self, title: str, tags: Mapping[str, object]) -> str:
        all_tags = {"ran_dist.format": FORMAT_VERSION, **tags}
        string_tags = {key: str(value) for key, value in all_tags.items()}
        run_id: str = self.client.create_run(self._experiment_id, tags=string_tags, run_name=title).info.run_id
        self._open_run_ids.add(run_id)
        return run_id
