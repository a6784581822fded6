import io
import json
import re
import select
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import psutil
import pytest
import requests
import urllib3
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import ran_dist
from ran_dist.datasets import synthetic_video
from tests import helpers, videos

HOST_HEADERS = ("localhost:8000", "[::1]", "models.example", "localhost.example")
CREATE_DATA_TRANSFER_JS = """([name, bytes]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
}"""


@pytest.fixture(scope="module")
def server_url(image_sweep, cross_validated_sweep, detector_sweep, video_sweep):
    with ran_dist.serve("colours/1", "folded", "detector", "filmed", port=0) as address:
        yield address


@pytest.fixture(scope="module")
def sample_files(colour_dataset, skeleton_dataset, fade_dataset):
    skeleton = skeleton_dataset / "joints/joints_s02_e01.txt"
    video = fade_dataset / "darkening/s1_lighting=dim.mp4"
    return {"colours": colour_dataset / "test/red/000.png", "folded": skeleton, "detector": skeleton, "filmed": video}


def post_file(server_url, data, name="photo.png", model="colours", route="predict", **fields):
    return requests.post(
        f"{server_url}/v1/models/{model}/{route}", files={"file": (name, data)}, data=fields, timeout=60
    )


def get_segment_bounds(prediction):
    return [(segment["label"], segment["start"], segment["end"]) for segment in prediction["segments"]]


def test_served_predictions_equal_local_ones_and_an_invalid_file_fails_only_its_request(server_url, colour_dataset):
    files = sorted((colour_dataset / "test").rglob("*.png"))
    bodies = [file.read_bytes() for file in files]
    bodies.insert(5, b"not an image")
    with ThreadPoolExecutor(8) as pool:
        responses = list(pool.map(partial(post_file, server_url), bodies))

    assert responses.pop(5).status_code == 422
    served = [response.json() for response in responses]
    for prediction, expected in zip(served, ran_dist.predict("colours/1", *files), strict=True):
        assert prediction.keys() == expected.keys() | {"version"}
        assert (prediction["label"], prediction["version"], prediction["file"]) == (expected["label"], 1, "photo.png")
        assert prediction["probabilities"] == pytest.approx(expected["probabilities"], abs=1e-4)
    is_correct = [prediction["label"] == file.parent.name for prediction, file in zip(served, files, strict=True)]
    assert sum(is_correct) / len(is_correct) == pytest.approx(
        ran_dist.evaluate("colours/1", colour_dataset)["accuracy"]
    )


def test_the_box_field_crops_the_image(server_url):
    (expected,) = ran_dist.predict("colours/1", helpers.create_image(), box=[0, 0, 8, 8])
    served = post_file(server_url, helpers.create_image(), box="0,0,8,8").json()
    assert served["probabilities"] == pytest.approx(expected["probabilities"], abs=1e-4)


@pytest.mark.parametrize("box", ["1,2,3", "a,b,c,d", "9,9,1,1", "100,100,200,200", "nan,0,5,5", "0,0,inf,5"])
def test_an_invalid_box_is_rejected(server_url, box):
    response = post_file(server_url, helpers.create_image(), box=box)
    assert response.status_code == 422 and "box" in response.json()["detail"]


def test_a_detector_returns_segments(server_url, skeleton_dataset):
    file = skeleton_dataset / "joints/joints_s02_e01.txt"
    served = post_file(server_url, file.read_bytes(), model="detector").json()
    (expected,) = ran_dist.predict("detector", file)
    assert get_segment_bounds(served) and get_segment_bounds(served) == get_segment_bounds(expected)
    assert len(served["attention"]["frames"]) == len(np.loadtxt(file))


