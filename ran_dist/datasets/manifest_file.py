"""Reads a manifest file: a CSV or Parquet table with one row per sample."""

import math
import posixpath
import re
import unicodedata
from collections.abc import Iterator, Mapping

from ran_dist import storage
from ran_dist.datasets import class_directories, table_reader
from ran_dist.datasets.manifest import UNSPLIT, Manifest, Sample, normalize_attribute_value, table_of
from ran_dist.datasets.source import TABLE_SUFFIXES, Source
from ran_dist.datasets.table_reader import ParsedTable
from ran_dist.errors import UserError, format_list
from ran_dist.media import MODALITIES

PROTOCOLS = ("classification", "detection")
EDGE_COLUMNS = ("left", "top", "right", "bottom")
XYWH_COLUMN_SETS = (("x", "y", "w", "h"), ("x", "y", "width", "height"), ("left", "top", "width", "height"))
TIME_UNITS_BY_KIND = {"video": ("time", "s", "sec", "seconds"), "skeletons": ("frame", "frames")}
ALL_TIME_UNITS = (*TIME_UNITS_BY_KIND["video"], *TIME_UNITS_BY_KIND["skeletons"], "ms", "min")
COLUMN_ALIASES = {
    "path": ("file_path", "file", "file_name", "image_path", "video_path", "image", "video", "clip"),
    "label": ("labels", "class", "class_name", "action", "gesture", "expression", "emotion", "category"),
    "split": ("set", "subset", "partition", "usage"),
    "subject": ("subject", "subject_id", "participant", "participant_id", "person", "person_id", "actor", "actor_id"),
    "box": (),
    "left": ("x_min", "x1"),
    "top": ("y_min", "y1"),
    "right": ("x_max", "x2"),
    "bottom": ("y_max", "y2"),
    "start": tuple(f"start_{unit}" for unit in ALL_TIME_UNITS),
    "end": tuple(f"end_{unit}" for unit in ALL_TIME_UNITS),
}
NO_SUBJECTS_NOTE = (
    "The manifest has no column named subject, so its files are split one by one. If people recur, the score is too "
    "high for new ones."
)


def recognises(source: Source) -> bool:
    """Return whether `source` is a single CSV, TSV or Parquet file."""
    return len(source.files) == 1 and source.files[0].lower().endswith(TABLE_SUFFIXES)


def read(source: Source, protocol: str | None) -> Manifest:
    """Return the samples that the manifest file of `source` lists, or raise `UserError` for an invalid row."""
    file = _find_manifest_file(source)
    table = table_reader.read(source, file, COLUMN_ALIASES, required=("path", "label"))
    base_directory = source.location(file).rpartition("/")[0]
    samples = _deduplicate_samples(table, dict(_parse_samples(table, base_directory)))
    kind = _detect_modality(table, samples)
    _validate_boxes_and_spans(table, samples, kind, protocol)
    _validate_time_units(table, kind)
    manifest = Manifest(table=table_of(samples.values()), kind=kind, untrimmed=protocol == "detection")
    if any(manifest.get_column("group")) or "test" in manifest.split_counts:
        return manifest
    return manifest.with_note(NO_SUBJECTS_NOTE)


def _find_manifest_file(source: Source) -> str:
    table_files = [file for file in source.files if file.lower().endswith(TABLE_SUFFIXES)]
    preferred_files = [file for file in table_files if posixpath.basename(file).lower().startswith("manifest.")]
    candidates = preferred_files or table_files
    if len(candidates) != 1:
        raise UserError(
            f"{source.name} holds {format_list(candidates) or 'no table'}. Give the manifest, or name it manifest.csv."
        )
    return candidates[0]


def _validate_boxes_and_spans(
    table: ParsedTable, samples: Mapping[int, Sample], kind: str, protocol: str | None
) -> None:
    for row_number, sample in samples.items():
        if sample.box and kind == "skeletons":
            raise table.create_row_error(row_number, "a box applies to images and video, and this is a skeleton.")
        if sample.span and kind == "images":
            raise table.create_row_error(
                row_number, "start and end apply to skeletons and video, and this is an image."
            )
        if sample.span and kind == "skeletons" and any(bound % 1 for bound in sample.span):
            raise table.create_row_error(row_number, "a skeleton's start and end are whole frames, counted from 0.")
        if not sample.span and protocol == "detection":
            raise table.create_row_error(row_number, "--protocol detection needs a start and an end for each action.")


