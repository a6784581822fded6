"""Infers the people, joints and coordinates of a user's skeleton files, where neither files nor flags specify them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from ran_dist.errors import UnreadableError, UserError
from ran_dist.media import skeleton_files
from ran_dist.media.joint_layouts import JOINT_LAYOUTS
from ran_dist.media.skeletons import create_schema

MAX_SAMPLED_FILES = 16
MAX_SAMPLED_FRAMES_PER_FILE = 32
# Larger x or y values are in pixels. A third value from 0 to 1 is then a confidence, and not a depth.
PIXEL_THRESHOLD = 20
# The confidence of some pose estimators slightly exceeds 1.
MAX_CONFIDENCE = 1.5
# Coordinate counts whose F statistic is no higher than this are tied, and the first of them is chosen.
MIN_F_STATISTIC = 5


class FileStatistics(NamedTuple):
    """Summarizes the readable files of a data set."""

    samples: list[np.ndarray]
    """Sampled frames of some of the files that have the most common shape."""
    coordinates: str | None
    joint_names: list[str]
    """With `coordinates`, the most common names in the files of that shape."""
    frame_shapes: set[tuple[int, ...]]
    """The shapes of one frame, over all files."""


def infer_schema(files: Iterable[bytes], joints: str | None, coordinates: str | None) -> dict[str, Any]:
    """Return the `SkeletonPreprocessor` arguments that fit most `files`, given ``--joints`` and ``--coordinates``."""
    layout_name = joints.lower() if joints and joints.lower() in JOINT_LAYOUTS else None
    joint_count = len(JOINT_LAYOUTS[layout_name].names) if layout_name else _parse_joint_count(joints)
    statistics = _collect_statistics(files)
    if statistics is None:  # Each file's error is reported later.
        return {"people": 1, "joints": joint_count or 1, "coordinates": coordinates or "xyz"}

    coordinates = coordinates or statistics.coordinates
    samples = statistics.samples
    if samples[0].ndim == 2:
        samples = _group_columns(samples, joint_count, coordinates)
    poses = np.concatenate([sample.reshape(-1, *sample.shape[2:]) for sample in samples])
    coordinates = coordinates or _infer_coordinates(poses.reshape(-1, poses.shape[2]))
    if joint_count:  # Several people may then be concatenated along the axis of values or joints.
        people_counts = [math.prod(shape) // (joint_count * len(coordinates)) for shape in statistics.frame_shapes]
    else:
        people_counts = [shape[0] for shape in statistics.frame_shapes if shape[1:] == poses.shape[1:]]
        joint_count = poses.shape[1]
    people_count = max([1, *people_counts])
    vertical_axis = _infer_vertical_axis(poses) if "z" in coordinates else 1
    joint_names = statistics.joint_names if len(statistics.joint_names) == joint_count else []
    if layout_name:
        column_names = joint_names if set(joint_names) != set(JOINT_LAYOUTS[layout_name].names) else []
        return create_schema(layout_name, people_count, coordinates, up=vertical_axis, columns=column_names)
    return {
        "people": people_count,
        "joints": joint_count,
        "coordinates": coordinates,
        "up": vertical_axis,
        "names": joint_names,
    }


def _parse_joint_count(joints: str | None) -> int | None:
    if not joints:
        return None
    if not joints.isdecimal() or int(joints) == 0:
        raise UserError(f"--joints is {joints!r}, but must be a number, or one of: {', '.join(JOINT_LAYOUTS)}.")
    return int(joints)


def _collect_statistics(files: Iterable[bytes]) -> FileStatistics | None:
    """Return None if none of `files` is readable."""
    header_counts_by_shape = defaultdict[Any, Counter[Any]](Counter)
    samples_by_shape = defaultdict[Any, list[np.ndarray]](list)
    frame_shapes = set()
    for data in files:
        try:
            values, coordinates, joint_names = skeleton_files.parse_skeleton_file(data)
        except UnreadableError:
            continue
        shape = values.shape[2:] or values.shape[1:]
        header_counts_by_shape[shape][coordinates, joint_names] += 1
        frame_shapes.add(values.shape[1:])
        if len(samples_by_shape[shape]) < MAX_SAMPLED_FILES:
            stride = len(values) // MAX_SAMPLED_FRAMES_PER_FILE + 1
            samples_by_shape[shape].append(values[::stride].copy())
    if not frame_shapes:
        return None
    most_common_shape = max(header_counts_by_shape, key=lambda shape: header_counts_by_shape[shape].total())
    coordinates, joint_names = header_counts_by_shape[most_common_shape].most_common(1)[0][0]
    return FileStatistics(samples_by_shape[most_common_shape], coordinates, list(joint_names), frame_shapes)


def _infer_vertical_axis(poses: np.ndarray) -> int:
    """Return 1 for y, or 2 if `poses` have a larger extent along z."""
    extents = np.nansum(np.fmax.reduce(poses, 1) - np.fmin.reduce(poses, 1), 0)
    return 1 + int(extents[1:3].argmax())


def _group_columns(tables: list[np.ndarray], joint_count: int | None, coordinates: str | None) -> list[np.ndarray]:
    """Reshape the unnamed columns of `tables` to the joints of one person.

    Columns of the same axis have similar means, which determines the number of coordinates.
    """
    candidate_counts = [len(coordinates)] if coordinates else [3, 2, 4]
    for first_column in _list_first_column_candidates(tables):
        rows = np.concatenate(tables)[:, first_column:]
        valid_counts = [count for count in candidate_counts if rows.shape[1] % (count * (joint_count or 1)) == 0]
        if not valid_counts:
            continue
        means = np.nansum(rows, 0) / np.isfinite(rows).sum(0).clip(min=1)
        coordinate_count = max(
            valid_counts, key=lambda count: max(_compute_f_statistic(means.reshape(-1, count)), MIN_F_STATISTIC)
        )
        return [table[:, first_column:].reshape(len(table), 1, -1, coordinate_count) for table in tables]
    raise UserError(
        f"The files have {tables[0].shape[1]} values per frame, which are not {joint_count or 'whole'} joints of "
        f"{coordinates or '2 to 4 coordinates'}. Check --joints and --coordinates, or give the files a header such as "
        "frame,head_x,head_y,head_z,…"
    )


def _list_first_column_candidates(tables: list[np.ndarray]) -> tuple[int, ...]:
    """Return the column indices at which the coordinates may start, the most likely first.

    A non-decreasing column 0 may be a timestamp, and one that increases in integer steps is the frame number.
    """
    first_columns = [table[np.isfinite(table[:, 0]), 0] for table in tables]
    increments = np.concatenate(list(map(np.diff, first_columns)))
    is_non_decreasing = (increments >= 0).all()
    has_integer_increments = (increments > 0).sum() > 1 and (increments % 1 == 0).all()
    if not is_non_decreasing:
        return (0,)
    return (1, 0) if has_integer_increments else (0, 1)


def _compute_f_statistic(means: np.ndarray) -> float:
    """Return Fisher's F for `means`, [joints, axes]: between-axis over within-axis variance, about 1 by chance."""
    if len(means) < 2:
        return 0.0
    between_variance = len(means) * means.mean(0).var(ddof=1)
    within_variance = means.var(0, ddof=1).mean()
    return float(between_variance / (within_variance + 1e-12))


def _infer_coordinates(points: np.ndarray) -> str:
    if points.shape[1] != 3:
        return "xy" if points.shape[1] == 2 else "xyzc"
    points = points[np.isfinite(points).all(1)]
    may_be_confidence = len(points) > 0 and points[:, 2].min() >= 0 and points[:, 2].max() < MAX_CONFIDENCE
    return "xyc" if may_be_confidence and np.abs(points[:, :2]).max() > PIXEL_THRESHOLD else "xyz"
