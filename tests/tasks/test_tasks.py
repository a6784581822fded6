"""Tests of what a sweep and the training loop read from a task."""

import math
from dataclasses import replace

import pytest
import torch

from ran_dist import UserError, tasks
from ran_dist.config import Settings, Trial
from ran_dist.datasets.manifest import Manifest, Sample, table_of
from ran_dist.models.network import Output
from ran_dist.pipelines.skeletons import SKELETONS
from ran_dist.tasks.base import LabelledPredictions

CLASSIFICATION = tasks.restore_task(None)
LOCALIZATION = tasks.restore_task([10, 10, 10])
SAMPLES = Manifest(
    table=table_of([Sample(id=name, location=name, label=name, span=(5, 15)) for name in ("a", "b")]), kind="skeletons"
)


def test_annotations_select_the_task():
    assert isinstance(tasks.create_task(SAMPLES), tasks.Classification)
    assert tasks.create_task(replace(SAMPLES, untrimmed=True)) == LOCALIZATION
    assert CLASSIFICATION.describe_data(SAMPLES) == "2 classes of skeletons"
    assert LOCALIZATION.describe_data(SAMPLES) == "2 classes to detect in skeletons"


def test_localization_has_a_background_output():
    assert CLASSIFICATION.get_output_count(["a", "b"]) == 2
    assert LOCALIZATION.get_output_names(["a", "b"]) == ["a", "b", "(no action)"]


def test_localization_sweeps_only_models_with_a_frame_gate():
    assert CLASSIFICATION.select_searched_models(SKELETONS.models) == SKELETONS.models
    assert CLASSIFICATION.select_initial_models(SKELETONS.models, ("lstm",)) == ("lstm",)
    assert LOCALIZATION.select_searched_models(SKELETONS.models) == ("sta-lstm", "ta-lstm")
    assert LOCALIZATION.select_initial_models(SKELETONS.models, ("lstm",)) == ("sta-lstm", "ta-lstm")


def test_only_localization_rejects_dense_sampling():
    settings = Settings(pinned={"sampling": "dense"})
    CLASSIFICATION.validate_settings(settings)
    with pytest.raises(UserError, match="--sampling dense"):
        LOCALIZATION.validate_settings(settings)


def test_localization_loss_adds_the_frame_gate_term():
    output = Output(torch.zeros(2, 3), None, saliency=torch.zeros(2, 4))
    arguments = (output, torch.tensor([0, 2]), {"frame_labels": torch.ones(2, 4)}, torch.ones(3), Trial())
    assert CLASSIFICATION.loss.compute_sum(*arguments).item() == pytest.approx(2 * math.log(3))
    assert LOCALIZATION.loss.compute_sum(*arguments).item() == pytest.approx(2 * math.log(3) + 2 * math.log(2))


def test_only_classification_fits_a_temperature():
    result = LabelledPredictions(SAMPLES, ["a", "b"], {}, temperature=1.0, logits=torch.eye(2))
    assert "temperature" in CLASSIFICATION.compute_validation_scores(result)
    assert "temperature" not in LOCALIZATION.compute_validation_scores(result)
