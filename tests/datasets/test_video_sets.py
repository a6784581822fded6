import itertools
import shutil
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from ran_dist import UserError, datasets
from ran_dist.datasets import splits, synthetic_video
from ran_dist.datasets.source import open_source
from tests import helpers, videos


def read_official_lists(directory, media_files, layout, protocol):
    """Read the lists in `directory` as if `media_files` existed. Each file's location is used as its digest."""
    source = open_source(directory)
    source = replace(source, files=sorted([*source.files, *media_files]))
    assert next(name for name, reader in datasets.READERS.items() if reader.recognises(source)) == layout
    manifest = datasets.READERS[layout].read(source, protocol)
    return manifest.with_column("digest", manifest.get_column("location"))


def assert_groups_are_disjoint(partition):
    train_groups, val_groups = (set(partition.select_splits(split).get_column("group")) for split in ("train", "val"))
    assert val_groups
    assert None not in train_groups
    assert not train_groups & val_groups


def get_fold_sizes(folds):
    return [(len(fold.select_splits("train", "val")), len(fold.select_splits("test"))) for fold in folds]


def test_ucf101_lists_have_the_published_counts(real_data_directory):
    list_directory = real_data_directory / "lists/ucf101"
    tokens = [token for file in list_directory.glob("*/*list01.txt") for token in file.read_text().split()]
    names = [token for token in tokens if "/" in token]
    manifest = read_official_lists(list_directory, [f"UCF-101/{name}" for name in names], "ucf101", "splits")
    folds = splits.create_partitions(manifest, None, 0.15, 0.15)
    assert get_fold_sizes(folds) == [(13320, 0), (9537, 3783), (9586, 3734), (9624, 3696)]
    assert len(manifest.classes) == 101
    assert "HandstandPushups" in manifest.classes
    assert len(set(manifest.get_column("group"))) == 101 * 25
    assert not manifest.notes
    for fold in folds:
        assert_groups_are_disjoint(fold)
    subset = read_official_lists(list_directory, [f"UCF-101/{name}" for name in names[:500]], "ucf101", "split2")
    assert not subset.fold_count
    assert "12,820 clips" in subset.notes[0]


def test_hmdb51_lists_have_the_published_counts(real_data_directory):
    list_directory = real_data_directory / "lists/hmdb51"
    rows = [(file, row) for file in list_directory.glob("*/*split1.txt") for row in file.read_text().splitlines()]
    names = [f"{file.name.partition('_test')[0]}/{row.split()[0]}" for file, row in rows]
    manifest = read_official_lists(list_directory, names, "hmdb51", "splits")
    final_partition, *folds = splits.create_partitions(manifest, None, 0.15, 0.15)
    assert get_fold_sizes(folds) == [(3570, 1530)] * 3
    assert len(manifest.classes) == 51
    assert get_fold_sizes([read_official_lists(list_directory, names, "hmdb51", "split3")]) == [(3570, 1530)]
    for fold in (final_partition, *folds):
        assert_groups_are_disjoint(fold)


def test_jhmdb_clips_of_one_source_video_stay_in_one_split(real_data_directory):
    manifest = read_official_lists(real_data_directory / "jhmdb", [], "jhmdb", "splits")
    final_partition, *folds = splits.create_partitions(manifest, None, 0.15, 0.15)
    assert get_fold_sizes(folds) == [(660, 268), (658, 270), (663, 265)]
    assert manifest.get_column("group").count("ballfangen") == 3
    for fold in (final_partition, *folds):
        assert_groups_are_disjoint(fold)


def test_thumos14_annotations_have_the_expected_counts(real_data_directory):
    list_directory = real_data_directory / "lists/thumos14"
    lines = [line for file in list_directory.glob("*/*.txt") for line in file.read_text().splitlines()]
    video_paths = {f"videos/{line.split()[0]}.mp4" for line in lines if line.strip()}
    manifest = read_official_lists(list_directory, video_paths, "thumos14", "detection")
    train = manifest.select_splits("train")
    test = manifest.select_splits("test")
    assert (len(train), len(set(train.get_column("group"))), len(manifest.classes)) == (3007, 200, 20)
    assert len(set(test.get_column("group"))) == 210
    assert "video_test_0000270" not in test.get_column("group")
    assert manifest.untrimmed
    assert (95.7, 97.2) in manifest.ambiguous_spans[f"{list_directory}/videos/video_test_0000278.mp4"]
    assert_groups_are_disjoint(splits.complete_splits(manifest, 0.15, 0))


def write_frames(directory, seed, suffix="jpeg"):
    directory.mkdir(parents=True)
    scene = np.kron(np.random.default_rng(seed).integers(0, 255, (4, 4, 3)), np.ones((8, 8, 1)))
    for index in range(4):
        pixels = (scene * (1 - index / 99)).astype(np.uint8)
        Image.fromarray(pixels).save(directory / f"{index:03}.{suffix}")


