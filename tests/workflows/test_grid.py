import numpy as np
import pytest

import ran_dist
from ran_dist import config_loader, datasets, pipelines
from ran_dist.datasets import splits
from ran_dist.recipes import RECIPES
from ran_dist.reports.prediction_table import PREDICTIONS_FILE, PredictionTable
from ran_dist.search.search_space import Planner
from ran_dist.tasks import Classification
from ran_dist.tracking.run_reader import RunReader
from tests import helpers


def test_a_failed_trial_is_marked_and_every_other_is_scored(grid_sweep):
    trials = helpers.get_trial_runs(grid_sweep)
    assert [run.info.status for run in trials] == ["FINISHED", "FINISHED", "FAILED"] * 2
    assert "diverged" in trials[2].data.tags["error"]
    assert [cell["variant"] for cell in grid_sweep.ablation] == ["base", "ran, regions=8"]
    for index, cell in enumerate(grid_sweep.ablation):
        assert cell["scores"]["map"] == [run.data.metrics["test_map"] for run in trials[index::3]]
    (winner,) = [run for run in trials if "winner" in run.data.tags]
    assert winner.data.metrics["test_map"] == pytest.approx(grid_sweep.metrics["test_map"])
    best_score = max(run.data.metrics.get("val_balanced_accuracy", 0) for run in trials)
    assert winner.data.metrics["val_balanced_accuracy"] == best_score


def test_an_official_split_is_scored_with_and_without_its_leaks(grid_sweep, leaky_manifest_file):
    assert [grid_sweep.metrics[f"test_{key}"] for key in ("samples", "leaked", "clean_samples")] == [24, 3, 21]
    prediction_table = PredictionTable.from_bytes(
        RunReader(grid_sweep.run_id).read_artifact(PREDICTIONS_FILE)
    ).select_splits("test")
    is_correct = prediction_table.predicted_labels == prediction_table.labels
    is_leaked = np.array(prediction_table.table["leaked"])
    assert grid_sweep.metrics["test_accuracy"] == pytest.approx(is_correct.mean())
    assert grid_sweep.metrics["test_clean_accuracy"] == pytest.approx(is_correct[~is_leaked].mean())
    scores = ran_dist.evaluate("tabled", leaky_manifest_file)
    assert [scores[key] for key in ("seen", "leaked", "clean_samples")] == [1, 2, 21]
    for key in ("clean_map", "clean_calibration_error"):
        assert scores[key] == pytest.approx(grid_sweep.metrics[f"test_{key}"], abs=1e-3)


def test_predict_returns_the_calibrated_probabilities_that_were_scored(grid_sweep):
    prediction_table = PredictionTable.from_bytes(RunReader(grid_sweep.run_id).read_artifact(PREDICTIONS_FILE))
    model = ran_dist.load("tabled")
    predictions = model.predict(prediction_table.table["location"].to_pylist())
    probabilities = [list(prediction["probabilities"].values()) for prediction in predictions]
    np.testing.assert_allclose(probabilities, prediction_table.probabilities, atol=1e-3)
    assert model.metadata.temperature == grid_sweep.metrics["val_temperature"] != 1


@pytest.mark.parametrize(
    ("recipe", "modality", "trial_count"),
    [
        ("backbones", "images", 48),
        ("ablation", "images", 24),
        ("sta-ablation", "skeletons", 18),
        ("sta-cnn", "video", 6),
        ("amv-unseen", "video", 9),
    ],
)
def test_each_of_the_papers_experiments_has_the_expected_trial_count(colour_dataset, recipe, modality, trial_count):
    settings = config_loader.build_tune_settings({"recipe": recipe, "full": True})
    pipeline = pipelines.select_pipeline(modality, [cell["model"] for cell in RECIPES[recipe]().grid])
    manifest = splits.complete_splits(datasets.read(colour_dataset), 0.15, 0)
    planner = Planner(pipeline, Classification(), settings, manifest, {"frozen": False})
    planned = planner.create_plan(list(settings.backbone) or [""], default_trial_count=1).planned
    assert len(set(planned)) == trial_count
    assert {(trial.seed, trial.frozen) for trial in planned} == {(seed, False) for seed in range(3)}
