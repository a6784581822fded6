"""Reads a request's file and fields. Nothing in a request is ever interpreted as a path or a URL."""

import asyncio
import contextlib
import io
import time
from collections.abc import AsyncIterator, Iterator, Mapping
from typing import IO, Any, NamedTuple

from fastapi import HTTPException, Request
from starlette.datastructures import UploadFile
from starlette.requests import ClientDisconnect
from starlette.types import Message

from ran_dist.config import parse_box, parse_time
from ran_dist.serving.messages import RETRY_AFTER_SECONDS

# An upload's deadline is extended by one second for this many received bytes.
MIN_BYTES_PER_SECOND = 100_000
FIELD_DESCRIPTIONS = {
    "box": "The region to classify: left,top,right,bottom in pixels.",
    "start": "The start of the interval to use: seconds of a video, or a skeleton's frame index, from 0.",
    "end": "The end of the interval to use, exclusive.",
}
_FORM_PROPERTIES = {
    "file": {"type": "string", "format": "binary", "description": "An image, a skeleton, a video or a zip."},
    **{name: {"type": "string", "default": "", "description": text} for name, text in FIELD_DESCRIPTIONS.items()},
}
OPENAPI_EXTRA = {
    "requestBody": {
        "required": True,
        "description": "A form; or a skeleton as JSON, with start and end in the query.",
        "content": {
            "multipart/form-data": {"schema": {"type": "object", "required": ["file"], "properties": _FORM_PROPERTIES}},
            "application/json": {"schema": {"type": "array", "items": {}}},
        },
    }
}


class Upload(NamedTuple):
    """A request's file, its name, and the parsed form fields."""

    file: IO[bytes]
    name: str | None
    box: list[float] | None
    start: float | None
    end: float | None


class UploadReader:
    """Reads one model's uploads, within limits on the size and the duration of each, and on their total size."""

    def __init__(self, max_megabytes: float, max_total_megabytes: float, timeout_seconds: float) -> None:
        self.max_megabytes = max_megabytes
        self.max_total_megabytes = max_total_megabytes
        self.timeout_seconds = timeout_seconds
        self.buffered_bytes = 0

    @contextlib.asynccontextmanager
    async def read(self, request: Request) -> AsyncIterator[Upload]:
        """Yield the upload of `request`. A large file is in a temporary file until the block ends."""
        with self._enforce_limits(request) as limited_request:
            async with _parse_upload(limited_request) as upload:
                yield upload

    @contextlib.contextmanager
    def _enforce_limits(self, request: Request) -> Iterator[Request]:
        """Yield a copy of `request` that enforces the limits. Its bytes count as buffered until the block ends."""
        self._require_size(int(request.headers.get("content-length", 0)))
        start_time = time.monotonic()
        received_bytes = 0

        async def receive() -> Message:
            nonlocal received_bytes
            deadline = start_time + self.timeout_seconds + received_bytes / MIN_BYTES_PER_SECOND
            message = await self._receive_before(request, deadline)
            chunk_bytes = len(message.get("body", b""))
            received_bytes += chunk_bytes
            self.buffered_bytes += chunk_bytes
            self._require_size(received_bytes)
            if self.buffered_bytes > self.max_total_megabytes * 1e6:
                detail = f"This model holds {self.max_total_megabytes:g} MB of uploads already. Try again."
                raise HTTPException(503, detail, {"Retry-After": str(RETRY_AFTER_SECONDS)})
            return message

        try:
            yield Request(request.scope, receive)
        finally:
            self.buffered_bytes -= received_bytes

    def _require_size(self, byte_count: int) -> None:
        if byte_count > self.max_megabytes * 1e6:
            raise HTTPException(413, f"The request is larger than this model's limit of {self.max_megabytes:g} MB.")

    async def _receive_before(self, request: Request, deadline: float) -> Message:
        try:
            async with asyncio.timeout(min(deadline - time.monotonic(), self.timeout_seconds)):
                return await request.receive()
        except TimeoutError:
            detail = (
                f"The upload is too slow. It may take {self.timeout_seconds:g} s, plus 1 s for each "
                f"{MIN_BYTES_PER_SECOND // 1000} kB sent, and may pause for {self.timeout_seconds:g} s."
            )
            raise HTTPException(408, detail, {"Connection": "close"}) from None


@contextlib.asynccontextmanager
async def _parse_upload(request: Request) -> AsyncIterator[Upload]:
    query = request.query_params
    try:
        if request.headers.get("content-type", "").lower().startswith("application/json"):
            yield _create_upload(io.BytesIO(await request.body()), None, query)
            return
        async with request.form(max_files=1, max_fields=100) as form:
            file = form.get("file")
            if not isinstance(file, UploadFile):
                raise HTTPException(
                    422, "Send the file in the form field named file, or a skeleton as application/json."
                )
            form_fields = {name: value for name, value in form.items() if value}
            yield _create_upload(file.file, file.filename, {**query, **form_fields})
    except ClientDisconnect:
        raise HTTPException(400, "The client disconnected during the upload.") from None


def _create_upload(file: IO[bytes], name: str | None, fields: Mapping[str, Any]) -> Upload:
    box = parse_box(fields.get("box"))
    start = parse_time(fields.get("start"))
    end = parse_time(fields.get("end"))
    return Upload(file, name, box, start, end)
