import json

import numpy as np
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ran_dist.errors import UnreadableError, UserError
from ran_dist.media import timeline
from ran_dist.media.joint_layouts import JOINT_LAYOUTS
from ran_dist.media.skeleton_schema import infer_schema
from ran_dist.media.skeletons import SkeletonPreprocessor
from tests.helpers import encode_npy

# Frames, people, joints and axes. The axes have different means, as in real data.
POINTS = (np.random.default_rng(0).normal(size=(6, 2, 5, 3)) * (0.2, 0.4, 0.1) + (1, 0, 3)).round(3)
TWO_PERSON_PREPROCESSOR = SkeletonPreprocessor(
    people=2, joints=5, coordinates="xyz", names=("head", "a", "b", "d", "e")
)
COLUMN_NAMES = [
    f"p{person}_{joint}_{axis}" for person in (1, 2) for joint in ("head", "a", "b", "d", "e") for axis in "xyz"
]
WIDE_TABLE = pandas.DataFrame(POINTS.reshape(6, -1), columns=COLUMN_NAMES)
LONG_TABLE = pandas.DataFrame(
    POINTS.reshape(-1, 3),
    pandas.MultiIndex.from_product([range(8, 14), ["B", "A"], range(5)], names=["Frame", "person_id", "joint"]),
    list("XYZ"),
)
HEADERLESS_CSV = WIDE_TABLE.to_csv(index=False, header=False)


def format_ntu(frames):
    lines = [str(len(frames))]
    for bodies in frames:
        lines.append(str(len(bodies)))
        for body_index, joints in enumerate(bodies):
            lines.append(f"7205759403793110{body_index} 0 1 1 1 1 0 0.02 0.1 2")
            lines.append(str(len(joints)))
            lines += [f"{x} {y} {z} 1 2 3 4 0 0 0 0 2" for x, y, z in joints]
    return "".join(f"{line}\r\n" for line in lines)


def format_json_objects(frames):
    def convert_person(joints):
        return [{"z": z, "y": y, "x": x} for x, y, z in joints]

    return json.dumps({"fps": 30, "frames": [list(map(convert_person, people)) for people in frames.tolist()]})


NTU_TEXT = format_ntu(POINTS)
FILE_BY_FORMAT = {
    "people concatenated": encode_npy(POINTS.reshape(6, 10, 3)),
    "flat array": encode_npy(POINTS.reshape(6, -1)),
    "json": json.dumps(POINTS.tolist()),
    "json objects": format_json_objects(POINTS),
    "ntu": NTU_TEXT,
    "no header": HEADERLESS_CSV,
    "spaces": HEADERLESS_CSV.replace(",", "   "),
    "numbered": WIDE_TABLE.to_csv(header=False),
    "pandas default header": pandas.DataFrame(WIDE_TABLE.to_numpy()).to_csv(),
    "header": WIDE_TABLE.to_csv(index_label="frame"),
    "columns grouped by axis": WIDE_TABLE[sorted(COLUMN_NAMES, key=lambda name: name[-1])]
    .assign(label="wave")
    .to_csv(index=False),
    "spreadsheet": "\ufeffRecording 1\r\n\r\n"
    + WIDE_TABLE.rename(columns=str.upper).to_csv(sep=";", decimal=",", index=False, lineterminator="\r\n\r\n")
    + ";" * 29,
    "columns reversed": WIDE_TABLE[COLUMN_NAMES[::-1]].to_csv(index=False),
    "units": WIDE_TABLE.to_csv(index=False).replace("\n", "\n" + ",".join(["(m)"] * 30) + "\n", 1),
    "trailing separator": HEADERLESS_CSV.replace("\n", ",\n"),
    "one row per named joint": LONG_TABLE.rename(dict(enumerate(["HEAD", "a", "B ", "d", "e"])), level="joint")
    .sort_index(level="joint", sort_remaining=False, kind="stable")
    .to_csv(),
    "quoted": WIDE_TABLE.to_csv(index=False, quoting=1),
    "one row per joint": LONG_TABLE.sort_index(level="joint", sort_remaining=False, kind="stable").to_csv(sep="\t"),
}


