import datetime
import os
import pickle
import shutil
from collections import Counter

import numpy as np
import pytest

import ran_dist
from ran_dist import UserError, datasets
from ran_dist.datasets import ntu, splits, synthetic_skeletons
from ran_dist.datasets.source import Source
from tests.helpers import encode_npy, write_images


def test_sbu_has_its_published_counts(real_data_directory):
    manifest = datasets.read(real_data_directory / "sbu")
    assert (len(manifest), len(manifest.classes), len(set(manifest.get_column("group")))) == (282, 8, 21)
    final_partition, *folds = splits.create_partitions(manifest, None, 0.15, 0.15)
    assert "test" not in final_partition.split_counts
    assert [len(set(fold.select_splits("test").get_column("group"))) for fold in folds] == [4, 4, 4, 4, 5]
    test_ids = [sample_id for fold in folds for sample_id in fold.select_splits("test").get_column("id")]
    assert sorted(test_ids) == manifest.get_column("id")
    subject_pairs = sorted(set(manifest.get_column("group")))
    assert set(folds[0].select_splits("test").get_column("group")) == {
        subject_pairs[number - 1] for number in (1, 9, 15, 19)
    }


def test_utkinect_has_its_published_counts_and_its_bounds_are_frame_numbers(real_data_directory):
    manifest = datasets.read(real_data_directory / "utkinect")
    assert (len(manifest), len(manifest.classes), manifest.split_counts) == (199, 10, {"train": 100, "test": 99})
    (walk,) = [row for row in manifest.table.to_pylist() if row["id"].endswith("s01_e01.txt#walk")]
    start, end = map(int, walk["span"])
    assert np.loadtxt(walk["location"])[[start, end - 1], 0].tolist() == [252, 390]
    assert datasets.read(real_data_directory / "utkinect", protocol="leave-one-subject-out").fold_count == 10


def test_the_pku_subset_has_the_expected_counts(real_data_directory):
    manifest = datasets.read(real_data_directory / "pku-mmd.tar.xz")
    assert [len(manifest.select_splits(split).group_rows_by_input()) for split in ("train", "test")] == [64, 8]
    label_counts = Counter(manifest.get_column("label"))
    assert sum(count > 1 for count in label_counts.values()) == 8
    assert sum(count == 1 for count in label_counts.values()) == 16
    assert manifest.untrimmed
    assert label_counts["hugging"] == 70


def test_invalid_pku_rows_are_listed(tmp_path):
    for directory in ("PKU_Skeleton_Renew", "Train_Label_PKU_final"):
        (tmp_path / directory).mkdir()
    for seed, name in enumerate(("0002-L", "0002-M", "0003-M")):
        np.savetxt(tmp_path / f"PKU_Skeleton_Renew/{name}.txt", np.random.default_rng(seed).random((30, 150)), "%.3f")
    (tmp_path / "Train_Label_PKU_final/0002-L.txt").write_text("1,0,10,2\r\n51,25,12,0\r\n\r\n1,40,50,1\r\n")
    (tmp_path / "Train_Label_PKU_final/0002-M.txt").write_text("51,5,15,2\n")
    (tmp_path / "cross-view.txt").write_text("Training videos: \n0002-L, \nValidataion videos: \n0002-M, 0003-M, \n")

    manifest = datasets.read(tmp_path, protocol="cross-view-clips")

    assert list(zip(*map(manifest.get_column, ("label", "split", "span")), strict=True)) == [
        ("bow", "train", [0, 10]),
        ("writing", "test", [5, 15]),
    ]
    assert not manifest.untrimmed
    reasons = " ".join(entry["reason"] for entry in manifest.unreadable)
    assert all(fragment in reasons for fragment in ("not before its end", "no labels", "from 40 to 50; it ends at 30"))
    with pytest.raises(UserError, match=r"cross-subject\.txt"):
        datasets.read(tmp_path)


@pytest.mark.parametrize(("protocol", "subject_count"), [("xsub", 53), ("xsub60", 20)])
def test_ntu_trains_on_the_published_number_of_subjects(protocol, subject_count):
    names = [f"S{1 if subject <= 40 else 18:03}C001P{subject:03}R001A001.skeleton" for subject in range(1, 107)]
    assert ntu.read(Source("ntu", "", names), protocol).split_counts == {"train": subject_count, "test": subject_count}


@pytest.mark.parametrize(("prefix", "count"), [("NTU_RGBD", 302), ("NTU_RGBD120", 535)])
def test_ntu_samples_with_missing_skeletons_are_excluded(real_data_directory, prefix, count):
    list_name = f"{prefix}_samples_with_missing_skeletons.txt"
    names = [
        f"{name}.skeleton" for name in (real_data_directory / "lists/ntu" / list_name).read_text().split()[-count:]
    ]
    source = Source("ntu", str(real_data_directory / "lists/ntu"), [list_name, "S001C001P001R001A001.skeleton", *names])
    manifest = ntu.read(source, "xsub")
    assert (len(manifest), len(manifest.unreadable)) == (1, count)


