"""Session fixtures: one home directory, one Ray cluster and the shared sweeps. Ray and MLflow are imported lazily."""

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from tests import helpers

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("quick")

HUB_CACHE_DIRECTORY = os.environ.get("HF_HOME", str(Path.home() / ".cache" / "huggingface"))
os.environ.update(HF_HUB_OFFLINE="1", HF_HOME=HUB_CACHE_DIRECTORY)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark the tests that use the Ray cluster as slow, and run them in one xdist worker. Other files run in any."""
    for item in items:
        uses_ray = "ray_cluster" in item.fixturenames
        item.add_marker(pytest.mark.xdist_group("shared" if uses_ray else item.path.stem))
        if uses_ray:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def forbid_ray_in_fast_tests(request, monkeypatch):
    """Hide a cluster that an earlier test has started, and fail a test that needs Ray but is not marked as slow."""
    if request.node.get_closest_marker("slow") or request.node.path.stem == "test_gpu":
        return
    from ran_dist.executors import selection

    open_executor = selection.open_executor

    def open_local_executor(*arguments, use_ray, **keywords):
        assert not use_ray, "A test that starts Ray needs the ray_cluster fixture or the slow marker."
        return open_executor(*arguments, use_ray=use_ray, **keywords)

    monkeypatch.setattr(selection, "has_cluster", lambda: False)
    monkeypatch.setattr(selection, "open_executor", open_local_executor)


@pytest.fixture(scope="session", autouse=True)
def session_home(tmp_path_factory):
    directory = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAN_DIST_HOME", str(directory))
        for name in ("RAY_ADDRESS", "MLFLOW_TRACKING_URI", "MLFLOW_REGISTRY_URI"):
            patch.delenv(name, raising=False)
        yield directory


@pytest.fixture(scope="session")
def real_data_directory():
    directory = os.environ.get("RAN_DIST_TEST_DATA")
    if not directory:
        pytest.skip("RAN_DIST_TEST_DATA is not set")
    return Path(directory)


@pytest.fixture(scope="session")
def ray_cluster(session_home):
    from ran_dist.executors.ray import cluster

    with cluster.connect():
        yield


@pytest.fixture(scope="session")
def tiny_backbone_settings(tmp_path_factory):
    """Return settings for a tiny backbone whose weights come from a file, as on an offline machine."""
    import safetensors.torch
    import timm
    import torch

    torch.manual_seed(0)
    file = tmp_path_factory.mktemp("weights") / "tiny.safetensors"
    safetensors.torch.save_file(timm.create_model("test_resnet").state_dict(), file)
    return {"backbone": "test_resnet@64", "weights": str(file), "precision": "fp32"}


@pytest.fixture(scope="session")
def colour_dataset(tmp_path_factory):
    return helpers.write_colour_dataset(tmp_path_factory.mktemp("colours"), {"train": 16, "val": 8, "test": 7})


@pytest.fixture(scope="session")
def image_sweep_settings(tiny_backbone_settings):
    return tiny_backbone_settings | {"trials": 10, "epochs": 8, "batch_size": 8, "patience": 0}


@pytest.fixture(scope="session")
def image_sweep(ray_cluster, colour_dataset, image_sweep_settings):
    """Run a complete sweep on three classes: ten screened trials, and a finalist on two DDP workers."""
    import ran_dist

    return ran_dist.tune(colour_dataset, "colours", workers=2, finalist_epochs=2, **image_sweep_settings)


@pytest.fixture(scope="session")
def leaky_manifest_file(colour_dataset, tmp_path_factory):
    """Write a manifest of the colour images, with special characters in its class names.

    Its test split has a duplicate, a near-duplicate, and a mislabelled sample of a training subject.
    """
    from PIL import Image

    directory = tmp_path_factory.mktemp("listed")
    rows = []
    for file in sorted(colour_dataset.rglob("*.png")):
        split, colour = file.parts[-3:-1]
        rows.append((file, split, colour, split + file.stem))
    shutil.copy(colour_dataset / "train/red/000.png", directory / "copy.png")
    Image.open(colour_dataset / "train/red/001.png").resize((96, 80)).save(directory / "larger.jpg", quality=90)
    Image.new("RGB", (48, 40), (0, 0, 255)).save(directory / helpers.MISLABELLED_FILE)
    rows += [("copy.png", "test", "red", "a"), ("larger.jpg", "test", "red", "b")]
    rows += [(helpers.MISLABELLED_FILE, "test", "red", "train000")]
    lines = (
        f"{file};{split};{helpers.SPECIAL_CHARACTER_LABELS[colour]};{subject}\n"
        for file, split, colour, subject in rows
    )
    (directory / "list.csv").write_text("Path;Split;Label;Subject\n" + "".join(lines))
    return directory / "list.csv"


@pytest.fixture(scope="session")
def grid_sweep(leaky_manifest_file, tiny_backbone_settings):
    """Run a grid of three variants with two seeds. The last variant diverges."""
    from ran_dist import config, config_loader
    from ran_dist.workflows import sweep

    variants = ({"model": "base"}, {"model": "ran", "regions": 8}, {"model": "ran", "lr": 1e30})
    overrides = tiny_backbone_settings | {"epochs": 12, "batch_size": 8, "frozen": True, "seeds": 2, "patience": 0}
    settings = config_loader.build_tune_settings(overrides, config.Settings(grid=variants, executor="local"))
    return sweep.run_sweep("tune", leaky_manifest_file, "tabled", settings, start_time=0)


@pytest.fixture(scope="session")
def skeleton_dataset(tmp_path_factory):
    from ran_dist.datasets import synthetic_skeletons

    root = tmp_path_factory.mktemp("recordings")
    synthetic_skeletons.write_utkinect(root, subject_count=3, recordings_per_subject=6, actions=helpers.ACTIONS)
    return root


@pytest.fixture(scope="session")
def cross_validated_sweep(skeleton_dataset):
    """Tune a skeleton classifier with cross-validation over three subjects."""
    import ran_dist

    return ran_dist.tune(skeleton_dataset, "folded", executor="local", **helpers.CROSS_VALIDATION_SETTINGS)


@pytest.fixture(scope="session")
def detector_sweep(skeleton_dataset):
    import ran_dist

    settings = helpers.SMALL_MODEL_SETTINGS | {"protocol": "detection", "repeats": 40, "trials": 1}
    return ran_dist.tune(skeleton_dataset, "detector", executor="local", **settings)


@pytest.fixture(scope="session")
def fade_dataset(tmp_path_factory):
    from tests import videos

    return videos.write_fade_dataset(tmp_path_factory.mktemp("orders"), subject_count=10)


@pytest.fixture(scope="session")
def video_sweep(fade_dataset, tiny_backbone_settings):
    """Tune AMV-LSTM and the mean baseline on two video classes that differ in frame order. Dark videos are held out."""
    import ran_dist

    settings = tiny_backbone_settings | {
        "model": ["amv-lstm", "mean"],
        "trials": 2,
        "fps": 8,
        "epochs": 3,
        "repeats": 6,
        "hidden": 16,
    }
    return ran_dist.tune(fade_dataset, "filmed", executor="local", holdout="lighting=dark", **settings)
