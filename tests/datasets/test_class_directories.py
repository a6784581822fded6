import shutil
import tarfile

import pytest

import ran_dist
from ran_dist import UserError, datasets
from tests.helpers import write_images

UNSPLIT_FILES = ["cat/1.png", "cat/2.png", "dog/1.png"]


@pytest.mark.parametrize(
    ("files", "expected_splits"),
    [
        (UNSPLIT_FILES, {"all": 3}),
        (["pets/v2/cat/1.PNG", "pets/v2/cat/day 1/2.Jpeg", "pets/v2/dog/1.png"], {"all": 3}),
        (["Train/cat/1.png", "Train/dog/1.png", "TEST/cat/1.png"], {"train": 2, "test": 1}),
        (["x/training_set/cat/1.png", "x/valid/dog/1.png", "x/test/cat/1.png"], {"train": 1, "val": 1, "test": 1}),
        (["train/cat/1.png", "train/dog/1.png"], {"train": 2}),
        (["seg_train/seg_train/cat/1.png", "seg_test/seg_test/dog/1.png"], {"train": 1, "test": 1}),
        (["cat/train/1.png", "dog/train/1.png", "dog/test/1.png"], {"train": 2, "test": 1}),
    ],
)
def test_common_class_directory_layouts_are_read(tmp_path, files, expected_splits):
    result = ran_dist.check(write_images(tmp_path, files))
    assert result["classes"] == ["cat", "dog"]
    assert result["splits"] == expected_splits
    assert result["unreadable"] == []


def test_a_class_may_be_named_train(tmp_path):
    assert ran_dist.check(write_images(tmp_path, ["train/1.png", "bus/1.png"]))["classes"] == ["bus", "train"]


def test_system_files_are_ignored_and_unreadable_files_are_listed(tmp_path):
    write_images(
        tmp_path, [*UNSPLIT_FILES, "__MACOSX/cat/1.png", "cat/._1.png", ".ipynb_checkpoints/1.png", "loose.png"]
    )
    for name, content in {".DS_Store": b"x", "Thumbs.db": b"x", "text.jpg": b"hello", "empty.png": b""}.items():
        (tmp_path / "dog" / name).write_bytes(content)

    result = ran_dist.check(tmp_path)

    assert (result["samples"], result["classes"]) == (3, ["cat", "dog"])
    assert {entry["file"] for entry in result["unreadable"]} == {"loose.png", "dog/text.jpg", "dog/empty.png"}


def test_a_duplicate_in_another_split_is_a_leak(tmp_path):
    write_images(tmp_path, ["train/cat/1.png", "train/dog/1.png", "test/dog/1.png"])
    shutil.copy(tmp_path / "train/cat/1.png", tmp_path / "train/cat/again.png")
    shutil.copy(tmp_path / "train/dog/1.png", tmp_path / "test/dog/copy.png")
    expected_leak = {"kind": "copy", "files": ["test/dog/copy.png", "train/dog/1.png"], "splits": ["test", "train"]}
    assert ran_dist.check(tmp_path)["leaks"] == [expected_leak]


@pytest.mark.parametrize("archive_format", ["zip", "tar", "gztar", "xztar"])
def test_an_archive_has_the_fingerprint_of_its_directory(tmp_path, archive_format):
    directory = write_images(tmp_path / "pets", UNSPLIT_FILES)
    archive = shutil.make_archive(tmp_path / "pets", archive_format, tmp_path, "pets")
    assert datasets.read(archive).compute_fingerprint() == datasets.read(directory).compute_fingerprint()


def test_an_archive_cannot_write_outside_its_directory(tmp_path, session_home):
    write_images(tmp_path, ["1.png"])
    with tarfile.open(tmp_path / "odd.tar", "w") as archive:
        archive.add(tmp_path / "1.png", "../../escaped.png")
    with pytest.raises(UserError, match="Cannot unpack"):
        ran_dist.check(tmp_path / "odd.tar")
    assert not list(session_home.rglob("escaped.png"))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ([], "is empty"),
        ([".DS_Store"], "is empty"),
        (["cat/notes.doc"], "holds no images or skeletons"),
        (["cat/1.png", "cat/2.png"], "only one class, 'cat'"),
        (["1.png", "2.png"], "in no class folder"),
        (["train/1.png", "test/1.png"], "no class folders inside"),
        (["train/cat/1.png", "extra/dog/1.png"], "beside them extra"),
    ],
)
def test_an_invalid_layout_raises_a_user_error(tmp_path, files, message):
    with pytest.raises(UserError, match=message):
        ran_dist.check(write_images(tmp_path, files))


def test_a_corrupt_archive_raises_a_user_error(tmp_path):
    (tmp_path / "pets.zip").write_bytes(b"not a zip")
    with pytest.raises(UserError, match="Cannot unpack"):
        ran_dist.check(tmp_path / "pets.zip")
