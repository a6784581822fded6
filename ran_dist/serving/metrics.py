"""Prometheus metrics, summed over the replicas."""

import time
from typing import Any, NamedTuple

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, disable_created_metrics, generate_latest

from ran_dist.serving.messages import ReplicaReport, ServedVersion

LATENCY_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300)
# A replica that has not reported for this long counts as terminated.
REPLICA_TIMEOUT_SECONDS = 5


class _ReplicaState(NamedTuple):
    report_time: float
    active_request_counts: dict[ServedVersion, int]


class Metrics:
    """The server's Prometheus collectors, which are updated from the replicas' reports."""

    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        self.replica_states: dict[str, _ReplicaState] = {}
        options: dict[str, Any] = {"namespace": "ran_dist", "registry": self.registry}
        model_labels = ["model", "version"]
        disable_created_metrics()
        self.requests = Counter("requests", "Requests", [*model_labels, "route", "status"], **options)
        self.latency = Histogram(
            "request_seconds", "Request latency", [*model_labels, "route"], buckets=LATENCY_BUCKETS, **options
        )
        self.predictions = Counter("predictions", "Predictions, by label", [*model_labels, "label"], **options)
        self.load_failures = Counter("load_failures", "Versions that could not be loaded", model_labels, **options)
        self.replicas = Gauge("replicas", "Replicas that serve the version", model_labels, **options)
        self.active_requests = Gauge("requests_in_progress", "Queued or running requests", model_labels, **options)
        self.registry_up = Gauge("registry_up", "Whether the last query of MLflow succeeded", **options)

    def record_report(self, report: ReplicaReport) -> None:
        """Count the requests in `report`, store its replica's state, and drop the replicas that have timed out."""
        now = time.monotonic()
        self.replica_states = {
            replica: state
            for replica, state in self.replica_states.items()
            if now - state.report_time < REPLICA_TIMEOUT_SECONDS
        }
        self.replica_states[report.replica] = _ReplicaState(now, report.active_request_counts)
        for version, route, status, seconds, label in report.request_records:
            model_labels = _get_label_values(version)
            self.requests.labels(*model_labels, route, status).inc()
            if status == 200:
                self.latency.labels(*model_labels, route).observe(seconds)
            if label is not None:
                self.predictions.labels(*model_labels, label).inc()

    def record_load_failure(self, version: ServedVersion) -> None:
        """Count `version` as one that could not be loaded."""
        self.load_failures.labels(*_get_label_values(version)).inc()

    def render_text(self) -> bytes:
        """Recompute the gauges from the replicas' states, and return all metrics in Prometheus' text format."""
        self.replicas.clear()
        self.active_requests.clear()
        for state in self.replica_states.values():
            for version, request_count in state.active_request_counts.items():
                self.replicas.labels(*_get_label_values(version)).inc()
                self.active_requests.labels(*_get_label_values(version)).inc(request_count)
        return generate_latest(self.registry)


def _get_label_values(version: ServedVersion) -> tuple[str, str]:
    return version.name, str(version.number or "")