def test_ntu_view_and_setup_protocols_skip_a_truncated_file(tmp_path):
    synthetic_skeletons.write_ntu(
        tmp_path,
        synthetic_skeletons.generate_ntu_names(subject_count=1, action_count=2, setup_count=2),
        frame_count_range=(3, 5),
    )
    truncated_file = tmp_path / "S002C001P001R001A001.skeleton"
    truncated_file.write_bytes(truncated_file.read_bytes()[:-200])
    by_view, by_setup = (ran_dist.check(tmp_path, protocol=protocol) for protocol in ("xview", "xset"))
    assert (by_view["splits"], by_setup["splits"]) == ({"train": 8, "test": 3}, {"train": 5, "test": 6})
    (entry,) = by_view["unreadable"]
    assert entry["file"] == truncated_file.name
    assert "truncated" in entry["reason"]


def create_pyskl_annotations(joint_count, axis_count):
    rng = np.random.default_rng(0)
    names = synthetic_skeletons.generate_ntu_names(subject_count=2, action_count=2, camera_count=1)
    entries = []
    for index, name in enumerate(names):
        person_count = 1 + index % 2
        keypoints = rng.random((person_count, 4, joint_count, axis_count)).astype("f2")
        entry = {"frame_dir": name, "label": np.int64(index % 2), "keypoint": keypoints}
        if axis_count == 2:
            entry["keypoint_score"] = np.ones(keypoints.shape[:3], ">f4")
        entries.append(entry)
    return {"split": {"xsub_train": names[:3], "xsub_val": names[3:]}, "annotations": entries}


@pytest.mark.parametrize("protocol", [2, 4, 5])
@pytest.mark.parametrize(
    ("joint_count", "axis_count", "summary"), [(25, 3, "25 joints, xyz"), (17, 2, "17 joints, xyc")]
)
def test_a_pyskl_file_is_read(tmp_path, protocol, joint_count, axis_count, summary):
    content = create_pyskl_annotations(joint_count, axis_count)
    (tmp_path / "ntu60.pkl").write_bytes(pickle.dumps(content, protocol))
    manifest = datasets.read(tmp_path / "ntu60.pkl", "ntu")
    assert (manifest.classes, manifest.split_counts) == (["A001", "A002"], {"train": 3, "test": 1})
    assert summary in datasets.describe_format(manifest)
    stored = np.load(manifest.get_column("location")[1])
    assert np.array_equal(stored[..., :axis_count], content["annotations"][1]["keypoint"].swapaxes(0, 1))


class CreatesDirectoryOnUnpickling:
    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return os.mkdir, (self.path,)


def test_a_pickle_with_a_forbidden_global_is_rejected(tmp_path):
    forbidden_values = [
        CreatesDirectoryOnUnpickling(tmp_path / "made"),
        datetime.date(2020, 1, 1),
        np.array([None]),
        np.load,
        Counter(),
    ]
    for index, value in enumerate(forbidden_values):
        file = tmp_path / f"{index}.pkl"
        file.write_bytes(pickle.dumps(create_pyskl_annotations(25, 3) | {"extra": value}))
        with pytest.raises(UserError, match="are admitted"):
            ran_dist.check(file)
    assert not (tmp_path / "made").exists()


@pytest.fixture
def npy_directory(tmp_path):
    rng = np.random.default_rng(0)
    for label in ("wave", "bow"):
        (tmp_path / label).mkdir()
        for subject in (1, 2, 3):
            (tmp_path / label / f"S0{subject}_take1.NPY").write_bytes(encode_npy(rng.normal(size=(subject, 7, 2))))
    return tmp_path


def test_npy_files_define_layout_and_subjects_and_a_mismatch_reports_both_joint_counts(npy_directory):
    (npy_directory / "bow/s4.npy").write_bytes(encode_npy(np.ones((5, 9, 2))))
    manifest = datasets.read(npy_directory)
    assert (datasets.describe_format(manifest), manifest.get_column("group")) == (
        "1 person of 7 joints, xy",
        ["1", "2", "3"] * 2,
    )
    assert manifest.unreadable == [
        {"file": "bow/s4.npy", "reason": "it has 9 joints of 2 coordinates, but 7 joints of xy are expected"}
    ]


def test_npy_files_without_subjects_produce_a_note(npy_directory):
    shutil.move(npy_directory / "bow/S01_take1.NPY", npy_directory / "bow/first.npy")
    assert "name no subjects" in ran_dist.check(npy_directory)["notes"][0]


def test_images_with_sidecar_files_are_read_as_images(tmp_path):
    write_images(tmp_path, [f"{label}/1.{suffix}" for label in "ab" for suffix in ("png", "txt", "json")])
    assert ran_dist.check(tmp_path)["kind"] == "images"