def _validate_time_units(table: ParsedTable, kind: str) -> None:
    """Raise `UserError` if the header of the start or end column names a unit that `kind` does not use."""
    if kind not in TIME_UNITS_BY_KIND:
        return
    valid_units = TIME_UNITS_BY_KIND[kind]
    for header in (table.columns[name] for name in ("start", "end") if name in table.columns):
        unit = re.sub("^(start|end)_?", "", table_reader.normalize_column_name(header))
        if unit and unit not in valid_units:
            raise UserError(f"{table.name} has the column {header}, but {kind} must be timed in {valid_units[-1]}.")


def _parse_samples(table: ParsedTable, base_directory: str) -> Iterator[tuple[int, Sample]]:
    """Yield the number and the sample of each row. Relative paths are resolved against `base_directory`."""
    box_columns = _find_box_columns(table)
    reserved_columns = ("path", "label", "split", "start", "end", *box_columns)
    attribute_columns = [name for name in table.columns if name not in reserved_columns]
    required_columns = ["path", "label"]
    for name in ("split", "subject"):
        # If some rows have a split or a subject, a row without one could be assigned to the wrong split.
        if any(row.get(name) for row in table.rows.values()):
            required_columns.append(name)

    for row_number, row in table.rows.items():
        if empty_columns := [name for name in required_columns if not row[name]]:
            raise table.create_row_error(row_number, f"its {table.columns[empty_columns[0]]} is empty.")
        split = class_directories.parse_split_name(row["split"]) if "split" in required_columns else UNSPLIT
        if not split:
            raise table.create_row_error(row_number, f"its split is {row['split']!r}, but must be train, val or test.")
        try:
            box = _parse_box(row, box_columns, table.separator)
            span = _parse_span(row, table.separator)
        except ValueError as error:
            raise table.create_row_error(row_number, str(error)) from None
        path = row["path"] if "://" in row["path"] else posixpath.normpath(row["path"].replace("\\", "/"))
        is_absolute = re.match(r"/|[A-Za-z]:/|\w+://", path)
        id_suffix = ",".join(f"{value:.10g}" for value in (box or []) + (span or []))
        sample = Sample(
            id=f"{path}#{id_suffix}" if id_suffix else path,
            location=path if is_absolute else f"{base_directory}/{path}",
            label=row["label"],
            split=split,
            group=normalize_attribute_value(row["subject"]) if "subject" in required_columns else None,
            box=box,
            span=span,
            attributes={name: row[name] for name in attribute_columns if row[name]},
        )
        yield row_number, sample


def _find_box_columns(table: ParsedTable) -> tuple[str, ...]:
    for names in (("box",), EDGE_COLUMNS, *XYWH_COLUMN_SETS):
        if table.columns.keys() >= set(names):
            return names
    headers = [header for name, header in table.columns.items() if name in EDGE_COLUMNS or "bbox" in name]
    # The format of a "bbox" column differs between annotation tools.
    if len(headers) > 2 or any("bbox" in header.lower() for header in headers):
        raise UserError(
            f"{table.name} has {format_list(headers)}, but a box needs {', '.join(EDGE_COLUMNS)}, or x, y, width, "
            "height."
        )
    return ()


def _parse_box(row: Mapping[str, str], columns: tuple[str, ...], separator: str) -> list[float] | None:
    cells = re.findall(r"[^\s,;()\[\]]+", row["box"]) if columns == ("box",) else [row[name] for name in columns]
    if not any(cells):
        return None
    if len(cells) != 4:
        raise ValueError(f"its box is {row['box']!r}, but must be four numbers: {', '.join(EDGE_COLUMNS)}.")
    values = [_parse_number(cell, "box", separator) for cell in cells]
    if columns in XYWH_COLUMN_SETS:
        left, top, width, height = values
        right = left + width
        bottom = top + height
    else:
        left, top, right, bottom = values
    if left >= right or top >= bottom:
        raise ValueError(
            f"its box is empty, read as {', '.join(EDGE_COLUMNS)}: {left:g}, {top:g}, {right:g}, {bottom:g}."
        )
    return [left, top, right, bottom]


