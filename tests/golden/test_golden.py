"""Tests that every format that a release stored still loads, and reproduces that release's outputs."""

import csv
import json

import mlflow
import pandas
import pytest

import ran_dist
from ran_dist.reports.prediction_table import PredictionTable
from ran_dist.tracking import registry, store
from ran_dist.tracking.run_reader import RunReader
from tests import helpers
from tests.golden import inputs, outputs, snapshot

EXPECTED = json.loads((snapshot.FORMAT_1 / "expected.json").read_text())


@pytest.fixture(scope="module")
def restored_home(tmp_path_factory):
    root = tmp_path_factory.mktemp("golden")
    return snapshot.restore_home(snapshot.FORMAT_1, root / "home", recorded_root=root)


@pytest.fixture(autouse=True)
def use_restored_home(restored_home, monkeypatch):
    monkeypatch.setenv("RAN_DIST_HOME", str(restored_home))


def assert_matches(actual, expected, path=""):
    """Compare JSON values. Floats may differ by rounding, and `actual` may have additional keys."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_matches(actual[key], value, f"{path}/{key}")
    elif isinstance(expected, list):
        assert len(actual) == len(expected), path
        for index, value in enumerate(expected):
            assert_matches(actual[index], value, f"{path}/{index}")
    elif isinstance(expected, float):
        assert actual == pytest.approx(expected, abs=1e-4), path
    else:
        assert actual == expected, path


def test_the_golden_models_cover_averaged_heads_and_detection():
    assert ran_dist.load("images").metadata.trial.heads == 3
    assert len({region["weight"] for region in EXPECTED["prediction/images"]["attention"]["regions"]}) > 30
    assert EXPECTED["prediction/skeleton-detector"]["segments"]
    assert EXPECTED["prediction/video-detector"]["segments"]


@pytest.mark.parametrize("model_name", outputs.MODELS)
def test_a_registered_model_gives_the_recorded_prediction(model_name):
    assert_matches(outputs.get_prediction(model_name), EXPECTED[f"prediction/{model_name}"])


@pytest.mark.parametrize("model_name", ["images", "skeleton-detector", "video-detector"])
def test_a_registered_model_loads_through_its_stored_pyfunc_file(model_name):
    """The stored file imports the package that this process has already loaded."""
    model = mlflow.pyfunc.load_model(registry.find_model(model_name).source)
    (prediction,) = model.predict(pandas.DataFrame({"file": [inputs.generate_input(model_name)]}))
    assert_matches(prediction, EXPECTED[f"prediction/{model_name}"])


@pytest.mark.parametrize("model_name", outputs.CHECKPOINTED_MODELS)
def test_a_checkpoint_restores_each_weight_and_optimizer_moment(model_name):
    assert_matches(outputs.get_restored_state(model_name), EXPECTED[f"checkpoint/{model_name}"])


@pytest.mark.slow
@pytest.mark.parametrize("model_name", outputs.EXPORTED_MODELS)
def test_an_onnx_export_has_the_recorded_inputs_outputs_and_metadata(model_name, tmp_path):
    assert_matches(outputs.get_onnx_interface(model_name, tmp_path), EXPECTED[f"onnx/{model_name}"])


@pytest.mark.parametrize("model_name", outputs.MODELS)
def test_a_prediction_table_reproduces_the_test_accuracy_of_its_run(model_name):
    run_reader = RunReader(registry.find_model(model_name).run_id)
    test_rows = PredictionTable.from_bytes(run_reader.read_artifact("predictions.parquet")).select_splits("test")
    assert len(test_rows) == run_reader.sweep.metrics["test_samples"]
    assert (test_rows.predicted_labels == test_rows.labels).mean() == pytest.approx(
        run_reader.sweep.metrics["test_accuracy"]
    )
    assert len(test_rows.get_embeddings("after")[0]) == len(test_rows)


def test_a_run_with_an_ablation_table_gives_a_report(tmp_path):
    paths = ran_dist.report("table", tmp_path / "report.html")
    assert paths.keys() == {"html", "csv", "tex"}
    assert "test_resnet@96" in (tmp_path / "report.html").read_text()
    _, *rows = csv.reader((tmp_path / "report-ablation.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [row[:2] for row in rows] == [["test_resnet@96", "base"], ["test_resnet@96", "ran"]]


def test_an_interrupted_sweep_resumes_in_its_run_after_its_home_was_moved(ray_cluster, tmp_path, monkeypatch):
    original_home = tmp_path / "original/home"
    snapshot.restore_home(snapshot.FORMAT_1, original_home, recorded_root=original_home.parent)
    monkeypatch.setenv("RAN_DIST_HOME", str(original_home.rename(tmp_path / "moved")))
    experiment = store.get_or_create_experiment("interrupted")
    (interrupted,) = store.create_client().search_runs([experiment], "attributes.run_name like 'tune%'")
    data = inputs.write_skeleton_dataset(tmp_path / "data")

    result = ran_dist.tune(data, "interrupted", **inputs.INTERRUPTED_SETTINGS)

    assert result.run_id == interrupted.info.run_id
    assert [run.info.status for run in helpers.get_trial_runs(result)] == ["FINISHED"] * 4
    assert not original_home.exists()
