"""Test helpers that generate small data sets and models, and run and inspect subprocesses."""

import contextlib
import io
import itertools
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil
import pytest
from PIL import Image

from ran_dist.training.samplers import BatchSource

CHECKOUT = Path(__file__).parents[1]
BIN_DIRECTORY = Path(sys.executable).parent
RGB_BY_COLOUR = {"blue": (60, 60, 200), "green": (60, 200, 60), "red": (200, 60, 60)}
SPECIAL_CHARACTER_LABELS = {"blue": "<script>", "green": "=1+1", "red": "a_b% $"}
MISLABELLED_FILE = "mislabelled.png"
ACTIONS = ("cheering", "kicking", "bowing")
SMALL_MODEL_SETTINGS = {"hidden": 16, "frames": 8, "epochs": 2, "repeats": 10, "lr": 0.02, "precision": "fp32"}
CROSS_VALIDATION_SETTINGS = SMALL_MODEL_SETTINGS | {"protocol": "leave-one-subject-out", "trials": 2}


class MarkedImages(NamedTuple):
    """Images with one coloured square each, their labels, and the grid row and column of each square."""

    pixels: np.ndarray
    labels: np.ndarray
    cells: np.ndarray


def create_image(colour=(128, 128, 128), seed=0, size=(48, 40), image_format="PNG"):
    """Return an encoded image of noise around the RGB `colour`. `size` is the width and the height."""
    rng = np.random.default_rng(seed)
    width, height = size
    pixels = np.add(colour, rng.normal(0, 45, 3)) + rng.normal(0, 30, (height, width, 3))
    buffer = io.BytesIO()
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(buffer, image_format)
    return buffer.getvalue()


def encode_npy(array):
    """Return `array` encoded as a ``.npy`` file."""
    buffer = io.BytesIO()
    np.save(buffer, array)
    return buffer.getvalue()


def write_images(root, files):
    """Write a distinct image to each of `files`, which are relative to `root`. Return `root`."""
    for seed, file in enumerate(files):
        (root / file).parent.mkdir(parents=True, exist_ok=True)
        (root / file).write_bytes(create_image(seed=seed))
    return root


def write_colour_dataset(root, counts, classes=tuple(RGB_BY_COLOUR)):
    """Write class directories of noisy colours. `counts` maps each split's directory, or "", to images per class."""
    seeds = itertools.count()
    for split, count in counts.items():
        for class_name in classes:
            class_directory = root / split / class_name
            class_directory.mkdir(parents=True, exist_ok=True)
            for index in range(count):
                (class_directory / f"{index:03}.png").write_bytes(create_image(RGB_BY_COLOUR[class_name], next(seeds)))
    return root


def create_marked_images(count, seed):
    """Return `count` noise images with a red or green square in one cell of a 3x3 grid. The colour is the class."""
    rng = np.random.default_rng(seed)
    pixels = rng.integers(90, 160, (count, 48, 48, 3), np.uint8)
    labels = np.arange(count) % 2
    cells = rng.integers(0, 3, (count, 2))
    for image, label, (top, left) in zip(pixels, labels, 16 * cells, strict=True):
        image[top + 2 : top + 14, left + 2 : left + 14] = (0, 255, 0) if label else (255, 0, 0)
    return MarkedImages(pixels, labels, cells)


def create_batch_source(inputs, labels):
    """Return a batch source that indexes the array `inputs`."""
    return BatchSource(np.asarray(labels), lambda batches, epoch: (inputs[rows] for rows in batches))


def format_flags(settings):
    """Return the mapping `settings` as command-line arguments."""
    arguments = []
    for name, value in settings.items():
        arguments += [f"--{name.replace('_', '-')}", str(value)]
    return arguments


def get_shell_variables(**overrides):
    """Return the environment of a shell in which the virtual environment is active, updated with `overrides`."""
    search_path = f"{BIN_DIRECTORY}{os.pathsep}{os.environ['PATH']}"
    return os.environ | {"PATH": search_path} | {name: str(value) for name, value in overrides.items()}


def run_cli(*arguments, **variables):
    """Run ``ran-dist`` with `arguments` and the environment `variables`, and return the completed process."""
    command_line = [BIN_DIRECTORY / "ran-dist", *map(str, arguments)]
    return subprocess.run(
        command_line, capture_output=True, text=True, timeout=400, env=get_shell_variables(**variables)
    )


@contextlib.contextmanager
def run_in_background(command_line, log_file, **popen_options):
    """Run `command_line` in a new session for the duration of the block. Then stop it and its descendants."""
    with log_file.open("w") as log_stream:
        process = psutil.Popen(
            command_line, stdout=log_stream, stderr=subprocess.STDOUT, start_new_session=True, **popen_options
        )
    try:
        yield process
    finally:
        with contextlib.suppress(psutil.NoSuchProcess):
            process_tree = [process, *process.children(recursive=True)]
            process.terminate()
            psutil.wait_procs([process], timeout=3)
            for remaining_process in filter(is_alive, process_tree):
                with contextlib.suppress(psutil.NoSuchProcess):
                    remaining_process.kill()


