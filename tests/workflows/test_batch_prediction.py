import csv
import shutil

import pytest
from pyarrow import parquet

import ran_dist
from ran_dist import UserError
from tests import helpers


def test_csv_output_keeps_file_order_lists_unreadable_files_and_escapes_formulas(grid_sweep, colour_dataset, tmp_path):
    directory = shutil.copytree(colour_dataset, tmp_path / "new")
    (directory / "test/bad.png").write_bytes(b"no picture")

    result = ran_dist.predict_to(tmp_path / "predictions.csv", "tabled", directory)

    rows = list(csv.DictReader((tmp_path / "predictions.csv").read_text().splitlines()))
    assert result["files"] == len(rows) == 94
    error_row = rows.pop(0)
    assert error_row["error"] == result["unreadable"][0]["reason"]
    assert not error_row["label"]
    for row, prediction in zip(rows, ran_dist.predict("tabled", directory), strict=True):
        assert (row["file"], row["label"].lstrip("'"), row["error"]) == (prediction["file"], prediction["label"], "")
        probabilities = {name: float(row[f"p_{name}"]) for name in helpers.SPECIAL_CHARACTER_LABELS.values()}
        assert probabilities == pytest.approx(prediction["probabilities"], abs=1e-4)
    assert {row["label"] for row in rows} == {"<script>", "'=1+1", "a_b% $"}


def test_a_small_batch_does_not_start_ray(grid_sweep, colour_dataset, tmp_path):
    ran_dist.predict_to(tmp_path / "predictions.parquet", "tabled", colour_dataset / "test/red")
    table = parquet.read_table(tmp_path / "predictions.parquet")
    predictions = ran_dist.predict("tabled", colour_dataset / "test/red")
    expected = [prediction["probabilities"]["<script>"] for prediction in predictions]
    assert table["p_<script>"].to_pylist() == pytest.approx(expected, abs=1e-4)


def test_a_detector_writes_one_parquet_row_per_segment(ray_cluster, detector_sweep, skeleton_dataset, tmp_path):
    file = skeleton_dataset / "joints/joints_s02_e01.txt"
    ran_dist.predict_to(tmp_path / "segments.parquet", "detector", file)
    rows = parquet.read_table(tmp_path / "segments.parquet").to_pylist()
    segments = ran_dist.predict("detector", file)[0]["segments"]
    actual = [(row["label"], row["start"], row["end"]) for row in rows]
    expected = [(segment["label"], segment["start"], segment["end"]) for segment in segments]
    assert actual
    assert actual == expected
    assert {row["file"] for row in rows} == {str(file)}


def test_an_existing_file_and_an_unknown_suffix_are_rejected(grid_sweep, leaky_manifest_file, colour_dataset):
    with pytest.raises(UserError, match="exists"):
        ran_dist.predict_to(leaky_manifest_file, "tabled", colour_dataset)
    with pytest.raises(UserError, match=r"end in \.csv or \.parquet"):
        ran_dist.predict_to("predictions.xlsx", "tabled", colour_dataset)