def test_a_skeleton_may_be_a_file_or_the_body_and_a_mismatch_reports_both_joint_counts(server_url, skeleton_dataset):
    points = np.loadtxt(skeleton_dataset / "joints/joints_s02_e01.txt")[:, 1:].reshape(-1, 20, 3)
    as_file = post_file(server_url, json.dumps(points.tolist()), model="folded", start=30, end=70).json()
    query_url = f"{server_url}/v1/models/folded/predict?start=30&end=70"
    as_body = requests.post(query_url, json=points.tolist(), timeout=60).json()
    (expected,) = ran_dist.predict("folded", points, start=30, end=70)
    assert as_file["probabilities"] == as_body["probabilities"] == pytest.approx(expected["probabilities"], abs=1e-5)
    mismatch_response = post_file(server_url, helpers.encode_npy(points[:, :15]), model="folded")
    assert mismatch_response.status_code == 422
    assert re.search("15 joints.*20 joints", mismatch_response.json()["detail"])
    assert post_file(server_url, helpers.create_image(), start=3).status_code == 422


def test_a_video_prediction_equals_the_local_one_and_an_invalid_file_or_a_killed_decoder_fails_only_its_request(
    server_url, fade_dataset
):
    file = fade_dataset / "darkening/s1_lighting=dim.mp4"
    post_video = partial(post_file, server_url, model="filmed")
    clip = file.read_bytes()
    invalid_files = (clip[:-300], videos.create_corrupt_video(), helpers.create_image(), b"")
    assert {post_video(invalid_file).status_code for invalid_file in invalid_files} == {422}
    decoders = [
        decoder for decoder in videos.find_decoder_processes() if "ServeReplica" in " ".join(decoder.parent().cmdline())
    ]
    for decoder in decoders:
        decoder.suspend()
    with ThreadPoolExecutor(1) as pool:
        blocked_request = pool.submit(post_video, clip)
        assert post_file(server_url, helpers.create_image()).status_code == 200
        time.sleep(2)
        for decoder in decoders:
            decoder.kill()
    assert (blocked_request.result().status_code, "crashed" in blocked_request.result().text) == (422, True)
    served = post_video(clip, start=0.25).json()
    (expected,) = ran_dist.predict("filmed", file, start=0.25)
    assert served["probabilities"] == pytest.approx(expected["probabilities"], abs=1e-4)
    assert served["attention"]["times"] == expected["attention"]["times"]


def test_the_model_listing_and_the_health_check(server_url, image_sweep):
    description, *_ = requests.get(f"{server_url}/v1/models").json()["models"]
    assert description == requests.get(f"{server_url}/v1/models/colours").json()
    assert (description["version"], description["kind"], description["classes"]) == (
        1,
        "images",
        ["blue", "green", "red"],
    )
    assert description["scores"] == image_sweep.metrics
    assert requests.get(f"{server_url}/healthz").status_code == 200
    assert requests.get(f"{server_url}/v1/models/nobody").status_code == 404
    assert requests.post(f"{server_url}/v1/models/colours/predict").status_code == 422
    assert helpers.get_listening_addresses(psutil.Process().children(recursive=True)) == {"127.0.0.1"}


def test_with_no_token_only_a_local_host_header_is_accepted(server_url):
    statuses = [requests.get(f"{server_url}/v1/models", headers={"Host": name}).status_code for name in HOST_HEADERS]
    assert statuses == [200, 200, 403, 403]


def test_a_path_or_a_url_is_never_opened(server_url, colour_dataset, fade_dataset):
    image = colour_dataset / "test/red/000.png"
    video = fade_dataset / "darkening/s1_lighting=dim.mp4"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener_url = f"http://127.0.0.1:{listener.getsockname()[1]}/clip.ts"
        playlists = [
            f"ffconcat version 1.0\nfile '{video}'\n",
            f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{listener_url}\n#EXT-X-ENDLIST\n",
        ]
        for model, text in [
            ("colours", str(image)),
            *(("filmed", text) for text in (str(video), listener_url, *playlists)),
        ]:
            route = f"{server_url}/v1/models/{model}/predict"
            assert post_file(server_url, text, name=text.split()[0], model=model).status_code == 422
            assert requests.post(route, files={"file": (None, text)}).status_code == 422
            assert requests.post(route, json=text).status_code == 422
        assert not select.select([listener], [], [], 0)[0]


