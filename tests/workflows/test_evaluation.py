import shutil

import numpy as np
import pytest
from PIL import Image

import ran_dist
from ran_dist import UserError
from tests import helpers

METRIC_NAMES = ("accuracy", "balanced_accuracy", "map", "loss")


@pytest.mark.parametrize(("split", "workers"), [("val", None), ("test", None), ("test", 2)])
def test_evaluate_reproduces_the_sweep_scores_with_any_worker_count(image_sweep, colour_dataset, split, workers):
    scores = ran_dist.evaluate("colours/1", colour_dataset, split=split, workers=workers)
    expected = [image_sweep.metrics[f"{split}_{metric}"] for metric in METRIC_NAMES]
    assert [scores[metric] for metric in METRIC_NAMES] == pytest.approx(expected, abs=1e-4)


def test_seen_samples_are_counted_and_excluded(image_sweep, colour_dataset, tmp_path):
    data = shutil.copytree(colour_dataset / "test", tmp_path / "new")
    shutil.copy(colour_dataset / "train/red/000.png", data / "red/renamed.png")
    shutil.copy(colour_dataset / "val/red/000.png", data / "red/also.png")
    scores = ran_dist.evaluate("colours/1", data)
    assert (scores["samples"], scores["seen"]) == (21, 2)
    with pytest.raises(UserError, match="all 48 of these"):
        ran_dist.evaluate("colours/1", colour_dataset, split="train")


def test_reencoded_training_images_are_excluded(image_sweep, colour_dataset, tmp_path):
    for file in (colour_dataset / "train").rglob("*.png"):
        (tmp_path / file.parent.name).mkdir(exist_ok=True)
        Image.open(file).resize((96, 80)).save(tmp_path / file.parent.name / f"{file.stem}.jpg", quality=90)
    with pytest.raises(UserError, match="all 48 of these"):
        ran_dist.evaluate("colours/1", tmp_path)

    shutil.copytree(colour_dataset / "test", tmp_path, dirs_exist_ok=True)
    scores = ran_dist.evaluate("colours/1", tmp_path)
    assert (scores["samples"], scores["seen"]) == (21, 48)
    assert scores["accuracy"] == pytest.approx(image_sweep.metrics["test_accuracy"])


def test_a_training_skeleton_in_other_units_is_excluded(cross_validated_sweep, skeleton_dataset, tmp_path):
    (tmp_path / "bowing").mkdir()
    points = np.loadtxt(skeleton_dataset / "joints/joints_s01_e01.txt")[:, 1:].reshape(-1, 20, 3)
    np.save(tmp_path / "bowing/millimetres.npy", 1000 * points)
    np.save(tmp_path / "bowing/new.npy", points[::-1])
    scores = ran_dist.evaluate("folded", tmp_path)
    assert (scores["samples"], scores["seen"]) == (1, 1)


def test_a_subset_of_the_classes_keeps_its_labels(image_sweep, colour_dataset, tmp_path):
    shutil.copytree(colour_dataset / "test/red", tmp_path / "red")
    is_correct = [prediction["label"] == "red" for prediction in ran_dist.predict("colours/1", tmp_path)]
    assert ran_dist.evaluate("colours/1", tmp_path)["accuracy"] == pytest.approx(sum(is_correct) / 7)


def test_unknown_classes_and_splits_raise_a_user_error(image_sweep, colour_dataset, tmp_path):
    with pytest.raises(UserError, match="no class Red"):
        ran_dist.evaluate("colours", helpers.write_images(tmp_path, ["Red/1.png"]))
    with pytest.raises(UserError, match="no split 'holdout'"):
        ran_dist.evaluate("colours", colour_dataset, split="holdout")
