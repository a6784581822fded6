import csv
import io

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

import ran_dist
from ran_dist import UserError, datasets
from ran_dist.datasets import splits, synthetic_video
from tests import helpers, videos

HEADER = ["path", "label", "subject", "light level"]
LABELS = ("007", "NA", 'a;b, "c"')
ROWS = [[f"my photos/{index}.png", LABELS[index % 3], f"s{index // 3}", "dark"] for index in range(12)]


@pytest.fixture(scope="module")
def data_directory(tmp_path_factory):
    return helpers.write_images(
        tmp_path_factory.mktemp("listed"), [*(row[0] for row in ROWS), "a.png", "b.png", "c.mp4"]
    )


def write_csv(directory, text, **options):
    (directory / "list.csv").write_text(text, **options)
    return directory / "list.csv"


def write_parquet(directory):
    columns = dict(zip(HEADER, zip(*ROWS, strict=True), strict=True))
    parquet.write_table(pa.table(columns), directory / "list.parquet")
    return directory / "list.parquet"


def read_samples(file):
    return datasets.read(file).table.select(["id", "label", "group", "attributes"]).to_pylist()


def get_expected_samples():
    rows = [
        {
            "id": path,
            "label": label,
            "group": subject,
            "attributes": [("subject", subject), ("light_level", light_level)],
        }
        for path, label, subject, light_level in ROWS
    ]
    return sorted(rows, key=lambda row: row["id"])


@given(
    separator=st.sampled_from(",;\t"),
    convert_case=st.sampled_from([str.lower, str.upper, str.title]),
    data=st.data(),
)
def test_a_csv_manifest_is_read_identically_in_every_dialect(data_directory, separator, convert_case, data):
    has_byte_order_mark, has_title, has_blank_rows, has_backslashes = (data.draw(st.booleans()) for _ in range(4))
    rows = [[path.replace("/", "\\") if has_backslashes else path, *cells] for path, *cells in ROWS]
    title_rows = [["Labels, by path; 2026", "", "", ""], []] if has_title else []
    blank_rows = [[], [""] * 4] if has_blank_rows else []
    header = [convert_case(name) for name in HEADER]
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator).writerows([*title_rows, header, *rows[:5], *blank_rows, *rows[5:]])
    encoding = "utf-8-sig" if has_byte_order_mark else "utf-8"
    file = write_csv(data_directory, buffer.getvalue(), encoding=encoding, newline="")
    assert read_samples(file) == get_expected_samples()


def test_parquet_matches_csv_and_numeric_labels_become_strings(data_directory):
    assert read_samples(write_parquet(data_directory)) == get_expected_samples()
    typed_columns = {"File": ["a.png", "b.png"], "class": [1.0, 2.0], "box": [[1, 2, 30, 20], None]}
    parquet.write_table(pa.table(typed_columns), data_directory / "typed.parquet")
    manifest = datasets.read(data_directory / "typed.parquet")
    assert (manifest.classes, manifest.get_column("box")) == (["1", "2"], [[1, 2, 30, 20], None])


def test_no_subject_is_in_two_splits(data_directory):
    manifest = splits.complete_splits(datasets.read(write_parquet(data_directory)), 0.2, 0.2)
    assert len(manifest.split_counts) == 3
    assert len(set(zip(manifest.get_column("group"), manifest.get_column("split"), strict=True))) == 4


@pytest.mark.parametrize(
    "text",
    [
        'path,label,box\na.png,x,"[1, 2, 30.5, 20]"',
        "path;label;XMin;YMin;XMax;YMax\na.png;x;1;2;30,5;20",
        "path,label,x,y,width,height\na.png,x,1,2,29.5,18",
    ],
)
def test_common_box_formats_are_read(data_directory, text):
    manifest = datasets.read(write_csv(data_directory, text))
    assert (manifest.get_column("box"), manifest.get_column("attributes")) == ([[1, 2, 30.5, 20]], [[]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title\npath,kind\na.png,x", "Row 2 of list.csv: there is no column named label, only path, kind"),
        ("path,label\na.png,x\n\ngone.png,y\nlost.png,y", r"Row 4 .*gone.png does not exist. Nor do .* row 5"),
        ("path,label\na.png,x\nb.png,y\n./a.png,y", "Row 4 .*a.png has the label 'y', and in row 2 'x'"),
        ("path,label,split\na.png,x,train\na.png,x,test", "Row 3 .*the split 'test'"),
        ("path,label\na.png,x\nb.png,", "Row 3 .*label is empty"),
        ("path,label,subject\na.png,x,1\nb.png,y,", "Row 3 .*subject is empty"),
        ("path,label\na.png,Wave\nb.png,wave", "Row 3 .*Spell them alike"),
        ("path,label\na.png,sit down\nb.png,sit\u00a0down", "Row 3 .*Spell them alike"),
        ("path,label,split\na.png,x,exam", "Row 2 .*must be train, val or test"),
        ("path,label\na.png,x,y", "Row 2 .*more cells than the header"),
        ('path,label\na.png,"x\nb.png,y', "Row 2 .*quotation mark"),
        ("path,label,Label\na.png,x,y", "two columns are named label"),
        ("path,label\na.png,x\nc.mp4,y", "Row 3 .*holds one kind"),
        ("path,label,start,end\na.png,x,1,2", "Row 2 .*this is an image"),
        ("path,label,start,end\nc.mp4,x,3,2", "Row 2 .*before its end"),
        ("path,label,start (ms),end (ms)\nc.mp4,x,1,2", "must be timed in seconds"),
        ("path,label,bbox\na.png,x,1 2 3 4", "a box needs left, top, right, bottom"),
        ("path,label\n", "no rows below it"),
    ],
)
def test_an_invalid_manifest_error_names_the_row(data_directory, text, message):
    with pytest.raises(UserError, match=message):
        ran_dist.check(write_csv(data_directory, text))


def test_skeleton_and_video_spans_are_read_for_classification_or_detection(tmp_path):
    np.save(tmp_path / "a.npy", np.random.default_rng(0).normal(size=(40, 5, 3)))
    synthetic_video.write_video(tmp_path / "a.mp4", map(videos.create_numbered_frame, range(30)), frame_rate=10)
    skeletons = datasets.read(write_csv(tmp_path, "path,label,start,end\na.npy,x,0,10\na.npy,y,20,40"))
    assert (skeletons.kind, skeletons.get_column("span"), skeletons.untrimmed) == (
        "skeletons",
        [[0, 10], [20, 40]],
        False,
    )
    file = write_csv(tmp_path, "video;label;Start (s);End (s)\na.mp4;x;0,5;0:01,5\na.mp4;x;7;9")
    video = datasets.read(file, protocol="detection")
    assert (video.kind, video.get_column("span"), video.untrimmed) == ("video", [[0.5, 1.5]], True)
    assert [entry["file"] for entry in video.unreadable] == ["a.mp4#7,9"]