@given(
    model=st.sampled_from(["colours", "folded", "detector", "filmed"]),
    route=st.sampled_from(["predict", "explain"]),
    relative_offset=st.floats(0, 1),
    inserted_bytes=st.binary(max_size=8),
    removed_count=st.sampled_from([0, 8, 10**6]),
    fields=st.dictionaries(st.sampled_from(["box", "start", "end"]), st.text() | st.floats().map(str), max_size=1),
)
def test_a_corrupted_request_is_never_a_server_error(
    server_url, sample_files, model, route, relative_offset, inserted_bytes, removed_count, fields
):
    body, content_type = urllib3.encode_multipart_formdata(
        {**fields, "file": ("a", sample_files[model].read_bytes())}, "b"
    )
    offset = int(relative_offset * len(body))
    body = body[:offset] + inserted_bytes + body[offset + removed_count :]
    response = requests.post(f"{server_url}/v1/models/{model}/{route}", body, headers={"Content-Type": content_type})
    assert response.status_code in (200, 400, 422)


def test_in_a_browser_one_file_of_each_modality_is_dropped_and_the_docs_need_no_network(server_url, sample_files):
    requested_urls = []
    with helpers.open_browser_page() as page:
        page.on("request", lambda request: requested_urls.append(request.url))
        page.goto(server_url)
        page.get_by_text("Drop an image here").wait_for()
        for model in ("folded", "filmed", "colours"):
            name = f"<b>{sample_files[model].name}"
            data = sample_files[model].read_bytes()
            page.dispatch_event(
                "#drop", "drop", {"dataTransfer": page.evaluate_handle(CREATE_DATA_TRANSFER_JS, [name, list(data)])}
            )
            page.get_by_text(f"{name} · {model}, version 1").wait_for()
            assert page.inner_text("#label") == post_file(server_url, data, model=model).json()["label"]
            explanation_image = Image.open(
                io.BytesIO(post_file(server_url, data, model=model, route="explain").content)
            )
            assert page.evaluate("picture.decode().then(() => picture.naturalWidth)") == explanation_image.width
        page.set_input_files("#file", {"name": "a.png", "mimeType": "image/png", "buffer": b"no"})
        page.get_by_text("Cannot read the file").wait_for()
        page.get_by_role("link", name="API").click()
        page.get_by_text("/v1/models/{name}/explain").wait_for()
    assert all(
        requested_url.removeprefix("blob:").startswith((server_url, "data:")) for requested_url in requested_urls
    )


def test_a_port_in_use_raises_an_error_that_names_the_flag(server_url):
    with pytest.raises(ran_dist.UserError, match="--port"), ran_dist.serve(port=int(server_url.rpartition(":")[2])):
        pass


def test_a_3d_detector_trains_on_two_workers_while_the_server_is_up(server_url, tiny_backbone_settings, tmp_path):
    synthetic_video.write_thumos14(tmp_path, train_count=3, test_count=1, actions=("cheering", "bowing"))
    settings = tiny_backbone_settings | {
        "backbone": "test_resnet@32",
        "model": "sta-cnn",
        "fps": 4,
        "frames": 4,
        "epochs": 1,
    }

    result = ran_dist.train(tmp_path, "beside", workers=2, **settings)

    (trial,) = helpers.get_trial_runs(result)
    assert (trial.data.params["workers"], trial.info.status, result.frozen) == ("2", "FINISHED", False)
    assert ran_dist.evaluate("beside", tmp_path)["loss"] == pytest.approx(result.metrics["test_loss"], abs=1e-4)
    (prediction,) = ran_dist.predict("beside", tmp_path / "test")
    start, end = prediction["attention"]["window"]
    assert prediction["segments"] and all(
        start <= segment["start"] < segment["end"] <= end < 11 for segment in prediction["segments"]
    )
    assert post_file(server_url, helpers.create_image()).status_code == 200
