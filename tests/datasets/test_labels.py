import pytest

import ran_dist
from ran_dist import UserError
from tests import helpers


def write_manifest(directory, labels):
    files = [f"{index}.png" for index in range(len(labels))]
    helpers.write_images(directory, files)
    rows = (f"{file},{label}\n" for file, label in zip(files, labels, strict=True))
    (directory / "labels.csv").write_text("path,label\n" + "".join(rows))
    return directory / "labels.csv"


@pytest.mark.parametrize("command", [ran_dist.check, lambda data: ran_dist.tune(data, "angles")], ids=["check", "tune"])
def test_a_column_of_angles_is_rejected(tmp_path, command):
    manifest = write_manifest(tmp_path, [f"{index % 24 * 1.5}" for index in range(30)])
    with pytest.raises(UserError, match="mostly unique: 30 samples have 24 different labels"):
        command(manifest)


def test_angles_in_ranges_are_classes(tmp_path):
    result = ran_dist.check(write_manifest(tmp_path, [index % 13 * 15 - 90 for index in range(39)]))
    assert len(result["classes"]) == 13
    assert not [note for note in result["notes"] if "omits" in note]


def test_classes_without_a_validation_or_test_sample_are_listed(tmp_path):
    notes = ran_dist.check(write_manifest(tmp_path, ["common"] * 10 + ["rare"] * 2 + ["single"]))["notes"]
    (validation_note,) = [note for note in notes if "no validation sample" in note]
    (test_note,) = [note for note in notes if "no test sample" in note]
    assert validation_note.endswith("'rare' (2), 'single' (1).")
    assert test_note.endswith(": 'single' (1).")


def test_a_class_whose_files_are_all_unreadable_is_an_error(tmp_path):
    helpers.write_colour_dataset(tmp_path, {"": 3})
    for file in (tmp_path / "red").iterdir():
        file.write_bytes(b"damaged")
    with pytest.raises(UserError, match=r"No sample of class 'red' can be read: red/000.png \(not a JPEG"):
        ran_dist.check(tmp_path)
