import shutil

import pytest

import ran_dist
from ran_dist import UserError, datasets
from ran_dist.datasets import synthetic_images
from tests.helpers import write_images


@pytest.fixture(scope="module")
def ppmi_archive(tmp_path_factory):
    root = tmp_path_factory.mktemp("ppmi")
    synthetic_images.write_ppmi(root / "ppmi", train_count=2, test_count=1)
    return shutil.make_archive(root / "norm_ppmi_12class", "zip", root / "ppmi")


@pytest.fixture
def stanford40_root(tmp_path):
    synthetic_images.write_stanford40(tmp_path, train_count=2, test_count=1, actions=["waving", "bowing"])
    return tmp_path


@pytest.mark.parametrize(
    ("protocol", "class_count", "first_class"),
    [(None, 24, "play_bassoon"), ("12", 12, "bassoon"), ("Flute", 2, "play_flute")],
)
def test_ppmi_protocols_select_their_classes(ppmi_archive, protocol, class_count, first_class):
    result = ran_dist.check(ppmi_archive, protocol=protocol)
    assert result["dataset"] == "ppmi"
    assert (len(result["classes"]), result["classes"][0]) == (class_count, first_class)
    assert result["splits"] == {"train": 2 * class_count, "test": class_count}


def test_ppmi_crops_of_one_photo_are_one_group_in_any_letter_case(tmp_path):
    crop_ids = ("001_0", "001_1", "002_0")
    write_images(
        tmp_path, [f"Play_Instrument/FrenchHorn/Train/Norm_Play_FrenchHorn_{crop_id}.JPG" for crop_id in crop_ids]
    )
    manifest = datasets.read(tmp_path)
    first, second, third = manifest.get_column("group")
    assert first == second != third
    assert manifest.classes == ["play_frenchhorn"]


def test_an_invalid_protocol_or_layout_raises_a_user_error(ppmi_archive, stanford40_root):
    with pytest.raises(UserError, match="Choose from: 24, 12, bassoon"):
        ran_dist.check(ppmi_archive, protocol="kazoo")
    with pytest.raises(UserError, match="no images for PPMI"):
        ran_dist.check(stanford40_root, dataset="ppmi")


def test_stanford40_has_boxes_only_with_the_boxes_protocol(stanford40_root):
    assert not any(datasets.read(stanford40_root).get_column("box"))
    assert all(datasets.read(stanford40_root, protocol="boxes").get_column("box"))


def test_stanford40_lists_allow_editor_formatting_and_reject_a_title(stanford40_root):
    expected_fingerprint = datasets.read(stanford40_root).compute_fingerprint()
    list_file = stanford40_root / "ImageSplits/train.txt"
    list_file.write_bytes(b"\xef\xbb\xbf\r\n" + list_file.read_bytes().upper().replace(b"\n", b" \r\n\r\n"))
    assert datasets.read(stanford40_root).compute_fingerprint() == expected_fingerprint

    list_file.write_text("My training images\nwaving_001.jpg\n")
    with pytest.raises(UserError, match=r"Line 1 of ImageSplits/train\.txt"):
        datasets.read(stanford40_root)


def test_stanford40_missing_files_are_listed(stanford40_root):
    (stanford40_root / "JPEGImages/waving_001.jpg").unlink()
    (stanford40_root / "XMLAnnotations/bowing_001.xml").write_text("<annotation>")
    result = ran_dist.check(stanford40_root, protocol="boxes")
    assert (result["samples"], len(result["unreadable"])) == (4, 2)


def test_real_stanford40_has_the_published_counts(real_data_directory):
    manifest = datasets.read(real_data_directory / "stanford40", protocol="boxes")
    assert (len(manifest.classes), manifest.split_counts) == (40, {"train": 4000, "test": 5532})
    assert manifest.get_column("box")[0] == [20, 42, 193, 299]


def test_synthetic_data_is_deterministic_for_a_seed(tmp_path):
    for name, seed in (("a", 0), ("b", 0), ("c", 1)):
        synthetic_images.write_stanford40(tmp_path / name, train_count=1, test_count=1, seed=seed)
    first, same_seed, other_seed = (datasets.read(tmp_path / name).compute_fingerprint() for name in "abc")
    assert first == same_seed != other_seed
