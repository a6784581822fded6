import shutil

import numpy as np
import pytest
from PIL import Image, ImageOps

import ran_dist
from ran_dist import datasets
from ran_dist.datasets import leaks, splits, synthetic_images, synthetic_skeletons, synthetic_video
from ran_dist.datasets.synthetic_figure import Subject
from tests import helpers, videos

TRANSFORMS_BY_SUFFIX = {
    "halved.png": lambda image: image.reduce(2),
    "enlarged.jpg": lambda image: image.resize((image.width * 7 // 3, image.height * 7 // 3)),
    "recompressed.webp": lambda image: image,
    "mirrored.jpg": ImageOps.mirror,
}


def find_leaks(root):
    return {(leak["kind"], *leak["files"]) for leak in ran_dist.check(root)["leaks"]}


def test_injected_near_duplicates_of_real_photos_are_the_only_leaks(real_data_directory, tmp_path):
    expected = set()
    for index, file in enumerate(sorted((real_data_directory / "stanford40/JPEGImages").glob("r*_0??.jpg"))):
        split = "test" if index % 2 else "train"
        label = file.stem[:-4]
        name = f"{split}/{label}/{file.name}"
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, tmp_path / name)
        if index % 10 == 2:
            suffix, transform = list(TRANSFORMS_BY_SUFFIX.items())[index // 10 % len(TRANSFORMS_BY_SUFFIX)]
            duplicate_name = f"test/{label}/{index}-{suffix}"
            transform(Image.open(file).convert("RGB")).save(tmp_path / duplicate_name, quality=25)
            expected.add(("near-copy", duplicate_name, name))
    assert len(expected) > 40
    assert find_leaks(tmp_path) == expected


def test_another_pose_on_the_same_background_is_not_a_duplicate(tmp_path):
    for split, action in (("train", "waving"), ("test", "pointing")):
        (tmp_path / split / action).mkdir(parents=True)
        image = synthetic_images.render_image(action, Subject.from_id(0), np.random.default_rng(0))[0]
        image.save(tmp_path / split / action / "1.jpg")
    assert not find_leaks(tmp_path)


def test_a_reencoded_video_is_a_leak_and_another_action_in_its_scene_is_not(tmp_path):
    def render_frames(action):
        return list(synthetic_video.render_frames([("standing", 5), (action, 20)], Subject.from_id(0), 1, [0]))

    synthetic_video.write_video(tmp_path / "train/a/1.mp4", render_frames("cheering"))
    halved_frames = (np.asarray(Image.fromarray(frame).reduce(2)) for frame in render_frames("cheering"))
    synthetic_video.write_video(tmp_path / "test/a/2.mkv", halved_frames)
    synthetic_video.write_video(tmp_path / "test/b/3.mp4", render_frames("bowing"))
    assert find_leaks(tmp_path) == {("near-copy", "test/a/2.mkv", "train/a/1.mp4")}


def test_a_rescaled_skeleton_is_a_leak_and_another_take_is_not(tmp_path):
    takes = [
        synthetic_skeletons.generate_sequence(
            [("waving", 30)], Subject.from_id(0), "kinect1", np.random.default_rng(seed)
        )
        for seed in (0, 1)
    ]
    for name, points in {"train/a/1": takes[0], "test/a/2": (1000 * takes[0]).round(), "test/b/3": takes[1]}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        np.save(tmp_path / name, points)
    assert find_leaks(tmp_path) == {("near-copy", "test/a/2.npy", "train/a/1.npy")}


def test_a_subject_in_two_splits_is_listed_regardless_of_spelling(tmp_path):
    helpers.write_images(tmp_path, ["1.png", "2.png", "3.png"])
    (tmp_path / "m.csv").write_text("path,label,split,subject\n1.png,a,train,007\n2.png,b,Test,7\n3.png,a,test,8")
    (leak,) = ran_dist.check(tmp_path / "m.csv")["leaks"]
    assert leak == {"kind": "subject", "subject": "007", "files": ["1.png", "2.png"], "splits": ["train", "test"]}


def test_clips_of_one_video_in_two_splits_are_listed_and_count_as_leaked(tmp_path):
    names = ["train/Bow/v_Bow_g01_c01", "train/Wave/v_Wave_g02_c01", "test/Bow/v_Bow_g01_c02", "test/Bow/v_Bow_g03_c01"]
    for seed, name in enumerate(names):
        synthetic_video.write_video(tmp_path / f"{name}.mp4", videos.create_fade_frames("darkening", seed))
    (leak,) = ran_dist.check(tmp_path)["leaks"]
    expected_files = [f"{names[2]}.mp4", f"{names[0]}.mp4"]
    assert leak == {"kind": "group", "group": "v_bow_g01", "files": expected_files, "splits": ["test", "train"]}
    manifest = datasets.read(tmp_path)
    assert leaks.get_leak_mask(manifest.select_splits("test"), manifest.select_splits("train")) == [True, False]


def test_sbu_has_one_note_that_its_folds_share_subjects(real_data_directory):
    result = ran_dist.check(real_data_directory / "sbu")
    assert not result["leaks"]
    assert ["same people" in note for note in result["notes"]] == [True]


@pytest.mark.parametrize("folds", [None, 3])
def test_near_duplicates_stay_in_one_split_of_every_partition(tmp_path, folds):
    for file in list(helpers.write_colour_dataset(tmp_path, {"": 10}).rglob("*.png")):
        Image.open(file).resize((96, 80)).save(file.with_suffix(".jpg"), quality=90)
    for partition in splits.create_partitions(datasets.read(tmp_path), folds, 0.2, 0.2):
        stems = [sample_id[:-4] for sample_id in partition.get_column("id")]
        assert len(set(zip(stems, partition.get_column("split"), strict=True))) == 30
        assert len(partition.split_counts) > 1


def test_data_with_only_near_duplicates_is_split_with_a_note(tmp_path):
    for file in list(helpers.write_colour_dataset(tmp_path, {"": 1}).rglob("*.png")):
        for quality in range(90, 95):
            Image.open(file).save(file.with_name(f"{quality}.jpg"), quality=quality)
    manifest = splits.complete_splits(datasets.read(tmp_path), 0.2, 0.2)
    assert len(manifest.split_counts) == 3
    assert "near-copies" in manifest.notes[0]


def test_identical_files_with_different_labels_are_listed(tmp_path):
    shutil.copy(helpers.write_images(tmp_path, ["cat/1.png", "dog/1.png"]) / "cat/1.png", tmp_path / "dog/2.png")
    assert ran_dist.check(tmp_path)["notes"][0] == "Identical files have different labels: cat/1.png = dog/2.png."
