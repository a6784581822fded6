"""A server that loses MLflow and a replica while its queue is full."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from ran_dist import processes
from tests import helpers, videos
from tests.serving.guarded_server import (
    LIMITS,
    create_zip,
    get_metric,
    post_file,
    run_guarded_server,
)


@pytest.fixture
def server(ray_cluster, tmp_path):
    with run_guarded_server(tmp_path) as guarded_server:
        yield guarded_server


@contextlib.contextmanager
def suspend_decoders(replica):
    decoders = [decoder for decoder in videos.find_decoder_processes() if decoder.parent() == replica]
    for decoder in decoders:
        decoder.suspend()
    try:
        yield
    finally:
        for decoder in decoders:
            decoder.resume()


def test_without_mlflow_a_full_queue_rejects_requests_replicas_scale_up_and_a_killed_one_loses_no_model(server):
    server_url = server.url
    processes.kill_processes(processes.get_process_tree([server.mlflow_process]))
    (first_replica,) = helpers.find_replicas(psutil.Process())
    clip = create_zip([helpers.create_image()] * 50)
    with ThreadPoolExecutor(LIMITS["queue"]) as pool:
        # Each decode thread starts a decoder process, and waits for it once it is suspended.
        warm_up_responses = pool.map(lambda _: post_file(server_url, clip, "clips"), range(LIMITS["queue"]))
        assert all(response.ok for response in warm_up_responses)
        with suspend_decoders(first_replica):
            queued = [pool.submit(post_file, server_url, clip, "clips") for _ in range(LIMITS["queue"])]
            helpers.wait_until(lambda: get_metric(server_url, "requests_in_progress", model="clips") == LIMITS["queue"])
            rejected = post_file(server_url, clip, "clips")
            assert (rejected.status_code, rejected.headers["Retry-After"]) == (503, "1")
            assert post_file(server_url).status_code == 200
            helpers.wait_until(lambda: len(helpers.find_replicas(psutil.Process())) == 2)
        assert all(request.result().ok for request in queued)
    helpers.wait_until(lambda: get_metric(server_url, "replicas", model="poses", version="1") == 2)
    helpers.wait_until(
        lambda: not get_metric(server_url, "requests_in_progress") and not get_metric(server_url, "registry_up")
    )

    first_replica.kill()

    helpers.wait_until(lambda: all(post_file(server_url).ok for _ in range(10)))
    assert post_file(server_url).json()["version"] == 1
