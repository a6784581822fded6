"""A long-running server with a token and low limits, which polls a real MLflow server."""

import contextlib
import http.client
import select
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest
import requests

import ran_dist
from tests import helpers, videos
from tests.serving.guarded_server import (
    AUTH_HEADERS,
    LIMITS,
    SKELETON,
    TOKEN,
    UPLOAD_TIMEOUT_SECONDS,
    create_skeleton_bundle,
    create_zip,
    get_metric,
    post_file,
    run_guarded_server,
)


@pytest.fixture(scope="module")
def server_url(ray_cluster, tmp_path_factory):
    with run_guarded_server(tmp_path_factory.mktemp("mlflow")) as server:
        yield server.url


@contextlib.contextmanager
def generate_load(server_url):
    """Send requests from two clients until the block ends, and yield the growing list of responses."""
    responses = []
    stop_event = threading.Event()

    def send_requests():
        while not stop_event.wait(0.05):
            responses.append(post_file(server_url))

    with ThreadPoolExecutor() as pool:
        clients = [pool.submit(send_requests) for _ in range(2)]
        try:
            yield responses
        finally:
            stop_event.set()
        for client in clients:
            client.result()


def start_incomplete_upload(server_url, model, content_length):
    """Start a request that declares `content_length` bytes, and send only the first line of its body."""
    connection = http.client.HTTPConnection(urlsplit(server_url).netloc, timeout=60)
    headers = AUTH_HEADERS | {"Content-Length": content_length, "Content-Type": "multipart/form-data; boundary=x"}
    connection.request("POST", f"/v1/models/{model}/predict", b"--x\r\n", headers)
    return contextlib.closing(connection)


def test_every_route_that_exposes_the_models_requires_the_token(server_url):
    for route in ("/v1/models", "/v1/models/poses", "/metrics"):
        assert requests.get(server_url + route).status_code == 401
        assert requests.get(server_url + route, headers={"Authorization": f"Bearer {TOKEN}x"}).status_code == 401
        assert requests.get(server_url + route, headers=AUTH_HEADERS | {"Host": "models.example"}).status_code == 200
    for route in ("predict", "explain"):
        assert requests.post(f"{server_url}/v1/models/poses/{route}", files={"file": SKELETON}).status_code == 401
    assert {requests.get(server_url + route).status_code for route in ("/", "/docs", "/healthz")} == {200}


@pytest.mark.parametrize(("token", "message"), [("", "Anyone who reaches"), ("short", "at least 16")])
def test_a_non_loopback_host_is_rejected_without_a_valid_token(token, message, monkeypatch):
    monkeypatch.setenv("RAN_DIST_TOKEN", token)
    with pytest.raises(ran_dist.UserError, match=message), ran_dist.serve(host="0.0.0.0"):
        pass


def test_an_oversized_request_is_rejected_by_its_content_length_or_while_it_streams(server_url):
    with start_incomplete_upload(server_url, "poses", 10**10) as connection:
        assert connection.getresponse().status == 413
    headers = AUTH_HEADERS | {"Content-Type": "application/json"}
    chunks = iter([b" " * 10**5] * 3)
    assert requests.post(f"{server_url}/v1/models/poses/predict", chunks, headers=headers).status_code == 413
    assert [post_file(server_url, bytes(size), "clips").status_code for size in (300_000, 1_100_000)] == [422, 413]


def test_the_error_for_a_file_over_a_limit_names_the_limit(server_url, tmp_path):
    long_video = Path(videos.write_numbered_video(tmp_path / "long.mp4", 40 * np.arange(60))).read_bytes()
    for model, data, limit in [
        ("poses", helpers.encode_npy(np.ones((51, 2, 20, 3))), "50 frames"),
        ("clips", long_video, "50 frames"),
        ("clips", create_zip([helpers.create_image()] * 51), "50 frames"),
        ("clips", create_zip([helpers.create_image(size=(400, 300))]), "0.1 megapixels"),
        ("clips", create_zip([bytes(10**6)]), "0.5 MB"),
    ]:
        response = post_file(server_url, data, model)
        assert response.status_code == 422 and limit in response.json()["detail"]
    assert post_file(server_url, create_zip([helpers.create_image()] * 50), "clips").status_code == 200


def test_promotion_and_rollback_lose_no_request_and_a_broken_version_changes_nothing(server_url):
    valid_bundle = create_skeleton_bundle("c", "d")
    with generate_load(server_url) as responses:
        for version in (helpers.register_model("poses", valid_bundle), 1):
            ran_dist.promote("poses", version)
            helpers.wait_until(lambda expected=version: responses and responses[-1].json()["version"] == expected)
        broken_version = helpers.register_model("poses", replace(valid_bundle, weights={}))
        ran_dist.promote("poses", broken_version)
        ran_dist.promote("newcomer", helpers.register_model("newcomer", valid_bundle))
        helpers.wait_until(
            lambda: get_metric(server_url, "load_failures_total", model="poses", version=str(broken_version))
        )
        helpers.wait_until(lambda: post_file(server_url, model="newcomer").ok)

    assert {response.status_code for response in responses} == {200}
    predictions = [response.json() for response in responses]
    versions_with_classes = {(prediction["version"], *prediction["probabilities"]) for prediction in predictions}
    assert versions_with_classes == {(1, "a", "b"), (2, "c", "d")}
    assert predictions[-1]["version"] == 1
    version_2_count = sum(prediction["version"] == 2 for prediction in predictions)
    for name in ("requests_total", "request_seconds_count", "predictions_total"):
        assert get_metric(server_url, name, model="poses", version="2") == version_2_count


def test_slow_uploads_hold_no_inference_slot_and_reach_their_deadline(server_url):
    with contextlib.ExitStack() as stack:
        connections = [
            stack.enter_context(start_incomplete_upload(server_url, "poses", 100_000))
            for _ in range(2 * LIMITS["queue"])
        ]
        assert [post_file(server_url).status_code for _ in range(5)] == [200] * 5
        slow_connection = connections[0]
        # No pause is as long as the timeout, so only the total deadline can end this upload.
        while not select.select([slow_connection.sock], [], [], UPLOAD_TIMEOUT_SECONDS / 10)[0]:
            slow_connection.send(b"x")
        assert {connection.getresponse().status for connection in connections} == {408}
