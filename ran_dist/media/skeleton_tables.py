"""Parses skeletons in text tables, with one row per frame or per joint, and with or without a header."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ran_dist.errors import UnreadableError
from ran_dist.media.text_tables import NUMBER_PATTERN, TextTable, tokenize_name

CONFIDENCE_TOKENS = ("c", "conf", "confidence", "score", "v", "vis", "visibility", "likelihood")
AXIS_BY_TOKEN = {"x": "x", "y": "y", "z": "z"} | dict.fromkeys(CONFIDENCE_TOKENS, "c")
ROLE_BY_TOKEN = {
    **dict.fromkeys(("frame", "time", "timestamp", "t"), "frame"),
    **dict.fromkeys(("person", "body", "skeleton", "p"), "person"),
    **dict.fromkeys(("joint", "keypoint", "landmark"), "joint"),
    **dict.fromkeys(("label", "class", "action", "subject", "index", "unnamed"), "other"),
}

# Far more than any recording has. A small file that names a new person in each row would otherwise exhaust memory.
MAX_ARRAY_SIZE = 2 * 10**8


class ParsedSkeleton(NamedTuple):
    """Holds the parsed content of a skeleton file."""

    values: np.ndarray
    """[frames, people, joints, coordinates], or [frames, values] if the file does not group them."""
    coordinates: str | None = None
    """The axes, such as ``xyz``, if the file names them."""
    joint_names: tuple[str, ...] = ()
    """The joint names, if the file has them."""


class _JointColumns(NamedTuple):
    indices: np.ndarray
    """The column index of each value, [people, joints, coordinates]."""
    joint_names: tuple[str, ...]


class _PivotedTable(NamedTuple):
    values: np.ndarray
    labels: list[tuple[str, ...]]
    """The distinct values of each key column, in the order of its axis in `values`."""


def create_nan_array(*shape: int) -> np.ndarray:
    """Return a float32 array of `shape` filled with NaN. Raise `UnreadableError` above `MAX_ARRAY_SIZE` elements."""
    if math.prod(shape) > MAX_ARRAY_SIZE:
        raise UnreadableError(f"its frames, people and joints need an array of the shape {shape}, which is too large")
    return np.full(shape, np.nan, np.float32)


def parse_skeleton_table(text: str) -> ParsedSkeleton:
    """Parse the table in `text`, grouping its values by person and joint if a header row names the axes."""
    text_table = TextTable.from_text(text)
    # A row of units or of joint names may be above or below the row that names the axes.
    axis_headers = [header for header in text_table.headers if {"x", "y"} <= set(map(_get_axis, header))]
    if axis_headers:
        return _read_named_columns(text_table, axis_headers[-1])
    header = text_table.headers[-1] if text_table.headers else []
    ignored_columns = {column for column, tokens in enumerate(header) if _get_role(tokens) or not tokens}
    value_columns = [column for column in range(text_table.column_count) if column not in ignored_columns]
    values, _ = text_table.parse_rows(value_columns)
    return ParsedSkeleton(values)


def _read_named_columns(text_table: TextTable, header: list[list[str]]) -> ParsedSkeleton:
    column_by_role = {_get_role(tokens): column for column, tokens in enumerate(header)}
    axis_by_column = {column: axis for column, axis in enumerate(map(_get_axis, header)) if axis}
    coordinates = "".join(axis for axis in "xyzc" if axis in axis_by_column.values())
    values, table = text_table.parse_rows(list(axis_by_column))
    column_indices, joint_names = _find_joint_columns([header[column] for column in axis_by_column], coordinates)
    values = values[:, column_indices]
    key_columns = [column_by_role[role] for role in ("frame", "person") if role in column_by_role]
    people_per_row, joints_per_person = column_indices.shape[:2]
    if "frame" in column_by_role and people_per_row == 1 and joints_per_person == 1:
        values, labels = _pivot_rows(table, [*key_columns, column_by_role.get("joint")], values[:, 0, 0])
        joint_names = labels[-1]
    elif len(key_columns) == 2 and people_per_row == 1:
        values = _pivot_rows(table, key_columns, values[:, 0]).values
    return ParsedSkeleton(values, coordinates, joint_names if len(joint_names) == values.shape[-2] else ())


def _get_axis(tokens: list[str]) -> str | None:
    """Return the axis in the `tokens` of a column name such as ``nose_x``, ``x_nose``, ``x0`` or ``HeadX``."""
    text_tokens = [token for token in tokens if not token.isdecimal()]
    if not text_tokens:
        return None
    return AXIS_BY_TOKEN.get(text_tokens[-1]) or AXIS_BY_TOKEN.get(text_tokens[0])


def _get_role(tokens: list[str]) -> str | None:
    """Return the role of a column that is not a coordinate, such as ``frame``, ``person_id`` or ``Joint name``."""
    if not tokens or _get_axis(tokens):
        return None
    if tokens[0] != "unnamed" and any(map(str.isdecimal, tokens)):
        return None
    return ROLE_BY_TOKEN.get(tokens[0])


def _find_joint_columns(header: list[list[str]], coordinates: str) -> _JointColumns:
    columns_by_key = defaultdict(list)
    for column, tokens in enumerate(header):
        # In p3_x, p means point. In p1_nose_x, it means person.
        has_person_prefix = len(tokens) > 3 and ROLE_BY_TOKEN.get(tokens[0]) == "person" and tokens[1].isdecimal()
        person = tokens[1] if has_person_prefix else ""
        joint_tokens = tokens[2:] if has_person_prefix else tokens
        axis = _get_axis(tokens)
        joint = "_".join(token for token in joint_tokens if AXIS_BY_TOKEN.get(token) != axis)
        columns_by_key[person, joint, str(axis)].append(column)
    people = _order_unique_names(person for person, _, _ in columns_by_key)
    joint_names = _order_unique_names(joint for _, joint, _ in columns_by_key)
    # This inserts an empty list for each absent key, which the check below relies on.
    column_groups = [
        [[columns_by_key[person, joint, axis] for axis in coordinates] for joint in joint_names] for person in people
    ]
    if len({len(columns) for columns in columns_by_key.values()}) > 1:
        raise UnreadableError(f"its header does not have {', '.join(coordinates)} for every joint of every person")
    indices = np.array(column_groups).swapaxes(2, 3).reshape(len(people), -1, len(coordinates))
    return _JointColumns(indices, joint_names)


def _pivot_rows(table: pa.Table, key_columns: Sequence[int | None], values: np.ndarray) -> _PivotedTable:
    """Scatter the rows of `values` into an array with one axis per key column. A key of None adds an axis of size 1."""
    has_values = ~np.isnan(values).reshape(len(values), -1).all(1)
    row_count = has_values.sum()
    indices_per_key = []
    labels_per_key = []
    for key_column in key_columns:
        cells = [""] * row_count if key_column is None else table[key_column].filter(has_values).to_pylist()
        label_by_cell = {cell: _normalize_label(cell) for cell in set(cells)}
        labels = _order_unique_names(map(label_by_cell.__getitem__, cells))
        index_by_label = {label: index for index, label in enumerate(labels)}
        labels_per_key.append(labels)
        indices_per_key.append([index_by_label[label_by_cell[cell]] for cell in cells])
    if len(set(zip(*indices_per_key, strict=True))) < row_count:
        raise UnreadableError(
            "two of its rows are for the same frame and joint. It needs columns named joint and person"
        )
    pivoted = create_nan_array(*map(len, labels_per_key), *values.shape[1:])
    pivoted[tuple(indices_per_key)] = values[has_values]
    return _PivotedTable(pivoted, labels_per_key)


def _normalize_label(cell: str) -> str:
    return cell.strip() if NUMBER_PATTERN.fullmatch(cell.strip()) else "_".join(tokenize_name(cell))


def _order_unique_names(names: Iterable[str]) -> tuple[str, ...]:
    """Deduplicate `names`. Sort them numerically if only their numbers differ, and otherwise keep their order."""
    unique_names = tuple(dict.fromkeys(names))
    prefixes = set()
    number_by_name = {}
    for name in unique_names:
        match = re.fullmatch(r"(\D*?)(-?\d+(?:[.,]\d+)?)", name)
        if match is None:
            return unique_names
        prefixes.add(match[1])
        number_by_name[name] = float(match[2].replace(",", "."))
    if len(prefixes) != 1:
        return unique_names
    return tuple(sorted(unique_names, key=number_by_name.__getitem__))
