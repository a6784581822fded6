"""Tests with an S3 server that fails some requests. A failure is retried, and never counts as an unreadable file."""

import logging
import threading

import boto3
import pytest
from moto.server import create_backend_app
from werkzeug.serving import make_server

import ran_dist
from ran_dist import UserError, storage
from ran_dist.datasets import synthetic_video
from ran_dist.inference.predictor import Predictor
from tests import helpers, videos

pytestmark = pytest.mark.slow

BUCKET = "unreliable"
ERROR_CODES = {503: "SlowDown", 403: "AccessDenied", 408: "RequestTimeout"}


class UnreliableS3:
    """Responds with `status` to `failure_count` downloads of objects whose path contains `prefix`."""

    def __init__(self):
        self.application = create_backend_app("s3")
        self.inject_failures(prefix="", status=503, failure_count=0)

    def inject_failures(self, prefix, status, failure_count=float("inf")):
        self.prefix = prefix
        self.status = status
        self.failure_count = failure_count

    def __call__(self, environ, start_response):
        if environ["REQUEST_METHOD"] != "GET" or self.prefix not in environ["PATH_INFO"] or self.failure_count <= 0:
            return self.application(environ, start_response)
        self.failure_count -= 1
        start_response(f"{self.status} Error", [("Content-Type", "application/xml")])
        return [f"<Error><Code>{ERROR_CODES[self.status]}</Code><Message>Injected</Message></Error>".encode()]


@pytest.fixture(scope="module")
def s3_server(tmp_path_factory):
    data_directory = tmp_path_factory.mktemp("s3")
    helpers.write_colour_dataset(data_directory / "photos", {"": 3})
    for seed, label in enumerate(videos.FADE_LABELS * 2):
        synthetic_video.write_video(
            data_directory / f"clips/{label}/{seed}.mp4", videos.create_fade_frames(label, seed)
        )
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, UnreliableS3(), threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{server.port}")
        patch.setenv("AWS_ACCESS_KEY_ID", "test")
        patch.setenv("AWS_SECRET_ACCESS_KEY", "test")
        patch.setenv("AWS_DEFAULT_REGION", "us-east-1")
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        patch.setattr(storage, "RETRY_DELAYS_SECONDS", (0.01, 0.01), raising=False)
        client = boto3.Session().client("s3")
        client.create_bucket(Bucket=BUCKET)
        for file in data_directory.rglob("*.*"):
            client.put_object(Bucket=BUCKET, Key=file.relative_to(data_directory).as_posix(), Body=file.read_bytes())
        yield server.app
    server.shutdown()


@pytest.mark.parametrize("status", ERROR_CODES)
def test_a_failing_object_aborts_the_check(s3_server, status, monkeypatch):
    monkeypatch.setattr(storage, "RETRY_DELAYS_SECONDS", ())  # pyarrow's own retries take six seconds.
    s3_server.inject_failures("/red/001", status)
    with pytest.raises(UserError, match=f"Cannot read s3://{BUCKET}/photos/red/001.png"):
        ran_dist.check(f"s3://{BUCKET}/photos")


def test_a_failing_video_aborts_the_check(s3_server):
    s3_server.inject_failures("/darkening/0", 403)
    with pytest.raises(UserError, match="ACCESS_DENIED"):
        ran_dist.check(f"s3://{BUCKET}/clips")


@pytest.mark.parametrize(
    ("directory", "prefix", "sample_count"), [("photos", "/red/001", 9), ("clips", "/darkening/0", 4)]
)
def test_a_transient_failure_is_retried(s3_server, directory, prefix, sample_count):
    s3_server.inject_failures(prefix, 403, failure_count=2)
    result = ran_dist.check(f"s3://{BUCKET}/{directory}")
    assert (result["samples"], result["unreadable"], s3_server.failure_count) == (sample_count, [], 0)


def test_a_failing_object_aborts_the_prediction(s3_server):
    s3_server.inject_failures("/red/001", 403)
    with pytest.raises(UserError, match="ACCESS_DENIED"):
        Predictor(helpers.build_untrained_bundle("base", "images"), gpu=False).predict(f"s3://{BUCKET}/photos/red")