def prepare_file(data, preprocessor=TWO_PERSON_PREPROCESSOR):
    return preprocessor.prepare(data.encode() if isinstance(data, str) else data, None)


@pytest.mark.parametrize("file_format", FILE_BY_FORMAT)
def test_every_file_format_gives_the_same_frames(file_format):
    np.testing.assert_equal(prepare_file(FILE_BY_FORMAT[file_format]), prepare_file(encode_npy(POINTS)))


def test_empty_frames_are_dropped_and_missing_people_and_joints_masked():
    with_gaps = POINTS.copy()
    with_gaps[1] = 0
    with_gaps[4] = np.nan
    with_gaps[2, 1] = 0
    with_gaps[3, 0, 2, 1] = np.inf
    ragged = POINTS.tolist()
    ragged[1] = []
    ragged[4] = None
    ragged[2] = ragged[2][:1]
    ragged[3][0][2] = None
    for data in (
        encode_npy(with_gaps),
        json.dumps(ragged),
        pandas.DataFrame(with_gaps.reshape(6, -1)).to_csv(index=False),
    ):
        frames, times = prepare_file(data)
        assert times.tolist() == [0, 2, 3, 5, 6]
        assert np.isnan(frames).all(-1).sum(-1).tolist() == [[0, 0], [0, 5], [1, 0], [0, 0]]


@pytest.mark.parametrize("header", [True, False])
def test_a_table_may_start_with_empty_frames(header):
    frames, times = prepare_file("Take 3\n" + WIDE_TABLE.reindex(range(-2, 6)).to_csv(header=header))
    np.testing.assert_equal((frames, times - 2), prepare_file(encode_npy(POINTS)))


def test_a_second_person_may_be_absent_and_a_static_false_detection_is_dropped():
    assert np.isnan(prepare_file(encode_npy(POINTS[:, 0]))[0]).all((0, 2, 3)).tolist() == [False, True]
    with_static_body = np.concatenate([np.broadcast_to(POINTS[:1, :1], (6, 1, 5, 3)), POINTS], axis=1)
    np.testing.assert_equal(prepare_file(encode_npy(with_static_body)), prepare_file(encode_npy(POINTS)))


def test_a_joint_with_zero_confidence_is_masked():
    with_confidence = np.concatenate([POINTS[:, :1, :, :2], np.full((6, 1, 5, 1), 0.5)], -1)
    with_confidence[2, 0, 3, 2] = 0
    frames, _ = prepare_file(encode_npy(with_confidence), SkeletonPreprocessor(people=1, joints=5, coordinates="xyc"))
    assert np.argwhere(np.isnan(frames[..., 0])).tolist() == [[2, 0, 3]]
    assert frames[0, 0, 0, 2] == 0.5


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (encode_npy(POINTS[:, :, :4]), "has 4 joints of 3 coordinates, but 5 joints of xyz"),
        (encode_npy(np.ones((6, 21))), "make 7 joints, but 5 joints"),
        (encode_npy(POINTS[..., :2]), "2 coordinates, but 5 joints of xyz"),
        (encode_npy(np.ones((3, 300, 5, 2))), "shape"),
        (encode_npy(POINTS * 0), "no frame with a person"),
        (encode_npy(np.array([{}], object)), "not a numeric array"),
        (encode_npy(POINTS)[:-9], "truncated"),
        (FILE_BY_FORMAT["json"][:-9], "truncated"),
        (NTU_TEXT[:-90], "truncated"),
        (HEADERLESS_CSV[:-20], "truncated: row 6"),
        (HEADERLESS_CSV.replace("3.064", "oops"), "oops"),
        (HEADERLESS_CSV.encode("utf-16"), "UTF-8"),
        (LONG_TABLE.droplevel("person_id").to_csv(), "named joint and person"),
        ("[]", "no frame"),
        ("", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "",
)
def test_an_invalid_file_is_rejected_with_its_cause(data, message):
    with pytest.raises(UnreadableError, match=message):
        prepare_file(data)


