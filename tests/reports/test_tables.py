import csv
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ran_dist.reports.tables import Table
from ran_dist.search.ablation import classify_difference

CELL_TEXTS = st.text("=+-@\t\r\n \"',a1_%&$#{}\\~^", max_size=8)


@given(text=CELL_TEXTS)
def test_csv_escapes_formulas(text):
    _, (cell, _) = csv.reader(io.StringIO(Table(["a", "b"], [[text, 1]]).to_csv(), newline=""))
    assert cell in (text, f"'{text}")
    assert not cell.lstrip().startswith(tuple("=+-@")) or re.fullmatch(r"[-+]1+", cell)


def test_csv_does_not_escape_signed_numbers():
    assert Table(["angle"], [["-30"], ["=1+1"]]).to_csv().split() == ["angle", "-30", "'=1+1"]


@given(text=CELL_TEXTS)
def test_latex_escapes_special_characters(text):
    cell = Table(["a"], [[text]]).to_latex().splitlines()[4].removesuffix(r" \\")
    assert not set(re.sub(r"\\text\w+\{\}|\\[&%$#_{}]", "", cell)) & set("&%$#_{}\\~^")


def test_latex_preserves_the_cell_text():
    assert r"a\_b\% & 1.0 $\pm$ 0.5 \\" in Table(["a", "b"], [["a_b%", "1.0 ± 0.5"]]).to_latex()


@pytest.mark.parametrize(
    ("seed_scores", "sample_count", "expected_verdict"),
    [
        ([0.80, 0.81, 0.82], 1000, "gain"),
        ([0.60, 0.61, 0.62], 1000, "loss"),
        ([0.70, 0.81, 0.92], 1000, "within the spread"),
        ([0.80, 0.81, 0.82], 10, "too few samples"),
        ([0.81], 1000, "one seed"),
    ],
)
def test_gain_or_loss_must_exceed_seed_variance_and_sampling_error(seed_scores, sample_count, expected_verdict):
    def build_sample_accuracies(accuracy):
        return {str(index): float(index < accuracy * sample_count) for index in range(sample_count)}

    sample_accuracies = build_sample_accuracies(sum(seed_scores) / len(seed_scores))
    verdict = classify_difference(seed_scores, sample_accuracies, [0.70, 0.71, 0.72], build_sample_accuracies(0.71))
    assert verdict == expected_verdict
