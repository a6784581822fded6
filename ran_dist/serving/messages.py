"""The messages between the replicas and the registry watcher.

This module imports neither torch nor MLflow, since the watcher does not load the first, nor a replica the second.
"""

from typing import NamedTuple

# The Retry-After of every 503 response.
RETRY_AFTER_SECONDS = 1


class ServedVersion(NamedTuple):
    """Identifies one version of a model, and the location of its files."""

    name: str
    number: int | None
    source: str

    def __str__(self) -> str:
        return self.name if self.number is None else f"{self.name}, version {self.number}"


class RequestRecord(NamedTuple):
    """The metrics of one completed or rejected request."""

    version: ServedVersion
    route: str
    status: int
    seconds: float
    label: str | None


class ReplicaReport(NamedTuple):
    """A replica's state, and its load failures and requests since its last report."""

    replica: str
    active_request_counts: dict[ServedVersion, int]
    """The number of requests in progress for each loaded version."""
    load_failures: list[tuple[ServedVersion, str]]
    request_records: list[RequestRecord]
