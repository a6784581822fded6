"""The limits of an upload, on a real HTTP server without Ray."""

import contextlib
import http.client
import threading
import time

import pytest
import requests
import uvicorn
from fastapi import FastAPI, Request

from ran_dist import processes
from ran_dist.serving import uploads
from tests import helpers

JSON_HEADERS = {"Content-Type": "application/json"}


@contextlib.contextmanager
def serve_reader(reader):
    """Yield the port of a server that responds with the size of each upload."""
    application = FastAPI()

    @application.post("/")
    async def count_bytes(request: Request):
        async with reader.read(request) as upload:
            return len(upload.file.read())

    server = uvicorn.Server(uvicorn.Config(application, port=processes.get_free_port(0), log_level="error"))
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        helpers.wait_until(lambda: server.started)
        yield server.config.port
    finally:
        server.should_exit = True
        thread.join()


def test_a_steady_upload_may_take_longer_than_the_timeout():
    def generate_chunks():
        for _ in range(6):
            yield bytes(uploads.MIN_BYTES_PER_SECOND)
            time.sleep(0.4)

    with serve_reader(uploads.UploadReader(1, 1, timeout_seconds=2)) as port:
        response = requests.post(f"http://127.0.0.1:{port}", generate_chunks(), headers=JSON_HEADERS)
    assert response.json() == 6 * uploads.MIN_BYTES_PER_SECOND


@pytest.mark.parametrize(("byte_count", "expected_status"), [(1000, 200), (9000, 503)])
def test_uploads_are_limited_by_their_total_buffered_bytes(byte_count, expected_status):
    reader = uploads.UploadReader(max_megabytes=0.01, max_total_megabytes=0.015, timeout_seconds=60)
    with serve_reader(reader) as port:
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as incomplete_upload:
            incomplete_upload.request("POST", "/", bytes(9000), JSON_HEADERS | {"Content-Length": 10_000})
            helpers.wait_until(lambda: reader.buffered_bytes == 9000)
            assert (
                requests.post(f"http://127.0.0.1:{port}", bytes(byte_count), headers=JSON_HEADERS).status_code
                == expected_status
            )
        helpers.wait_until(lambda: reader.buffered_bytes == 0)