def test_oulu_casia_is_cross_validated_by_subject(tmp_path):
    conditions = itertools.product(("Strong", "Dark"), "123", ("Anger", "Fear"))
    for seed, (lighting, subject, emotion) in enumerate(conditions):
        write_frames(tmp_path / f"OriginalImg/VL/{lighting}/P00{subject}/{emotion}", seed)
    strong_lighting = datasets.read(tmp_path)
    all_lighting = datasets.read(tmp_path, protocol="vl")
    assert (strong_lighting.layout, strong_lighting.kind, len(strong_lighting)) == ("oulu-casia", "video", 6)
    assert (len(all_lighting), all_lighting.fold_count) == (12, 3)
    assert dict(all_lighting.get_column("attributes")[0]) == {"camera": "vl", "lighting": "dark", "subject": "001"}
    for fold in splits.create_partitions(all_lighting, None, 0.15, 0)[1:]:
        assert len({(row["group"], row["split"]) for row in fold.table.to_pylist()}) == 3


def test_afew_is_tested_on_its_validation_set(tmp_path):
    for seed, (split, emotion) in enumerate([("Train", "Sad"), ("Train", "Happy"), ("Val", "Sad")]):
        synthetic_video.write_video(
            tmp_path / f"{split}_AFEW/{emotion}/00000{seed}.avi", videos.create_fade_frames("", seed)
        )
        if seed > 0:
            suffix = "_Val" if split == "Val" else ""
            write_frames(tmp_path / f"{split}_AFEW/AlignedFaces_LBPTOP_Points{suffix}/Faces/00000{seed}", 0)
    full_frames = datasets.read(tmp_path)
    faces = datasets.read(tmp_path, protocol="faces")
    assert (full_frames.layout, full_frames.split_counts) == ("afew", {"train": 2, "test": 1})
    assert (faces.get_column("label"), len(faces.unreadable)) == (["Happy", "Sad"], 1)


def test_frame_directories_are_clips_and_directories_of_numbered_photos_are_not(tmp_path):
    for seed in range(6):
        write_frames(tmp_path / f"frames/{'ab'[seed % 2]}/s{seed // 2}_take1", seed, "png")
    photos = itertools.product("ab", range(3), range(4))
    helpers.write_images(tmp_path / "photos", [f"{label}/s{subject}/{index}.png" for label, subject, index in photos])
    clips = datasets.read(tmp_path / "frames")
    assert (clips.kind, clips.classes, clips.get_column("group")) == ("video", ["a", "b"], list("012012"))
    assert len(datasets.read(tmp_path / "frames", "folders")) == len(datasets.read(tmp_path / "photos")) == 24
    assert datasets.read(tmp_path / "frames", model=("images", {})).kind == "images"
    assert datasets.read(tmp_path / "photos", "frames").kind == "video"
    (tmp_path / "frames/a/s0_take1/001.png").write_bytes(helpers.create_image())
    assert np.equal(datasets.read(tmp_path / "frames").get_column("digest"), clips.get_column("digest")).sum() == 5
    for name in ("s0_take1", "s0_take2"):
        synthetic_video.write_video(tmp_path / f"frames/b/{name}.mp4", videos.create_fade_frames("", 0))
    assert set(datasets.read(tmp_path / "frames").get_column("id")) - set(clips.get_column("id")) == {"b/s0_take2.mp4"}


def test_video_class_directories_list_unreadable_files_and_group_by_source_video(tmp_path):
    synthetic_video.write_ucf101(tmp_path, group_count=3, actions=("waving", "bowing"))
    assert datasets.read(tmp_path, protocol="split1").split_counts == {"train": 8, "test": 4}
    shutil.rmtree(tmp_path / "ucfTrainTestlist")
    (tmp_path / "UCF-101/Waving/v_Waving_g09_c01.AVI").write_text("not a video")
    manifest = datasets.read(tmp_path, fps=3)
    assert [entry["file"] for entry in manifest.unreadable] == ["UCF-101/Waving/v_Waving_g09_c01.AVI"]
    assert (manifest.layout, manifest.preprocessor_arguments) == ("folders", {"rate": 3})
    splits_by_source_video = defaultdict(set)
    for row in splits.complete_splits(manifest, 0.15, 0.15).table.to_pylist():
        splits_by_source_video[row["id"][:-8]].add(row["split"])
    assert len(splits_by_source_video) == 6
    assert all(len(split_names) == 1 for split_names in splits_by_source_video.values())


def test_an_invalid_list_row_error_names_the_line(tmp_path):
    synthetic_video.write_list_files(
        tmp_path, {"temporal_annotations_test/Golf_test.txt": ["a  1.0 2.0", "", "a  5.0 4.0"]}
    )
    with pytest.raises(UserError, match=r"Line 3 of .*Golf_test"):
        datasets.read(tmp_path)


def test_synthetic_video_is_deterministic(tmp_path):
    for directory in "abc":
        synthetic_video.write_class_directories(tmp_path / directory, subject_count=1, actions=("waving", "bowing"))
    assert len({file.read_bytes() for file in tmp_path.rglob("*.mp4")}) == 6
