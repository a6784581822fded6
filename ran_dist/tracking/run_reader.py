"""Reads a finished sweep from MLflow."""

import tempfile
from pathlib import Path
from typing import NamedTuple

from mlflow.entities import Run as MlflowRun

from ran_dist.tracking import runs, store


class RunSummary(NamedTuple):
    """Holds the parameters, latest metrics and tags of one MLflow run."""

    id: str
    title: str
    params: dict[str, str]
    metrics: dict[str, float]
    tags: dict[str, str]


class RunReader:
    """Reads the sweep with the given `run_id`, and its trials in the order of their titles."""

    def __init__(self, run_id: str) -> None:
        self.client = store.create_client()
        parent = self.client.get_run(run_id)
        children = runs.search_runs(parent.info.experiment_id, f"tags.mlflow.parentRunId = '{parent.info.run_id}'")
        self.sweep = _convert_run(parent)
        self.trials = sorted(map(_convert_run, children), key=lambda run: run.title)

    def get_metric_history(self, run: RunSummary, metric: str) -> dict[int, float]:
        """Return the values of `metric` in `run`, keyed and sorted by epoch."""
        points = self.client.get_metric_history(run.id, metric)
        return dict(sorted((point.step, point.value) for point in points))

    def read_artifact(self, name: str) -> bytes | None:
        """Return the content of the sweep's artifact `name`, or None if it does not exist."""
        artifact_paths = [artifact.path for artifact in self.client.list_artifacts(self.sweep.id)]
        if name not in artifact_paths:
            return None
        with tempfile.TemporaryDirectory() as directory:
            return Path(self.client.download_artifacts(self.sweep.id, name, directory)).read_bytes()


def _convert_run(run: MlflowRun) -> RunSummary:
    return RunSummary(run.info.run_id, run.info.run_name, run.data.params, run.data.metrics, run.data.tags)
