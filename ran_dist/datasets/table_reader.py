"""Reads Parquet files and the CSV exports of spreadsheets as tables with named columns. Every cell stays a string."""

import csv
import itertools
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pyarrow as pa
from pyarrow import parquet

from ran_dist import storage
from ran_dist.datasets.source import Source
from ran_dist.errors import UserError, format_list

SEPARATORS = ",;\t|"
# The header must be among this many non-empty rows at the start of the file.
HEADER_SEARCH_ROW_COUNT = 20

type NumberedRow = tuple[int, list[str]]
type ColumnAliases = Mapping[str, Sequence[str]]


class _HeaderScore(NamedTuple):
    """How closely a row resembles a header. A higher score is closer."""

    known_column_count: int
    non_empty_cell_count: int


@dataclass(frozen=True)
class ParsedTable:
    """The parsed content of a CSV or Parquet file."""

    name: str
    columns: dict[str, str]
    """The file's header text for each canonical column name."""
    rows: dict[int, dict[str, str]]
    """The rows by the number that a spreadsheet shows. Parquet rows are numbered from 1."""
    separator: str

    def create_row_error(self, row_number: int, cause: str) -> UserError:
        """Return an error that names the file, `row_number` and `cause`. Row 0 is the header of a Parquet file."""
        position = f"Row {row_number}" if row_number else "The header"
        return UserError(f"{position} of {self.name}: {cause}")


def read(source: Source, file: str, aliases: ColumnAliases, required: Sequence[str]) -> ParsedTable:
    """Parse `file`, which must have the `required` columns.

    `aliases` holds the alternative names of each canonical column. Other columns keep their normalised names.
    """
    if file.lower().endswith(".parquet"):
        separator = ""
        rows = _read_parquet_rows(source, file)
    else:
        lines = source.read_text(file).encode().splitlines(keepends=True)  # str.splitlines splits at more characters.
        separator = _detect_separator(file, lines, aliases)
        rows = _parse_csv_rows(file, lines, separator, strict=True)
    first_rows = list(itertools.islice(rows, HEADER_SEARCH_ROW_COUNT))
    if not first_rows:
        raise UserError(f"{file} is empty. It needs a header with {' and '.join(required)}, and rows below it.")

    header_number, header = max(first_rows, key=lambda row: _score_header(row[1], aliases))
    names = _resolve_column_names(header, aliases)
    columns = {name: header_text for name, header_text in zip(names, header, strict=True) if name}
    table = ParsedTable(file, columns, {}, separator)
    if missing_columns := [name for name in required if name not in names]:
        raise table.create_row_error(
            header_number,
            f"there is no column named {' or '.join(missing_columns)}, only {format_list(columns.values(), 10)}.",
        )
    if duplicate_columns := [name for name in columns if names.count(name) > 1]:
        raise table.create_row_error(header_number, f"two columns are named {duplicate_columns[0]}. Rename one.")

    first_data_rows = [(row_number, cells) for row_number, cells in first_rows if row_number > header_number]
    for row_number, cells in itertools.chain(first_data_rows, rows):
        if any(cells[len(names) :]):
            raise table.create_row_error(
                row_number, f"it has more cells than the header. Quote any that holds {separator!r}."
            )
        if cells != header:  # Concatenated files repeat the header.
            named_cells = itertools.zip_longest(names, cells, fillvalue="")
            table.rows[row_number] = {name: cell for name, cell in named_cells if name}
    if not table.rows:
        raise table.create_row_error(header_number, "this header has no rows below it.")
    return table


def normalize_column_name(name: str) -> str:
    """Convert a column `name` to snake case: ``Start (s)`` becomes ``start_s``."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", name).lower()).strip("_")


def _resolve_column_names(header: list[str], aliases: ColumnAliases) -> list[str]:
    """Return the canonical name of each cell of `header`. If several aliases match, the first in `aliases` is used."""
    names = [
        "" if re.fullmatch(r"unnamed_\d+|index_level_\d+", name) else name
        for name in map(normalize_column_name, header)
    ]
    keys = [name.replace("_", "") for name in names]
    for canonical_name, alternatives in aliases.items():
        for candidate in (canonical_name, *alternatives):
            candidate_key = candidate.replace("_", "")
            if candidate_key in keys:
                names = [
                    canonical_name if key == candidate_key else name for name, key in zip(names, keys, strict=True)
                ]
                break
    return names


def _score_header(cells: list[str], aliases: ColumnAliases) -> _HeaderScore:
    known_columns = aliases.keys() & _resolve_column_names(cells, aliases)
    return _HeaderScore(len(known_columns), sum(map(bool, cells)))


def _detect_separator(file: str, lines: list[bytes], aliases: ColumnAliases) -> str:
    """Return the separator that yields the best header."""

    def score_separator(separator: str) -> _HeaderScore:
        rows = _parse_csv_rows(file, lines, separator, strict=False)
        first_rows = itertools.islice(rows, HEADER_SEARCH_ROW_COUNT)
        return max((_score_header(cells, aliases) for _, cells in first_rows), default=_HeaderScore(0, 0))

    return max(SEPARATORS, key=score_separator)


def _parse_csv_rows(file: str, lines: list[bytes], separator: str, *, strict: bool) -> Iterator[NumberedRow]:
    """Yield the non-empty rows of `lines`. A syntax error raises `UserError` if `strict`, or else ends the rows."""
    reader = csv.reader(map(bytes.decode, lines), delimiter=separator, strict=strict)
    row_number = 0
    try:
        for row_number, cells in enumerate(reader, 1):
            stripped_cells = [cell.strip() for cell in cells]
            if any(stripped_cells):
                yield row_number, stripped_cells
    except csv.Error as error:
        if strict:
            raise UserError(f"Row {row_number + 1} of {file}: a quotation mark is out of place ({error}).") from None


def _read_parquet_rows(source: Source, file: str) -> Iterator[NumberedRow]:
    try:
        with storage.open_random_access(source.location(file)) as stream:
            table = parquet.read_table(stream)
    except pa.ArrowException as error:
        raise UserError(f"Cannot read {file} as Parquet: {error}") from error
    yield 0, table.column_names
    columns = [column.to_pylist() for column in table.columns]
    for row_number, values in enumerate(zip(*columns, strict=True), 1):
        cells = list(map(_format_cell, values))
        if any(cells):
            yield row_number, cells


def _format_cell(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(map(_format_cell, value))
    is_nan = value != value
    if value is None or is_nan or isinstance(value, bytes | dict):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).strip()
