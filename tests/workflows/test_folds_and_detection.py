import re
import shutil

import numpy as np
import pytest

import ran_dist
from ran_dist import UserError
from ran_dist.tracking import store
from tests import helpers
from tests.helpers import ACTIONS, CROSS_VALIDATION_SETTINGS


def get_fold_runs(result, fold):
    return [run for run in helpers.get_trial_runs(result) if run.data.params["validation_fold"] == fold]


def get_train_losses(run):
    return [metric.value for metric in store.create_client().get_metric_history(run.info.run_id, "epoch/train_loss")]


def summarize_fold(result, fold):
    return [{"params": run.data.params, "losses": get_train_losses(run)} for run in get_fold_runs(result, fold)]


def test_the_score_is_the_mean_over_folds_and_the_model_is_refitted_on_all_samples(
    cross_validated_sweep, skeleton_dataset
):
    test_accuracies = []
    for fold in "123":
        *screened, refit = get_fold_runs(cross_validated_sweep, fold)
        best = max(screened, key=lambda run: (run.data.metrics["val_balanced_accuracy"], -run.data.metrics["val_loss"]))
        assert len(screened) == 2
        assert refit.data.params == best.data.params | {"stage": "refit"}
        test_accuracies.append(refit.data.metrics["test_accuracy"])
    assert cross_validated_sweep.metrics["test_accuracy"] == pytest.approx(np.mean(test_accuracies))
    assert cross_validated_sweep.metrics["test_accuracy"] > 0.6
    assert (
        cross_validated_sweep.metrics["test_samples"],
        cross_validated_sweep.metrics["test_folds"],
        cross_validated_sweep.refitted,
    ) == (54, 3, True)
    with pytest.raises(UserError, match="all 54 of these"):
        ran_dist.evaluate("folded", skeleton_dataset)


def test_changing_one_folds_test_labels_does_not_change_that_folds_model(
    cross_validated_sweep, skeleton_dataset, tmp_path
):
    label_file = shutil.copytree(skeleton_dataset, tmp_path / "changed") / "actionLabel.txt"
    first_subject_text, remaining_text = label_file.read_text().split("s02_e01")
    rotated_labels = dict(zip(ACTIONS, np.roll(ACTIONS, 1), strict=True))
    relabelled_text = re.sub("[a-z]+ing", lambda match: rotated_labels[match[0]], first_subject_text)
    label_file.write_text(relabelled_text + "s02_e01" + remaining_text)

    changed = ran_dist.tune(label_file.parent, "changed", **CROSS_VALIDATION_SETTINGS)

    assert summarize_fold(changed, "1") == summarize_fold(cross_validated_sweep, "1")
    assert summarize_fold(changed, "2") != summarize_fold(cross_validated_sweep, "2")
    assert (
        changed.metrics["test_fold_1_balanced_accuracy"]
        < cross_validated_sweep.metrics["test_fold_1_balanced_accuracy"]
    )


@pytest.mark.parametrize("workers", [None, pytest.param(2, marks=pytest.mark.slow)])
def test_evaluate_reproduces_the_sweep_scores_of_a_detector(detector_sweep, skeleton_dataset, workers):
    scores = ran_dist.evaluate("detector", skeleton_dataset, workers=workers)
    assert detector_sweep.metrics["test_map"] == detector_sweep.metrics["test_map_0.5"] > 0.5
    for metric in ("map_0.1", "map_0.3", "map_0.5", "map_0.7", "accuracy"):
        assert scores[metric] == pytest.approx(detector_sweep.metrics[f"test_{metric}"], abs=1e-6)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"model": "ran"}, "Choose from: sta-lstm"),
        ({"recipe": "ablation"}, "Unknown model 'base' for skeletons"),
        ({"backbone": "resnet50"}, "--backbone does not apply to skeletons"),
        ({"regions": 8}, "--regions does not apply"),
        ({"joints": "coco"}, "for skeletons in class folders"),
    ],
)
def test_settings_for_another_modality_or_layout_are_rejected(skeleton_dataset, settings, message):
    with pytest.raises(UserError, match=message):
        ran_dist.tune(skeleton_dataset, "mistake", **settings)
