"""Runs sweeps on synthetic data that are small enough for a laptop's CPU."""

import io
import json
import uuid
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
import urllib3

from ran_dist import environment, leases, storage
from ran_dist.cache.encoder_store import EncoderStore
from ran_dist.config import Settings
from ran_dist.datasets import synthetic_images, synthetic_skeletons, synthetic_video
from ran_dist.datasets.synthetic_figure import Subject
from ran_dist.executors.ray import cluster, nodes
from ran_dist.pipelines import PIPELINES
from ran_dist.progress import log_progress
from ran_dist.search.encoder_loader import EncoderLoader
from ran_dist.serving import server
from ran_dist.workflows import sweep

IMAGE_SETTINGS = Settings(backbone=("resnet18.a1_in1k@96",), trials=8, finalist_epochs=2)
SKELETON_SETTINGS = Settings(trials=4, pinned={"epochs": 6, "repeats": 4})
VIDEO_SETTINGS = Settings(backbone=IMAGE_SETTINGS.backbone, trials=4)


class DemoResult(NamedTuple):
    """The result of a demo's sweep, and the server's prediction for one new file."""

    result: sweep.Result
    prediction: dict[str, Any]


def _tune_on_synthetic_data(
    write_dataset: Callable[[Path], None], name: str, settings: Settings, start_time: float
) -> sweep.Result:
    """Write a data set to the cache, where reports find it, and tune on it. Works without pretrained weights."""
    if settings.backbone == IMAGE_SETTINGS.backbone and not settings.weights:
        encoder_loader = EncoderLoader(PIPELINES["images"], settings, EncoderStore.from_home_directory())
        if not all(map(encoder_loader.is_available, settings.backbone)):
            log_progress("The backbone is randomly initialized instead, so expect low scores.")
            settings = replace(settings, pretrained=False)
    with leases.hold_lease(), cluster.connect():
        node_cpus, gpu_count = nodes.wait_for_capacity(settings.workers)
        # Use two workers to demonstrate DDP, unless the machine has only one GPU or CPU.
        settings = replace(settings, workers=settings.workers or min(2, gpu_count or sum(node_cpus)))
        data_directory = f"{environment.get_home()}/cache/generated/{uuid.uuid4().hex}"
        with storage.write_atomically(data_directory) as path:
            path.mkdir()
            write_dataset(path)
        return sweep.run_sweep("tune", data_directory, name, settings, start_time, demo=True)


def _tune_and_serve(run_sweep: Callable[[], sweep.Result], file_name: str, content: bytes) -> DemoResult:
    """Run the sweep, serve its registered model, and request a prediction for `content`."""
    with cluster.connect():
        result = run_sweep()
        with server.run_server([f"{result.name}/{result.version}"], port=0) as url:
            route = f"{url}/v1/models/{result.name}/predict"
            log_progress(f"Sending {file_name}, of an unseen subject, to {route}")
            response = urllib3.request("POST", route, fields={"file": (file_name, content)}, timeout=60)
    if response.status != 200:
        raise RuntimeError(f"The server returned status {response.status}: {response.data!r}")
    return DemoResult(result, response.json())


def _tune_ppmi(settings: Settings, start_time: float) -> sweep.Result:
    return _tune_on_synthetic_data(
        lambda root: synthetic_images.write_ppmi(root, train_count=8, test_count=2), "ppmi-demo", settings, start_time
    )


def _tune_ntu(settings: Settings, start_time: float) -> sweep.Result:
    setup_count = 2 if settings.protocol == "xset" else 1
    names = synthetic_skeletons.generate_ntu_names(subject_count=10, action_count=6, setup_count=setup_count)
    return _tune_on_synthetic_data(
        lambda root: synthetic_skeletons.write_ntu(root, names), "ntu-demo", settings, start_time
    )


def _tune_ucf101(settings: Settings, start_time: float) -> sweep.Result:
    return _tune_on_synthetic_data(
        lambda root: synthetic_video.write_ucf101(root, group_count=8), "ucf101-demo", settings, start_time
    )


def tune_recipe(name: str, settings: Settings, start_time: float, *, keep_backbone: bool) -> sweep.Result:
    """Tune on synthetic data of the models' modality, with the demo's small backbone unless `keep_backbone`."""
    models = {*settings.model, *(cell["model"] for cell in settings.grid)}
    write_dataset: Callable[[Path], None] = partial(synthetic_video.write_class_directories, subject_count=8)
    if models <= set(PIPELINES["images"].models):
        write_dataset = partial(synthetic_images.write_stanford40, train_count=30, test_count=20)
    elif models <= set(PIPELINES["skeletons"].models) and not settings.holdout:
        write_dataset = partial(synthetic_skeletons.write_utkinect, subject_count=12, recordings_per_subject=3)
        keep_backbone = True
        settings = replace(settings, pinned={**SKELETON_SETTINGS.pinned, **settings.pinned})
    if not keep_backbone:
        settings = replace(settings, backbone=IMAGE_SETTINGS.backbone)
    return _tune_on_synthetic_data(write_dataset, name, settings, start_time)


def _run_image_demo(start_time: float) -> DemoResult:
    def write_dataset(root: Path) -> None:
        synthetic_images.write_stanford40(root, train_count=50, test_count=20)

    jpeg_file = io.BytesIO()
    image = synthetic_images.render_image("waving", Subject.from_id(99), np.random.default_rng(1))[0]
    image.save(jpeg_file, "JPEG")
    return _tune_and_serve(
        lambda: _tune_on_synthetic_data(write_dataset, "demo", IMAGE_SETTINGS, start_time),
        "waving.jpg",
        jpeg_file.getvalue(),
    )


def _run_skeleton_demo(start_time: float) -> DemoResult:
    def write_dataset(root: Path) -> None:
        synthetic_skeletons.write_utkinect(root, subject_count=12, recordings_per_subject=3)

    points = synthetic_skeletons.generate_sequence(
        [("waving", 40)], Subject.from_id(99), "kinect1", np.random.default_rng(1)
    )
    sequence = json.dumps(points.tolist()).encode()
    return _tune_and_serve(
        lambda: _tune_on_synthetic_data(write_dataset, "demo-skeletons", SKELETON_SETTINGS, start_time),
        "waving.json",
        sequence,
    )


def _run_video_demo(start_time: float) -> DemoResult:
    def write_dataset(root: Path) -> None:
        synthetic_video.write_class_directories(root, subject_count=12)

    with TemporaryDirectory() as directory:
        file = Path(directory, "waving.mp4")
        synthetic_video.write_video(file, synthetic_video.render_clip("waving", subject_id=99))
        return _tune_and_serve(
            lambda: _tune_on_synthetic_data(write_dataset, "demo-video", VIDEO_SETTINGS, start_time),
            file.name,
            file.read_bytes(),
        )


DEMOS = {"images": _run_image_demo, "skeletons": _run_skeleton_demo, "video": _run_video_demo}
# By layout: the sweep and the base settings for a job that finds no data.
SYNTHETIC_SWEEPS = {
    "ppmi": (_tune_ppmi, replace(IMAGE_SETTINGS, trials=4, finalist_epochs=1, pinned={"heads": 1})),
    "ntu": (_tune_ntu, SKELETON_SETTINGS),
    "ucf101": (_tune_ucf101, replace(VIDEO_SETTINGS, protocol="split1")),
}
