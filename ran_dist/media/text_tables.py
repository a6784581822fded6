"""Parses numeric text tables, which may have any separator, a title, and any number of header rows."""

import io
import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from pyarrow import csv

from ran_dist.errors import UnreadableError

NUMBER_PATTERN = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?|nan", re.IGNORECASE)
SEPARATORS = ";\t|,"


class ParsedTable(NamedTuple):
    """Holds the parsed rows of a `TextTable`."""

    values: np.ndarray
    """The numeric columns, [rows, columns], with NaN for an empty cell."""
    table: pa.Table
    """All columns. Those that are not numeric are strings."""


@dataclass(frozen=True)
class TextTable:
    """Holds a table's unparsed data rows and its detected structure."""

    rows: list[str]
    separator: str
    column_count: int
    headers: list[list[list[str]]]
    """For each header row, the tokens of each column name."""

    @classmethod
    def from_text(cls, text: str) -> "TextTable":
        """Detect the separator, the header rows and the data rows of `text`."""
        lines = _split_lines(text)
        separator = _detect_separator(lines)
        if separator == " ":
            lines = [" ".join(line.split()) for line in lines]
        data_indices = (index for index, line in enumerate(lines) if _is_data_row(_split_cells(line, separator)))
        first_data_index = next(data_indices, None)
        if first_data_index is None:
            raise UnreadableError("none of its rows contains coordinates")
        column_count = len(_split_cells(lines[first_data_index], separator))
        start_index = first_data_index
        headers = []
        for index in reversed(range(first_data_index)):
            cells = _split_cells(lines[index], separator)
            if len(cells) != column_count:
                continue
            non_empty_cells = list(filter(None, cells))
            if len(non_empty_cells) > column_count / 2:
                headers.append(list(map(tokenize_name, cells)))
            elif start_index == index + 1 and (
                not non_empty_cells or any(map(NUMBER_PATTERN.fullmatch, non_empty_cells))
            ):
                start_index = index  # The first data rows may be empty except for their frame number and label.
        rows = lines[start_index:]
        if not headers and _has_trailing_separator(rows, separator):
            rows = [row[:-1] for row in rows]
            column_count -= 1
        return cls(rows, separator, column_count, headers[::-1])

    def parse_rows(self, numeric_columns: list[int]) -> ParsedTable:
        """Parse `rows`, reading the columns at the indices `numeric_columns` as float32 and the others as strings."""
        if not numeric_columns:
            raise UnreadableError("none of its columns contains coordinates")
        invalid_rows: list[csv.InvalidRow] = []

        def record_invalid_row(row: csv.InvalidRow) -> str:
            invalid_rows.append(row)
            return "error"

        text = "\n".join(self.rows)
        column_names = [str(column) for column in range(self.column_count)]
        column_types = dict.fromkeys(column_names, pa.string())
        column_types |= {column_names[column]: pa.float32() for column in numeric_columns}
        has_decimal_commas = self.separator != "," and "," in text and not re.search(r"\d\.\d", text)
        try:
            table = csv.read_csv(
                io.BytesIO(text.encode()),
                csv.ReadOptions(column_names=column_names, use_threads=False),
                csv.ParseOptions(delimiter=self.separator, invalid_row_handler=record_invalid_row),
                csv.ConvertOptions(column_types=column_types, decimal_point="," if has_decimal_commas else "."),
            )
        except pa.ArrowInvalid as error:
            if invalid_rows:
                raise UnreadableError(self._describe_invalid_row(invalid_rows[0])) from None
            raise UnreadableError(f"it contains a non-numeric value: {str(error).rpartition(': ')[2]}") from None
        return ParsedTable(np.column_stack([table[column].to_numpy() for column in numeric_columns]), table)

    def _describe_invalid_row(self, row: csv.InvalidRow) -> str:
        is_truncated = row.number == len(self.rows) and row.actual_columns < self.column_count
        prefix = "it is truncated: " if is_truncated else ""
        return f"{prefix}row {row.number} of its data has {row.actual_columns} values, and not {self.column_count}"


def tokenize_name(name: str) -> list[str]:
    """Split `name` into lowercase tokens, without its unit: ``LeftHand_2 (mm)`` gives left, hand and 2."""
    without_unit = re.sub(r"\(.*\)|\[\D*\]", "", unicodedata.normalize("NFKC", name))
    without_camel_case = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", without_unit)
    return re.findall(r"[^\W\d_]+|\d+", without_camel_case.lower())


def _split_lines(text: str) -> list[str]:
    """Return the non-blank lines, without trailing rows of empty cells or the ``# `` that numpy puts before headers."""
    lines = [line.removeprefix("# ") for line in text.splitlines() if line.strip()]
    while lines and not lines[-1].strip(SEPARATORS + ' "'):
        lines.pop()
    return lines


def _detect_separator(lines: list[str]) -> str:
    """Return the cell separator of the middle line. A space stands for any run of whitespace."""
    middle_line = lines[-max(len(lines) // 2, 1)].strip(" ") if lines else ""
    separator = next((candidate for candidate in SEPARATORS if candidate in middle_line), " ")
    is_space_separated = " " in middle_line and all(map(NUMBER_PATTERN.fullmatch, middle_line.split()))
    if separator == "," and is_space_separated:  # The commas are decimal separators.
        return " "
    return separator


def _has_trailing_separator(rows: list[str], separator: str) -> bool:
    return all(row.endswith(separator) for row in rows) and not all(row.endswith(2 * separator) for row in rows)


def _split_cells(line: str, separator: str) -> list[str]:
    return [cell.strip(' "') for cell in line.split(separator)]


def _is_data_row(cells: list[str]) -> bool:
    """Return whether `cells` are mostly numbers, other than pandas' default header of 0, 1, 2, …."""
    non_empty_cells = list(filter(None, cells))
    numbers = list(filter(NUMBER_PATTERN.fullmatch, non_empty_cells))
    return len(numbers) >= max(len(non_empty_cells) / 2, 2) and numbers != list(map(str, range(len(numbers))))
