"""Formats tables as text, CSV and LaTeX, and escapes user-supplied strings. This module has no slow imports."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from ran_dist.config import remove_pretrained_tag

ABLATION_FILE = "ablation.json"
ABLATION_FORMAT_VERSION = 1
SCORE_TITLES = {"accuracy": "Accuracy", "map": "mAP", "holdout_accuracy": "Held-out accuracy", "drop": "Drop"}
LATEX_ESCAPES = {char: f"\\{char}" for char in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",  # Directly after a row's \\, a bracket or a star would be parsed as its argument.
    "*": "{*}",
    "±": r"$\pm$",
    "\n": " ",
    "\r": " ",
}


@dataclass(frozen=True)
class Table:
    """A header and rows, whose leading columns contain text and whose other columns contain numbers."""

    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    text_column_count: int = 1
    """The number of leading columns that contain text."""

    def is_numeric_column(self, index: int) -> bool:
        """Return whether the column at `index` contains numbers, which are aligned right."""
        return index >= self.text_column_count

    def to_lines(self) -> Iterator[str]:
        """Return the header and the rows as lines of plain text with aligned columns."""
        rows = [list(map(str, row)) for row in (self.header, *self.rows)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return ("  ".join(map(str.ljust, row, widths, strict=False)).rstrip() for row in rows)

    def to_csv(self) -> str:
        """Format the table as CSV, with spreadsheet formulas escaped."""
        return format_csv([self.header, *self.rows])

    def to_latex(self) -> str:
        """Format the table as a LaTeX ``tabular`` environment."""
        alignments = "l" * self.text_column_count + "r" * (len(self.header) - self.text_column_count)
        lines = [
            rf"\begin{{tabular}}{{{alignments}}}",
            r"\hline",
            _format_latex_row(self.header),
            r"\hline",
            *map(_format_latex_row, self.rows),
            r"\hline",
            r"\end{tabular}",
        ]
        return "\n".join(lines) + "\n"


def _format_latex_row(row: Sequence[object]) -> str:
    return " & ".join(str(cell).translate(str.maketrans(LATEX_ESCAPES)) for cell in row) + r" \\"


def format_csv(rows: Iterable[Iterable[object]]) -> str:
    """Format `rows` as CSV, with spreadsheet formulas escaped."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows(map(_escape_formula, row) for row in rows)
    return buffer.getvalue()


def _escape_formula(cell: object) -> object:
    """Prefix `cell` with an apostrophe if a spreadsheet would evaluate it. Numbers such as -30 are unchanged."""
    if not isinstance(cell, str):
        return cell
    is_formula = re.match(r"\s*[-=+@]|[\t\r]", cell) and not re.fullmatch(r"[-+][\d.]+", cell)
    return f"'{cell}" if is_formula else cell


@dataclass(frozen=True)
class AblationCell:
    """The result of one variant on one backbone in an ablation grid."""

    backbone: str
    variant: str
    split: str
    """The split that the scores are from."""
    scores: dict[str, list[float]]
    """One value of each metric for each seed. With cross-validation, each value is the mean over the folds."""
    judged: str
    """The metric that `difference` and `verdict` refer to."""
    difference: float
    """The difference from the first variant on the same backbone."""
    verdict: str


def build_ablation_table(cells: Sequence[AblationCell], *, separate_deviations: bool = False) -> Table:
    """Build a table of the mean scores of `cells` in percent, with their standard deviations over the seeds.

    A standard deviation follows a ± sign or, with `separate_deviations`, has its own column.
    """
    has_backbones = any(cell.backbone for cell in cells)
    rows = []
    for cell in cells:
        row: dict[str, object] = {"Backbone": remove_pretrained_tag(cell.backbone)} if has_backbones else {}
        row |= {"Variant": cell.variant, "Seeds": len(cell.scores["accuracy"])}
        row |= _format_score_columns(cell, separate_deviations=separate_deviations)
        row["Difference"] = "" if cell.verdict == "reference" else f"{100 * cell.difference:+.1f}"
        row["Verdict"] = cell.verdict
        rows.append(row)
    return Table(list(rows[0]), [list(row.values()) for row in rows], text_column_count=2 if has_backbones else 1)


def _format_score_columns(cell: AblationCell, *, separate_deviations: bool) -> dict[str, object]:
    scores = dict(cell.scores)
    if holdout_accuracies := scores.get("holdout_accuracy"):
        accuracy_pairs = zip(scores["accuracy"], holdout_accuracies, strict=True)
        scores["drop"] = [accuracy - holdout_accuracy for accuracy, holdout_accuracy in accuracy_pairs]
    columns: dict[str, object] = {}
    for key, title in SCORE_TITLES.items():
        if key not in scores:
            continue
        seed_scores = scores[key]
        mean = 100 * fmean(seed_scores)
        deviation = 100 * stdev(seed_scores) if len(seed_scores) > 1 else None
        if separate_deviations:
            columns[title] = round(mean, 3)
            columns[f"{title} SD"] = "" if deviation is None else round(deviation, 3)
        else:
            columns[title] = f"{mean:.1f}" if deviation is None else f"{mean:.1f} ± {deviation:.1f}"
    return columns
