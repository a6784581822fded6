import json
import shutil

import pytest
import ray

import ran_dist
from ran_dist import config_loader
from ran_dist.tracking import store
from ran_dist.workflows import sweep
from tests import helpers


def are_all_cpus_free():
    return ray.available_resources().get("CPU") == pytest.approx(ray.cluster_resources()["CPU"])


def summarize_trials(runs):
    return [(run.data.params, run.data.metrics["val_loss"], run.data.tags["outcome"]) for run in runs]


def test_the_winner_is_the_best_trial_on_validation_data(image_sweep):
    trials = helpers.get_trial_runs(image_sweep)
    (winner,) = [run for run in trials if "winner" in run.data.tags]
    best = max(run.data.metrics["val_balanced_accuracy"] for run in trials)
    assert winner.data.metrics["val_balanced_accuracy"] == image_sweep.metrics["val_balanced_accuracy"] == best
    assert (image_sweep.version, image_sweep.champion, image_sweep.metrics["test_samples"]) == (1, True, 21)
    assert image_sweep.metrics["test_accuracy"] > 0.6
    assert image_sweep.subsample is None


def test_every_trial_is_a_closed_child_run_with_the_same_param_and_metric_names(image_sweep):
    trials = helpers.get_trial_runs(image_sweep)
    parent = store.create_client().get_run(image_sweep.run_id)
    assert [run.data.params["stage"] for run in trials] == ["screen"] * 10 + ["fine-tune"]
    assert len({(frozenset(run.data.params), frozenset(run.data.metrics)) for run in trials}) == 1
    assert parent.data.params.keys() == trials[0].data.params.keys()
    assert {run.info.status for run in [parent, *trials]} == {"FINISHED"}
    assert {run.data.tags["outcome"] for run in trials} == {"completed", "stopped early"}
    assert "test_accuracy" in parent.data.metrics
    assert "test_accuracy" not in trials[0].data.metrics


def test_the_finalist_continues_from_the_best_screened_trial_on_two_workers(image_sweep):
    *screened, finalist = helpers.get_trial_runs(image_sweep)
    best = max(screened, key=lambda run: (run.data.metrics["val_balanced_accuracy"], -run.data.metrics["val_loss"]))
    assert (finalist.data.params["workers"], finalist.data.params["settings.frozen"]) == ("2", "False")
    assert finalist.data.params["model"] == best.data.params["model"]
    first_val_loss = store.create_client().get_metric_history(finalist.info.run_id, "epoch/val_loss")[0]
    assert first_val_loss.value == pytest.approx(best.data.metrics["val_loss"], abs=0.15)


def test_test_labels_affect_only_the_test_score(image_sweep, colour_dataset, image_sweep_settings, tmp_path, capsys):
    data = shutil.copytree(colour_dataset, tmp_path / "swapped")
    for old, new in (("red", "x"), ("blue", "red"), ("green", "blue"), ("x", "green")):
        (data / "test" / old).rename(data / "test" / new)

    swapped = ran_dist.tune(data, "colours", finalists=0, **image_sweep_settings)

    screened = helpers.get_trial_runs(image_sweep)[:10]
    assert summarize_trials(helpers.get_trial_runs(swapped)) == summarize_trials(screened)
    best = max((run.data.metrics["val_balanced_accuracy"], -run.data.metrics["val_loss"]) for run in screened)
    assert (swapped.metrics["val_balanced_accuracy"], -swapped.metrics["val_loss"]) == best
    assert swapped.metrics["test_accuracy"] < 0.34
    assert swapped.metrics["test_accuracy"] == ran_dist.evaluate(f"colours/{swapped.version}", data)["accuracy"]
    # Its validation score is not higher, so it is not promoted.
    assert not swapped.champion
    stderr = capsys.readouterr().err
    assert f"ran-dist promote colours {swapped.version}" in stderr
    assert "Features of" not in stderr.partition("Scoring")[0]


def test_full_trials_that_are_stopped_early_free_their_cpus_and_close_their_runs(
    ray_cluster, colour_dataset, tiny_backbone_settings, tmp_path
):
    # With seed 1, the second trial scores below the first, so it is pruned.
    settings = config_loader.build_tune_settings(
        tiny_backbone_settings
        | {"full": True, "trials": 2, "model": "base", "epochs": 4, "batch_size": 8, "lr": 0.02, "seed": 1}
    )
    result = sweep.run_sweep("tune", colour_dataset, "full", settings, start_time=0)

    trials = helpers.get_trial_runs(result)
    assert [run.data.tags["outcome"] for run in trials] == ["completed", "stopped early"]
    assert {run.info.status for run in trials} == {"FINISHED"}
    assert not result.frozen
    assert helpers.wait_until(are_all_cpus_free, timeout_seconds=20)


def test_a_budget_too_small_for_one_pass_uses_a_subsample_of_two_unsplit_classes(
    ray_cluster, tiny_backbone_settings, tmp_path, capsys
):
    data = helpers.write_colour_dataset(tmp_path, {"": 20}, classes=("red", "blue"))

    result = ran_dist.tune(data, "hurried", budget="1s", **tiny_backbone_settings | {"backbone": "test_resnet@48"})

    assert "uses a sample: 4 of 34" in capsys.readouterr().err
    assert (result.trials, result.metrics["test_samples"]) == (1, 6)
    scores = ran_dist.evaluate("hurried", data, split="test")
    assert (scores["samples"], scores["accuracy"]) == (6, result.metrics["test_accuracy"])

    scores = ran_dist.evaluate("hurried", data, split="val")
    assert scores["samples"] == 6
    version_tags = store.create_client().get_model_version("hurried", "1").tags
    for metric in ("balanced_accuracy", "loss"):
        assert result.metrics[f"val_{metric}"] == pytest.approx(scores[metric], abs=1e-4)
        assert float(version_tags[f"val_{metric}"]) == result.metrics[f"val_{metric}"]
    assert result.subsample == {"train": {"used": 2, "total": 28}, "val": {"used": 2, "total": 6}}
    run_tags = store.create_client().get_run(result.run_id).data.tags
    assert json.loads(run_tags["subsample"]) == result.subsample
    assert "2 of 28 training samples" in result.notes[-1]
    assert result.notes[-1] in run_tags["notes"]
