"""A server with a token and low limits, which polls a real MLflow server."""

import contextlib
import io
import os
import sys
import zipfile
from typing import NamedTuple

import numpy as np
import psutil
import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families

import ran_dist
from ran_dist import processes
from tests import helpers

TOKEN = "a secret of 16 characters"
AUTH_HEADERS = {"Authorization": f"Bearer {TOKEN}"}
LIMITS = {"queue": 8, "max_mb": 0.2, "max_video_mb": 1, "max_megapixels": 0.1, "max_frames": 50, "max_unpacked_mb": 0.5}
UPLOAD_TIMEOUT_SECONDS = 3
SKELETON = helpers.encode_npy(np.random.default_rng(0).normal(size=(12, 2, 20, 3)))


def create_skeleton_bundle(*classes):
    return helpers.build_untrained_bundle("lstm", "skeletons", classes)


class GuardedServer(NamedTuple):
    url: str
    mlflow_process: psutil.Process


@contextlib.contextmanager
def run_guarded_server(directory):
    """Serve the models ``poses`` and ``clips`` from a new MLflow store in `directory`."""
    port = processes.get_free_port(0)
    command = [sys.executable, "-m", "mlflow", "server", "--port", str(port), "--workers", "1"]
    env = os.environ | {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false"}
    with (
        helpers.run_in_background(command, directory / "log", cwd=directory, env=env) as mlflow_process,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("MLFLOW_TRACKING_URI", f"http://127.0.0.1:{port}")
        patch.setenv("RAN_DIST_TOKEN", TOKEN)
        bundles = {"poses": create_skeleton_bundle("a", "b"), "clips": helpers.build_untrained_bundle("cnn", "video")}
        helpers.wait_until(lambda: helpers.get_listening_addresses(processes.get_process_tree([mlflow_process])))
        for name, bundle in bundles.items():
            ran_dist.promote(name, helpers.register_model(name, bundle))
        with ran_dist.serve(port=0, replicas=2, upload_timeout=UPLOAD_TIMEOUT_SECONDS, **LIMITS) as url:
            yield GuardedServer(url, mlflow_process)


def post_file(server_url, data=SKELETON, model="poses"):
    return requests.post(
        f"{server_url}/v1/models/{model}/predict", files={"file": data}, headers=AUTH_HEADERS, timeout=120
    )


def get_metric(server_url, name, **labels):
    families = text_string_to_metric_families(requests.get(f"{server_url}/metrics", headers=AUTH_HEADERS).text)
    samples = (sample for family in families for sample in family.samples if sample.name == f"ran_dist_{name}")
    return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())


def create_zip(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for index, data in enumerate(files):
            archive.writestr(f"{index}.png", data)
    return buffer.getvalue()