@given(st.sampled_from(list(FILE_BY_FORMAT.values())), st.integers(0, 900), st.integers(0, 200), st.binary(max_size=4))
def test_a_corrupt_file_is_read_or_rejected_and_never_crashes(data, offset, deleted_count, inserted):
    data = data.encode() if isinstance(data, str) else data
    try:
        frames, _ = prepare_file(data[:offset] + inserted + data[offset + deleted_count :])
    except UnreadableError:
        return
    assert frames.shape[1:] == (2, 5, 3)
    assert not np.isinf(frames).any()


PIXEL_POINTS = np.concatenate([POINTS[..., :2] * 100 + (300, 200), np.full((6, 2, 5, 1), 0.8)], -1)


@pytest.mark.parametrize(
    ("files", "flags", "expected"),
    [
        ([encode_npy(POINTS[:, 0]), encode_npy(POINTS), encode_npy(POINTS[:, :, :4]), b"junk"], {}, (2, 5, "xyz", 1)),
        ([encode_npy(POINTS[..., [0, 2, 1]])], {}, (2, 5, "xyz", 2)),
        ([encode_npy(PIXEL_POINTS)], {}, (2, 5, "xyc", 1)),
        ([encode_npy(POINTS)], {"coordinates": "xyc"}, (2, 5, "xyc", 1)),
        ([FILE_BY_FORMAT["header"].encode()], {}, (2, 5, "xyz", 1)),
        ([FILE_BY_FORMAT["numbered"].encode()], {}, (1, 10, "xyz", 1)),
        ([FILE_BY_FORMAT["numbered"].encode()], {"joints": "5"}, (2, 5, "xyz", 1)),
        ([encode_npy(POINTS[:, :, :3, :2].reshape(6, 12))], {}, (1, 6, "xy", 1)),
        ([encode_npy(np.ones((4, 34, 2)))], {"joints": "COCO"}, (2, 17, "xy", 1)),
    ],
)
def test_the_schema_is_inferred_from_the_files(files, flags, expected):
    schema = infer_schema(files, flags.get("joints"), flags.get("coordinates"))
    assert (schema["people"], schema["joints"], schema["coordinates"], schema["up"]) == expected


@pytest.mark.parametrize(("joints", "message"), [("kinect9", "one of: coco"), ("7", "30 values per frame")])
def test_an_invalid_joints_flag_is_explained(joints, message):
    with pytest.raises(UserError, match=message):
        infer_schema([HEADERLESS_CSV.encode()], joints, None)


def test_named_joints_are_reordered_to_match_the_training_files_or_their_layout():
    assert infer_schema([FILE_BY_FORMAT["header"].encode()], None, None)["names"] == ["head", "a", "b", "d", "e"]
    names = JOINT_LAYOUTS["coco"].names
    points = np.random.default_rng(0).normal(size=(3, 17, 2))
    table = pandas.DataFrame(points.reshape(3, -1), columns=[f"{name}_{axis}" for name in names for axis in "xy"])
    alphabetical = table.sort_index(axis=1).to_csv().encode()
    coco = SkeletonPreprocessor(**infer_schema([alphabetical], "coco", None))
    np.testing.assert_allclose(
        prepare_file(alphabetical, coco)[0], prepare_file(encode_npy(points), coco)[0], atol=1e-2
    )


def test_resampling_interpolates_but_never_with_missing_values():
    frames = np.array([0, 10, np.nan, 30], np.float16)[:, None]
    actual = timeline.resample_sequences([frames], np.array([[0.25, 1, 1.25, 1.75, 3]]))[0, :, 0]
    np.testing.assert_equal(actual, [2.5, 10, 10, np.nan, 30])


def test_spans_count_the_empty_frames_and_frame_intervals_do_not():
    times = np.array([2.0, 3, 7, 8, 9])
    assert timeline.get_frame_interval(times, (3, 8)) == (1, 3)
    assert timeline.convert_to_spans(times, np.array([(0, 2), (1, 4)])).tolist() == [[2, 4], [3, 9]]
    with pytest.raises(UnreadableError, match="no frame to show from 4 to 7"):
        timeline.get_frame_interval(times, (4, 7))
