"""The actor that synchronizes a Tune trial with its DDP workers. It imports only the standard library."""

import asyncio
from typing import Any


class Relay:
    """Passes epoch requests from the trial to the workers, and epoch reports and errors back."""

    def __init__(self) -> None:
        self._requested_epoch = 1
        self._reports: list[dict[str, Any]] = []
        self._is_closed = False
        self._error: Exception | None = None
        self._state_changed = asyncio.Condition()

    async def request_epoch(self, epoch: int) -> list[dict[str, Any]]:
        """Request `epoch` for the trial. Return its report and any later ones, or none if the workers have exited."""
        async with self._state_changed:
            self._requested_epoch = epoch
            self._state_changed.notify_all()
            await self._state_changed.wait_for(lambda: len(self._reports) >= epoch or self._is_closed)
            return self._reports[epoch - 1 :]

    async def wait_for_request(self, epoch: int) -> bool:
        """Block a worker until `epoch` is requested. Return False if the relay is closed first."""
        async with self._state_changed:
            await self._state_changed.wait_for(lambda: self._requested_epoch >= epoch or self._is_closed)
            return self._requested_epoch >= epoch

    async def post_reports(self, reports: list[dict[str, Any]]) -> None:
        """Store the `reports` of consecutive epochs, replacing any stored ones from the first of them onward."""
        async with self._state_changed:
            first_index = reports[0]["number"] - 1
            self._reports[first_index:] = reports
            self._state_changed.notify_all()

    async def close(self, error: Exception | None = None) -> None:
        """Unblock all callers, and store `error` unless one is already stored."""
        async with self._state_changed:
            self._is_closed = True
            self._error = self._error or error
            self._state_changed.notify_all()

    async def get_error(self) -> Exception | None:
        """Return the first error that was passed to `close`."""
        return self._error
