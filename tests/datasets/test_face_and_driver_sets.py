import itertools

import numpy as np
import pytest
from PIL import Image

from ran_dist import UserError, datasets
from tests import helpers


def get_sorted_rows(manifest, *columns):
    return sorted(zip(*map(manifest.get_column, columns), strict=True))


@pytest.mark.parametrize("header", ["emotion,pixels,Usage", "emotion, Usage, pixels"])
def test_fer2013_is_read_from_one_csv_file(tmp_path, header):
    faces = np.random.default_rng(0).integers(0, 256, (3, 48, 48))
    lines = [header]
    for emotion, usage, face in zip((6, 4, 5), ("Training", "PublicTest", "PrivateTest"), faces, strict=True):
        cells = {"emotion": str(emotion), "Usage": usage, "pixels": " ".join(map(str, face.ravel()))}
        lines.append(",".join(cells[name.strip()] for name in header.split(",")))
    file = tmp_path / "renamed.csv"
    file.write_text("\n".join(lines))

    manifest = datasets.read(file)

    assert get_sorted_rows(manifest, "label", "split") == [("neutral", "train"), ("sad", "val"), ("surprise", "test")]
    np.testing.assert_array_equal(Image.open(manifest.select_splits("val").get_column("location")[0]), faces[1])
    assert datasets.read(file, protocol="both").split_counts == {"train": 1, "test": 2}
    file.write_text("\n".join(lines)[:-3000] if header.endswith("pixels") else f"{header}\n0,1 2 3,Training")
    with pytest.raises(UserError, match=r"Row \d of renamed.csv: its pixels"):
        datasets.read(file)


def test_fer2013_directories_exclude_augmented_copies(tmp_path):
    originals = ["train/sad/Training_1.jpg", "test/sad/PublicTest_2.jpg", "test/fear/PrivateTest_3.jpg"]
    augmented_copy = "test/fear/PrivateTest_3_flipped.jpg"
    manifest = datasets.read(helpers.write_images(tmp_path, [*originals, augmented_copy]))
    assert get_sorted_rows(manifest, "id", "split") == sorted(zip(originals, ("train", "val", "test"), strict=True))
    assert [entry["file"] for entry in manifest.unreadable] == [augmented_copy]


def test_mtfl_reads_pose_and_smile_labels(tmp_path):
    root = helpers.write_images(
        tmp_path / "MTFL", ["lfw_5590/Ann_Lee_0001.jpg", "net_7876/1_0_0.jpg", "AFLW/0001-image.jpg"]
    )
    points = " ".join(["107.25"] * 10)
    lines = [rf" lfw_5590\Ann_Lee_0001.jpg {points} 2 1 2 3", rf" net_7876\1_0_0.jpg {points} 1 2 1 1"]
    (root / "training.txt").write_text("\r\n".join([*lines, rf" net_7876\gone.jpg {points} 1 2 1 1", " "]))
    (root / "testing.txt").write_text(f" AFLW/0001-image.jpg {points} 1 1 1 5\r\n ")

    pose = datasets.read(tmp_path)
    smile = datasets.read(tmp_path, protocol="smile")

    expected = [("frontal", "train", "Ann_Lee"), ("left profile", "train", None), ("right profile", "test", None)]
    assert get_sorted_rows(pose, "label", "split", "group") == expected
    assert dict(pose.get_column("attributes")[1]) == {"gender": "female", "smile": "smiling", "glasses": "no glasses"}
    assert (pose.flip_safe, smile.flip_safe, len(pose.unreadable)) == (False, True, 1)
    assert smile.get_column("label") == ["smiling", "smiling", "not smiling"]


def test_both_distracted_driver_versions_are_read_from_one_download(tmp_path):
    v2_files = [
        f"v2_cam1_cam2_ split_by_driver/Camera {camera}/{split}/c{camera}/1.jpg"
        for camera, split in itertools.product("12", ("train", "test"))
    ]
    helpers.write_images(tmp_path, v2_files)
    v1_root = helpers.write_images(tmp_path / "v1_cam1_no_split", ["Drive Safe/1.jpg", "Text Left/1.jpg"])
    (v1_root / "Train_data_list.csv").write_text("Image,Label\n/distracted.driver/Drive Safe/1.jpg,0\n")
    (v1_root / "Test_data_list.csv").write_text("Image,Label\n/distracted.driver/Text Left/1.jpg,3\n")

    assert datasets.read(tmp_path).split_counts == {"train": 2, "test": 2}
    assert datasets.read(tmp_path, protocol="camera2").classes == ["c2"]
    for manifest in (datasets.read(v1_root), datasets.read(tmp_path, "distracted-driver-v1")):
        assert get_sorted_rows(manifest, "label", "split") == [("c0", "train"), ("c3", "test")]
        assert not manifest.flip_safe


def test_oulu_casia_stills_are_the_last_three_frames_in_subject_folds(tmp_path):
    frames = itertools.product(("P001", "P002"), ("Fear", "Anger"), range(8, 12))
    helpers.write_images(tmp_path, [f"VL/Strong/{subject}/{label}/{index}.jpeg" for subject, label, index in frames])
    manifest = datasets.read(tmp_path, protocol="vl-strong-stills")
    assert (manifest.kind, len(manifest), manifest.fold_count) == ("images", 12, 2)
    assert {name.rpartition("/")[2] for name in manifest.get_column("id")} == {"9.jpeg", "10.jpeg", "11.jpeg"}
