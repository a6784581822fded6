"""A process that serves requests. It loads every model, and swaps versions as the registry watcher directs."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable
from typing import Any

import torch
from ray import serve

from ran_dist.config import Serving
from ran_dist.errors import UserError, get_last_line
from ran_dist.executors.ray import capacity, ray_compat
from ran_dist.inference.bundle import Bundle
from ran_dist.inference.predictor import Predictor
from ran_dist.media.limits import Limits
from ran_dist.serving import routes
from ran_dist.serving.messages import ReplicaReport, RequestRecord, ServedVersion
from ran_dist.serving.request_batcher import RequestBatcher

REPORT_INTERVAL_SECONDS = 1
SCRAPE_TIMEOUT_SECONDS = 10
# A version that failed to load is retried after this long, since the cause may have been a temporary lack of memory.
LOAD_RETRY_SECONDS = 60


class Replica:
    """The ingress deployment, which keeps one request batcher per model and reports to the `watcher` handle."""

    async def __init__(  # type: ignore[misc]
        self, watcher: Any, settings: Serving, token_digest: bytes | None, thread_count: int, *, use_gpu: bool
    ) -> None:
        ray_compat.bind_replica_grpc_to_node_address()
        if use_gpu:
            capacity.require_usable_gpu()
        torch.set_num_threads(thread_count)
        self.watcher = watcher
        self.settings = settings
        self.token_digest = token_digest
        self.use_gpu = use_gpu
        self.batchers: dict[str, RequestBatcher] = {}
        self.candidate_versions: dict[str, list[ServedVersion]] = {}
        self.failure_times: dict[ServedVersion, float] = {}
        self.unreported_failures: list[tuple[ServedVersion, str]] = []
        self.unreported_requests: list[RequestRecord] = []
        await self._send_report()
        await self._load_candidates()
        await self._send_report()
        if not self.batchers:
            load_errors = await watcher.get_load_errors.remote()
            message = " ".join(f"Cannot load {version}: {cause}" for version, cause in load_errors.items())
            raise UserError(message or "No model.")
        self.background_tasks = [
            asyncio.create_task(self._run_periodically(action)) for action in (self._send_report, self._load_candidates)
        ]

    def __serve_build_asgi_app__(self) -> Any:
        return routes.create_app(self.batchers, self.token_digest, self.unreported_requests.append, self._fetch_metrics)

    async def _fetch_metrics(self) -> bytes:
        async with asyncio.timeout(SCRAPE_TIMEOUT_SECONDS):
            await self._send_report()
            return bytes(await self.watcher.render_metrics.remote())

    async def _run_periodically(self, action: Callable[[], Awaitable[None]]) -> None:
        while True:
            await asyncio.sleep(REPORT_INTERVAL_SECONDS)
            with contextlib.suppress(Exception):  # Ray Serve restarts a dead watcher. Until then nothing changes.
                await action()

    async def _send_report(self) -> None:
        active_request_counts = {batcher.version: batcher.active_request_count for batcher in self.batchers.values()}
        report = ReplicaReport(
            serve.get_replica_context().replica_tag,
            active_request_counts,
            self.unreported_failures.copy(),
            self.unreported_requests.copy(),
        )
        self.unreported_failures.clear()
        self.unreported_requests.clear()
        self.candidate_versions = await self.watcher.sync_replica.remote(report)

    async def _load_candidates(self) -> None:
        for name, versions in self.candidate_versions.items():
            await self._load_first_working_version(name, versions)

    async def _load_first_working_version(self, name: str, versions: list[ServedVersion]) -> None:
        for version in versions:
            if name in self.batchers and self.batchers[name].version == version:
                return
            retry_time = self.failure_times.get(version, -LOAD_RETRY_SECONDS) + LOAD_RETRY_SECONDS
            if time.monotonic() > retry_time:
                files = await self.watcher.get_model_files.remote(version)
                try:  # Requests in progress finish on the old batcher.
                    self.batchers[name] = await asyncio.to_thread(self._create_batcher, version, files)
                    return
                except Exception as error:
                    self.failure_times[version] = time.monotonic()
                    self.unreported_failures.append((version, get_last_line(error)))

    def _create_batcher(self, version: ServedVersion, files: dict[str, bytes]) -> RequestBatcher:
        settings = self.settings
        limits = Limits(
            megapixels=settings.max_megapixels, frames=settings.max_frames, unpacked_megabytes=settings.max_unpacked_mb
        )
        predictor = Predictor(Bundle.from_files(files), version.name, version.number, gpu=self.use_gpu, limits=limits)
        return RequestBatcher(version, predictor, settings)