def _parse_span(row: Mapping[str, str], separator: str) -> list[float] | None:
    if not (row.get("start") or row.get("end")):
        return None
    start = _parse_time(row.get("start", ""), "start", separator)
    end = _parse_time(row.get("end", ""), "end", separator)
    if not 0 <= start < end:
        raise ValueError(f"its start, {row['start']}, must be 0 or more and before its end, {row['end']}.")
    return [start, end]


def _parse_time(cell: str, column: str, separator: str) -> float:
    """Parse a number, ``minutes:seconds`` or ``hours:minutes:seconds``."""
    parts = reversed(cell.split(":"))
    return sum(60**exponent * _parse_number(part, column, separator) for exponent, part in enumerate(parts))


def _parse_number(cell: str, column: str, separator: str) -> float:
    """Parse a finite number with a decimal point or a decimal comma."""
    # In a comma-separated file, a comma before three digits may also be a thousands separator.
    is_ambiguous = separator == "," and re.fullmatch(r"[1-9]\d{0,2},\d{3}", cell)
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        value = math.nan
    if is_ambiguous or not math.isfinite(value):
        content = repr(cell) if cell else "an empty cell"
        raise ValueError(f"its {column} has {content}, where a number such as 1234.5 belongs.")
    return value


def _deduplicate_samples(table: ParsedTable, samples: dict[int, Sample]) -> dict[int, Sample]:
    """Drop the `samples` that repeat an earlier row, and raise `UserError` for those that contradict one."""
    first_row_by_input: dict[str, int] = {}
    first_row_by_label: dict[str, int] = {}
    for row_number, sample in samples.items():
        input_key = f"{posixpath.normpath(sample.location)} {sample.box} {sample.span}"
        first_row = first_row_by_input.setdefault(input_key, row_number)
        for field, column in (("label", "label"), ("split", "split"), ("group", "subject")):
            if getattr(sample, field) != getattr(samples[first_row], field):
                value = table.rows[row_number][column]
                first_value = table.rows[first_row][column]
                raise table.create_row_error(
                    row_number, f"{sample.id} has the {column} {value!r}, and in row {first_row} {first_value!r}."
                )
        label_row = first_row_by_label.setdefault(_normalize_label(sample.label), row_number)
        first_spelling = samples[label_row].label
        if first_spelling != sample.label:
            raise table.create_row_error(
                row_number,
                f"its label is {sample.label!r}, and row {label_row}'s {first_spelling!r}. Spell them alike.",
            )
    return {row_number: samples[row_number] for row_number in first_row_by_input.values()}


def _normalize_label(label: str) -> str:
    """Remove accidental differences from `label`: letter case, spaces, invisible characters and Unicode form."""
    normalized = unicodedata.normalize("NFKC", label).casefold()
    return "".join(character for character in normalized if character.isprintable() and character != " ")


def _detect_modality(table: ParsedTable, samples: Mapping[int, Sample]) -> str:
    """Return the one modality of the files of `samples`, which must exist. A directory holds a video's frames."""
    missing_rows = []
    first_row_by_kind: dict[str, int] = {}
    for row_number, sample in samples.items():
        try:
            is_file = storage.get_file_info(sample.location).is_file
            exists = is_file or storage.exists(sample.location)
        except (OSError, ValueError) as error:
            raise table.create_row_error(row_number, f"{sample.location} cannot be reached: {error}") from error
        if not exists:
            missing_rows.append(row_number)
            continue
        kind = (
            next((name for name in MODALITIES if MODALITIES[name].matches_suffix(sample.location)), None)
            if is_file
            else "video"
        )
        if not kind:
            path = table.rows[row_number]["path"]
            raise table.create_row_error(row_number, f"{path} is no image, skeleton or video, by its suffix.")
        first_row_by_kind.setdefault(kind, row_number)
    if missing_rows:
        row_number, *other_rows = missing_rows
        others = f" Nor do the files of row {format_list(other_rows)}." if other_rows else ""
        raise table.create_row_error(
            row_number,
            f"{samples[row_number].location} does not exist.{others} Paths are relative to the manifest's directory.",
        )
    (first_kind, first_row), *other_kinds = first_row_by_kind.items()
    if other_kinds:
        other_kind, row_number = other_kinds[0]
        raise table.create_row_error(
            row_number, f"it lists {other_kind}, and row {first_row} {first_kind}. A manifest holds one kind."
        )
    return first_kind