@contextlib.contextmanager
def open_browser_page():
    """Yield a new page in Chromium. Skip the test if Chromium is not installed."""
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.skip("needs chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-background-networking"]).new_page()


def run_in_namespaces(script, *namespaces, **variables):
    """Run a shell script as root of new Linux `namespaces`, such as ``--mount``. Skip the test if that fails."""
    unshare = ["unshare", "--map-root-user", *namespaces]
    if not shutil.which("unshare") or subprocess.run([*unshare, "true"]).returncode:
        pytest.skip("needs Linux namespaces")
    environment = get_shell_variables(**variables)
    return subprocess.run([*unshare, "sh", "-ec", script], capture_output=True, text=True, timeout=400, env=environment)


def is_alive(process):
    """Return whether `process` is running and is not a zombie."""
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def get_listening_addresses(processes):
    """Return the IP addresses on which `processes` accept connections."""
    hosts = set()
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            connections = process.net_connections()
            hosts |= {connection.laddr.ip for connection in connections if connection.status == psutil.CONN_LISTEN}
    return {host.removeprefix("::ffff:") for host in hosts}


def wait_until(condition, timeout_seconds=180):
    """Poll `condition` until it returns a true value, and return that value. Fail after `timeout_seconds`."""
    deadline = time.monotonic() + timeout_seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"the condition was not met within {timeout_seconds} s"
        time.sleep(0.2)
    return value


def get_trial_runs(result):
    """Return the MLflow runs of the trials of the sweep `result`, in order."""
    from ran_dist.tracking import store

    client = store.create_client()
    experiment_id = client.get_run(result.run_id).info.experiment_id
    runs = client.search_runs([experiment_id], f"tags.mlflow.parentRunId = '{result.run_id}'")
    return sorted(runs, key=lambda run: run.info.run_name)


def register_model(name, bundle):
    """Register `bundle` under `name`, and return the new version."""
    from ran_dist.tracking import registry, store

    run = store.create_client().create_run(store.get_or_create_experiment(name))
    return registry.register_version(name, bundle, run.info.run_id, {"ran_dist.data": ""})


def find_replicas(server):
    """Return the Ray Serve replicas among the descendants of the process `server`."""
    descendants = filter(is_alive, server.children(recursive=True))
    title_prefix = "ray::ServeReplica:ran-dist:Replica"
    return [process for process in descendants if " ".join(process.cmdline()).startswith(title_prefix)]


def build_untrained_bundle(model, modality, classes=("a", "b", "c"), trial=None, **metadata_overrides):
    """Return a bundle of `model` with noise added to every parameter, so that no gate has its neutral initial value.

    `trial` is a mapping that overrides fields of `Trial`.
    """
    import torch

    from ran_dist import config, pipelines
    from ran_dist.inference.bundle import Bundle
    from ran_dist.media import skeletons
    from ran_dist.models.network import EncoderSpec

    torch.manual_seed(0)
    pipeline = pipelines.select_pipeline(modality, [model])
    small_model_fields = {"model": model, "frames": 4, "hidden": 8, "frozen": pipeline.trains_backbone != "always"}
    trial = config.Trial(**(pipeline.defaults | small_model_fields | (trial or {})))
    if pipeline.backbones:
        spec = pipeline.backbones.create_spec(trial.backbone or "test_resnet@64", pretrained=False)
        if modality == "video":
            spec.preparation["rate"] = 16
        encoder = pipelines.build_encoder(spec)
    else:
        layout = skeletons.create_schema("kinect1", 2)
        spec = EncoderSpec(kind=modality, name="", options={}, preparation=layout, width=3, lr=0)
        encoder = None
    is_detector = "lengths" in metadata_overrides
    output_count = len(classes) + 1 if is_detector else len(classes)  # A detector has a background class.
    network = pipelines.build_network(trial, spec, output_count, encoder)
    for parameter in network.parameters():
        parameter.data += 0.05 * torch.randn_like(parameter)
    metadata = create_model_metadata(trial, spec, list(classes), **metadata_overrides)
    return Bundle(metadata, network.state_dict(), {"train": [], "val": []})


def create_model_metadata(trial, spec, classes, **overrides):
    """Return model metadata whose other fields have placeholder values, unless `overrides` sets them."""
    from ran_dist.inference.bundle import ModelMetadata

    defaults = {
        "precision": "fp32",
        "trained_on_boxes": False,
        "scores": {},
        "demo": False,
        "layout": "folders",
        "protocol": None,
        "val_fraction": 0.15,
        "test_fraction": 0.15,
    }
    return ModelMetadata(classes=classes, trial=trial, encoder=spec, **(defaults | overrides))


def flatten_json(value):
    """Return the non-null scalars in the nested JSON `value`, in order."""
    if isinstance(value, dict):
        return flatten_json(list(value.values()))
    if isinstance(value, list):
        return [scalar for item in value for scalar in flatten_json(item)]
    return [] if value is None else [value]
