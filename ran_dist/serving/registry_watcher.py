"""The one process that polls the model registry. It caches the models' files, so a replica starts without MLflow."""

import asyncio
import collections
import logging
import os
from collections.abc import Sequence

from ran_dist.errors import UserError, get_last_line
from ran_dist.executors.ray import ray_compat
from ran_dist.serving.messages import ReplicaReport, ServedVersion
from ran_dist.serving.metrics import Metrics
from ran_dist.tracking import registry, store

POLL_INTERVAL_SECONDS = 2
MAX_PENDING_EVENTS = 100


class RegistryWatcher:
    """Tracks the versions of `models`, or of every champion if there are none, and aggregates the replicas' metrics."""

    async def __init__(self, models: Sequence[str], tracking_uri: str, registry_uri: str) -> None:  # type: ignore[misc]
        ray_compat.bind_replica_grpc_to_node_address()
        os.environ.update(MLFLOW_TRACKING_URI=tracking_uri, MLFLOW_REGISTRY_URI=registry_uri)
        self.models = models
        self.metrics = Metrics()
        self.target_versions: dict[str, ServedVersion] = {}
        self.loaded_versions: dict[str, ServedVersion] = {}
        """For each model name, the last version that a replica has loaded."""
        self.files_by_version: dict[ServedVersion, dict[str, bytes]] = {}
        self.load_errors: dict[ServedVersion, str] = {}
        self.is_registry_down = False
        self.pending_events = collections.deque[str](maxlen=MAX_PENDING_EVENTS)
        await self._refresh_models()
        self.polling_task = asyncio.create_task(self._poll_registry())

    async def sync_replica(self, report: ReplicaReport) -> dict[str, list[ServedVersion]]:
        """Record a replica's `report`, and return each model's versions, of which it serves the first that loads."""
        self.metrics.record_report(report)
        for version, cause in report.load_failures:
            self._record_load_failure(version, cause)
        for version in report.active_request_counts:
            is_new = version != self.loaded_versions.get(version.name)
            if is_new and version == self.target_versions.get(version.name):
                self._log_event(f"Serving {version}")
                self.load_errors.pop(version, None)
                self.loaded_versions[version.name] = version
            self.loaded_versions.setdefault(version.name, version)
        candidates = collections.defaultdict(list)
        for version in self._get_required_versions():
            if version in self.files_by_version:
                candidates[version.name].append(version)
        return dict(candidates)

    async def get_model_files(self, version: ServedVersion) -> dict[str, bytes]:
        """Return the content of each cached file of `version`, by file name."""
        return self.files_by_version[version]

    async def render_metrics(self) -> bytes:
        """Return the metrics of all replicas in Prometheus' text format."""
        self.metrics.registry_up.set(not self.is_registry_down)
        return self.metrics.render_text()

    async def get_load_errors(self) -> dict[ServedVersion, str]:
        """Return the last error message of each version that failed to load."""
        return self.load_errors

    async def drain_events(self) -> list[str]:
        """Remove and return the messages that were logged since the last call."""
        return [self.pending_events.popleft() for _ in range(len(self.pending_events))]

    async def _poll_registry(self) -> None:
        while True:
            await asyncio.sleep(POLL_INTERVAL_SECONDS)
            await self._refresh_models()

    async def _refresh_models(self) -> None:
        await self._update_target_versions()
        await self._update_file_cache()

    async def _update_target_versions(self) -> None:
        try:
            references = await asyncio.to_thread(self._query_registry)
        except Exception as error:  # Each kind of store raises its own exception types.
            if not self.is_registry_down:
                self._log_event(f"The registry is unreachable, so the served versions are kept. {str(error)[:200]}")
            self.is_registry_down = True
            return
        if self.is_registry_down:
            self._log_event("The registry is reachable again.")
        self.is_registry_down = False
        for reference in references:
            self.target_versions[reference.name] = ServedVersion(reference.name, reference.version, reference.source)

    async def _update_file_cache(self) -> None:
        for version in self._get_required_versions():
            if version not in self.files_by_version:
                reference = registry.ModelReference(version.source, version.name, version.number)
                try:
                    self.files_by_version[version] = await asyncio.to_thread(reference.download_files)
                except Exception as error:
                    self._record_load_failure(version, get_last_line(error))
        required_versions = self._get_required_versions()
        self.files_by_version = {
            version: self.files_by_version[version] for version in required_versions if version in self.files_by_version
        }

    def _query_registry(self) -> list[registry.ModelReference]:
        """Resolve the models. One whose alias was removed is omitted, and so keeps its current version."""
        if not self.models:
            return registry.list_champions()
        store.create_client()  # Raises if the store is down.
        references = []
        for model in self.models:
            try:
                references.append(registry.find_model(model))
            except UserError:
                continue
        return references

    def _get_required_versions(self) -> list[ServedVersion]:
        return list(dict.fromkeys([*self.target_versions.values(), *self.loaded_versions.values()]))

    def _record_load_failure(self, version: ServedVersion, cause: str) -> None:
        if version not in self.load_errors:
            self.metrics.record_load_failure(version)
            message = f"Cannot load {version}: {cause}"
            if fallback_version := self.loaded_versions.get(version.name):
                message += f"\nStill serving {fallback_version}"
            self._log_event(message)
        self.load_errors[version] = cause

    def _log_event(self, message: str) -> None:
        logging.getLogger("ray.serve").info(message)
        self.pending_events.append(message)
