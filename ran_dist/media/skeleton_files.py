"""Parses skeleton files. The format is detected from the content, because an upload may have no file name."""

import io
import json
from typing import Any

import numpy as np

from ran_dist.errors import UnreadableError
from ran_dist.media import skeleton_tables
from ran_dist.media.skeleton_tables import ParsedSkeleton, create_nan_array

SUFFIXES = frozenset({".npy", ".csv", ".tsv", ".json", ".skeleton", ".txt"})
# An array with more people than this, and more people than frames, is assumed to have its axes in the wrong order.
MAX_PLAUSIBLE_PEOPLE = 10


def parse_skeleton_file(data: bytes) -> ParsedSkeleton:
    """Parse `data` as a .npy array, JSON, NTU RGB+D text or a text table, and validate the array's shape."""
    values, coordinates, joint_names = _parse_by_format(data)
    if not values.size:
        raise UnreadableError("it contains no frame with a person in it")
    if values.ndim == 3:
        values = values[:, None]
    is_grouped = (
        values.ndim == 4 and values.shape[3] in (2, 3, 4) and values.shape[1] <= max(MAX_PLAUSIBLE_PEOPLE, len(values))
    )
    if values.ndim != 2 and not is_grouped:
        raise UnreadableError(
            f"its array has the shape {values.shape}, but must be (frames, joints, coordinates) or "
            "(frames, people, joints, coordinates), with 2 to 4 coordinates"
        )
    return ParsedSkeleton(values, coordinates, joint_names)


def _parse_by_format(data: bytes) -> ParsedSkeleton:
    if data.startswith(b"\x93NUMPY"):
        try:
            return ParsedSkeleton(np.load(io.BytesIO(data), allow_pickle=False).astype(np.float32))
        except Exception as error:  # A corrupt header raises any error of Python's own parser.
            raise UnreadableError(f"it is truncated, or not a numeric array ({error})") from error
    try:
        text = data.decode("utf-8-sig").lstrip("\r\n ")
    except UnicodeDecodeError:
        raise UnreadableError("it is neither a .npy array nor UTF-8 text") from None
    if not text:
        raise UnreadableError("empty file")
    if text[0] in "[{":
        try:
            return ParsedSkeleton(_convert_json_node(json.loads(text)))
        except (ValueError, TypeError, OverflowError, RecursionError) as error:
            raise UnreadableError(f"it is truncated, or not a JSON array of frames ({error})") from error
    first_lines = text[:40].splitlines()[:2]
    if all(line.strip().isdecimal() for line in first_lines):
        return ParsedSkeleton(_parse_ntu(text.splitlines()), "xyz")
    return skeleton_tables.parse_skeleton_table(text)


def _convert_json_node(node: Any) -> np.ndarray:
    """Convert nested lists to an array. Frames may differ in their number of people, and ``null`` becomes NaN."""
    if isinstance(node, dict):
        node = _unwrap_json_object(node)
    try:
        return np.array(node, np.float32)
    except (ValueError, TypeError):
        if not isinstance(node, list):
            raise
    children = [_convert_json_node(child) for child in node]
    shapes = {child.shape for child in children if child.ndim and child.size}
    inner_shapes = {shape[-2:] for shape in shapes}
    ranks = set(map(len, shapes))
    if len(inner_shapes) > 1 or len(ranks) > 1:
        raise ValueError(f"its elements differ in shape: {' and '.join(map(str, sorted(shapes)[:2]))}")
    stacked = create_nan_array(len(children), *max(shapes, default=(0,)))
    for target, child in zip(stacked, children, strict=True):
        if child.ndim and child.size:
            target[: len(child)] = child
    return stacked


def _unwrap_json_object(node: dict[str, Any]) -> list[Any]:
    """Return the coordinates in `node` if it has an x, or else its only list that does not start with a string."""
    value_by_axis = {skeleton_tables.AXIS_BY_TOKEN.get(key.lower()): value for key, value in node.items()}
    if "x" in value_by_axis:
        return [value_by_axis[axis] for axis in "xyzc" if axis in value_by_axis]
    lists = [value for value in node.values() if isinstance(value, list) and not _starts_with_string(value)]
    if len(lists) != 1:
        raise ValueError(f"an object must contain x and y, or one list, but has {', '.join(node) or 'no keys'}")
    return lists[0]


def _starts_with_string(values: list[Any]) -> bool:
    return bool(values) and isinstance(values[0], str)


def _parse_ntu(lines: list[str]) -> np.ndarray:
    """Parse NTU RGB+D's text format.

    It has a frame count, then per frame a body count, then per body an ID, a joint count and one line per joint.
    """
    joint_lines: list[str] = []
    frame_and_body_indices = []
    body_index_by_id: dict[str, int] = {}
    line_index = 1
    joint_count = 0
    try:
        frame_count = int(lines[0])
        for frame_index in range(frame_count):
            body_count = int(lines[line_index])
            line_index += 1
            for _ in range(body_count):
                body_id = lines[line_index].split()[0]
                body_index = body_index_by_id.setdefault(body_id, len(body_index_by_id))
                frame_and_body_indices.append((frame_index, body_index))
                joint_count = int(lines[line_index + 1])
                line_index += 2
                joint_lines += lines[line_index : line_index + joint_count]
                line_index += joint_count
        if not joint_lines:
            return np.empty(0)
        points = np.loadtxt(joint_lines, np.float32, usecols=(0, 1, 2))
        points = points.reshape(len(frame_and_body_indices), joint_count, 3)
    except (IndexError, ValueError):
        raise UnreadableError(f"it is truncated or corrupt: its header declares {lines[0].strip()} frames") from None
    values = create_nan_array(frame_count, len(body_index_by_id), joint_count, 3)
    values[tuple(np.transpose(frame_and_body_indices))] = points
    return _merge_disjoint_tracks(values)


def _merge_disjoint_tracks(values: np.ndarray) -> np.ndarray:
    """Merge bodies that never occur in the same frame. The sensor assigns a new ID after it loses track of a person."""
    people: list[np.ndarray] = []
    for track in values.swapaxes(0, 1):
        is_present = ~np.isnan(track[:, 0, 0])
        same_person = next((person for person in people if np.isnan(person[is_present, 0, 0]).all()), None)
        if same_person is None:
            people.append(track)
        else:
            same_person[is_present] = track[is_present]
    return np.stack(people, axis=1)
