"""HTTP load generation. The clients use little CPU, because they share the cores with the server."""

import contextlib
import http.client
import itertools
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import psutil
import urllib3

from ran_dist import processes

STARTUP_TIMEOUT_SECONDS = 180


class Request(NamedTuple):
    """A POST request with an encoded body."""

    path: str
    body: bytes
    content_type: str


class Response(NamedTuple):
    """The response to a request, with its timing."""

    request: Request
    status: int
    """The HTTP status code, or 0 if the connection failed."""
    body: bytes
    start_time: float
    """The value of `time.monotonic` when the request was sent."""
    latency_seconds: float


class Performance(NamedTuple):
    """The result of a load test."""

    requests_per_second: float
    median_latency_ms: float


class Server(NamedTuple):
    """A running server process and its port."""

    port: int
    process: psutil.Process


def create_multipart_request(path: str, data: bytes, **fields: str) -> Request:
    """Return a multipart request to `path` that uploads `data` with the form `fields`."""
    return Request(path, *urllib3.encode_multipart_formdata({**fields, "file": ("file", data)}))


def send_requests(port: int, requests: Iterable[Request]) -> list[Response]:
    """Send `requests` from one client, each as soon as the previous response has arrived."""
    responses = []
    connection = http.client.HTTPConnection(processes.LOOPBACK, port, timeout=300)
    for request in requests:
        start_time = time.monotonic()
        try:
            connection.request("POST", request.path, request.body, {"Content-Type": request.content_type})
            http_response = connection.getresponse()
            status = http_response.status
            body = http_response.read()
        except (OSError, http.client.HTTPException):
            status = 0
            body = b""
            connection.close()
        responses.append(Response(request, status, body, start_time, time.monotonic() - start_time))
    return responses


def run_clients(
    port: int, requests: Sequence[Request], client_count: int, should_stop: Callable[[], bool]
) -> list[Response]:
    """Cycle through `requests` with `client_count` clients until `should_stop`. Return responses in sending order."""
    shared_requests = itertools.takewhile(lambda _: not should_stop(), itertools.cycle(requests))
    with ThreadPoolExecutor(client_count) as pool:
        responses_by_client = pool.map(send_requests, [port] * client_count, [shared_requests] * client_count)
        responses: list[Response] = list(itertools.chain(*responses_by_client))
    responses.sort(key=lambda response: response.start_time)
    return responses


def _create_deadline_check(timeout_seconds: float) -> Callable[[], bool]:
    """Return a predicate that becomes true after `timeout_seconds`."""
    deadline = time.monotonic() + timeout_seconds
    return lambda: time.monotonic() > deadline


def measure_performance(
    port: int, requests: Sequence[Request], client_count: int, duration_seconds: float
) -> Performance:
    """Measure throughput and latency with `client_count` clients for `duration_seconds`. Every request must succeed."""
    start_time = time.monotonic()
    responses = run_clients(port, requests, client_count, _create_deadline_check(duration_seconds))
    error_bodies = (response.body for response in responses if response.status != 200)
    assert {response.status for response in responses} == {200}, next(error_bodies)
    return Performance(
        requests_per_second=len(responses) / (time.monotonic() - start_time),
        median_latency_ms=1000 * statistics.median(response.latency_seconds for response in responses),
    )


@contextlib.contextmanager
def run_server(
    *arguments: object, readiness_route: str, readiness_port: int | None = None, **popen_options: object
) -> Iterator[Server]:
    """Run ``python -m ARGUMENTS --port N`` during the block, which starts when the readiness route returns 200."""
    port = processes.get_free_port(0)
    has_timed_out = _create_deadline_check(STARTUP_TIMEOUT_SECONDS)
    command_line = [sys.executable, "-m", *map(str, arguments), "--port", str(port)]
    process = psutil.Popen(command_line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **popen_options)
    try:
        while not _is_ready(f"http://{processes.LOOPBACK}:{readiness_port or port}{readiness_route}"):
            if process.poll() is not None or has_timed_out():
                sys.exit(f"The server did not start: {' '.join(command_line)}")
            time.sleep(0.2)
        yield Server(port, process)
    finally:
        process_tree = processes.get_process_tree([process])
        if process_tree:
            root_process = process_tree[0]
            root_process.terminate()
            psutil.wait_procs([root_process], timeout=15)
        processes.kill_processes(process_tree)


def _is_ready(url: str) -> bool:
    try:
        return urllib3.request("GET", url, retries=False).status == 200
    except urllib3.exceptions.HTTPError:
        return False
