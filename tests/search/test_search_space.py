import math
from dataclasses import replace

import pytest

from ran_dist import config_loader, datasets, tasks
from ran_dist.config import LogRange, Trial
from ran_dist.datasets import splits
from ran_dist.models import MODELS
from ran_dist.pipelines import PIPELINES
from ran_dist.search import budget
from ran_dist.search.search_space import Planner
from ran_dist.trials.sampler import TrialSampler
from ran_dist.trials.stage import TrialRecord
from tests.search.factories import create_manifest


def create_planner(modality, manifest, flags, seconds=math.inf):
    settings = config_loader.build_tune_settings(flags)
    return Planner(PIPELINES[modality], tasks.create_task(manifest), settings, manifest, {}, seconds)


@pytest.mark.parametrize("protocol", ["odd-even", "detection"])
@pytest.mark.parametrize("settings", [{}, {"model": ["mean", "lstm"]}, {"frames": 7, "lr": 0.5}])
def test_the_initial_trials_lie_in_the_optuna_search_space(skeleton_dataset, protocol, settings):
    manifest = splits.complete_splits(datasets.read(skeleton_dataset, protocol=protocol), 0.15, 0)
    plan = create_planner("skeletons", manifest, settings).create_plan([""], 9)
    assert len(plan.planned) >= 2
    for trial in plan.planned:
        for name, values in plan.space.items():
            value = getattr(trial, name)
            if isinstance(values, LogRange):
                assert values.low <= value <= values.high
            else:
                assert value in values


@pytest.mark.parametrize(
    ("fraction", "epochs", "repeats"), [(2, 12, 10), (0.5, 12, 5), (0.15, 9, 2), (0.05, 6, 1), (0, 1, 1)]
)
def test_a_trial_is_shortened_by_its_repeats_before_its_epochs(fraction, epochs, repeats):
    shortened_trial = budget.shorten_trial(Trial(epochs=12, repeats=10), fraction)
    assert (shortened_trial.epochs, shortened_trial.repeats) == (epochs, repeats)


@pytest.mark.parametrize(("settings", "seconds", "heads"), [({}, 60, 3), ({}, 1, 1), ({"recipe": "paper"}, 60, 1)])
def test_a_head_ensemble_is_the_default_only_with_enough_time_and_no_paper_recipe(
    colour_dataset, settings, seconds, heads
):
    planner = create_planner("images", datasets.read(colour_dataset), settings, seconds)
    assert planner.create_plan(["resnet50"], 9).planned[0].heads == heads


@pytest.mark.parametrize(("flags", "expected_batch_size"), [({}, 5), ({"batch_size": 32}, 32)])
def test_the_defaults_of_a_model_apply_to_its_trials_only_and_yield_to_flags(monkeypatch, flags, expected_batch_size):
    monkeypatch.setitem(MODELS, "eleatt", replace(MODELS["eleatt"], defaults={"batch_size": 5}))
    plan = create_planner("skeletons", create_manifest("skeletons", 100, 20), flags).create_plan([""], 40)
    sampler = TrialSampler(plan, "accuracy", lag=None)
    running_records = []
    for number in range(plan.count):
        trial = sampler.propose_trial(running_records).trial
        running_records.append(TrialRecord(number, trial, "screen", None, f"/trial-{number}"))

    batch_sizes = {(record.trial.model == "eleatt", record.trial.batch_size) for record in running_records}
    assert batch_sizes == {(True, expected_batch_size), (False, 32)}
    assert "eleatt" in [record.trial.model for record in running_records[len(plan.planned) :]]
