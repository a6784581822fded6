"""Tests the plans for images. An epoch takes 35 s with the whole backbone, and 15.91 s with its last blocks."""

import math
from types import SimpleNamespace

import pytest

from tests.search import factories
from tests.search.factories import LIMIT_SECONDS, create_record, get_trial_counts, plan_stage

BACKBONE = "resnet18"
BACKBONE_LR = 1e-4
SCREENED_TRIALS = [
    create_record(1, 0.7, model="base", backbone=BACKBONE),
    create_record(2, 0.9, model="ran", backbone=BACKBONE, lr=0.002),
    create_record(3, 0.8, model="ran", backbone=BACKBONE),
]


def create_context(overrides=None, **fields):
    defaults = {
        "train_count": 100,
        "val_count": 20,
        "backbones": [BACKBONE],
        "throughputs": {BACKBONE: 10},
        "encoders": {BACKBONE: SimpleNamespace(lr=BACKBONE_LR)},
    }
    return factories.create_context("images", overrides, **defaults | fields)


@pytest.mark.parametrize(
    ("remaining_seconds", "trial_count", "reserved_seconds", "head_count"),
    [(100, 40, 70, 3), (30, 40, 21, 1), (25, 200, 0, 3)],
)
def test_screening_reserves_time_only_if_one_epoch_of_a_finalist_fits(
    remaining_seconds, trial_count, reserved_seconds, head_count
):
    schedule, _ = plan_stage(create_context(), "screen", remaining_seconds)
    assert get_trial_counts(schedule) == {0: trial_count}
    assert schedule.until == LIMIT_SECONDS - reserved_seconds
    assert {(trial.heads, trial.frozen) for trial in schedule.plans[0].planned} == {(head_count, True)}


@pytest.mark.parametrize("overrides", [{"frozen": True}, {"finalists": 0}])
def test_screening_without_finalists_takes_the_whole_budget(overrides):
    schedule, _ = plan_stage(create_context(overrides), "screen", 900)
    assert (get_trial_counts(schedule), schedule.until) == ({0: 200}, LIMIT_SECONDS)


@pytest.mark.parametrize(("stage_name", "overrides", "until"), [("screen", {}, 800), ("train", {"full": True}, 600)])
def test_cross_validation_reserves_a_fixed_fraction_for_the_refits(stage_name, overrides, until):
    schedule, _ = plan_stage(create_context(overrides, fold_count=2), stage_name, 800)
    assert (get_trial_counts(schedule), schedule.until) == ({0: 200, 1: 200}, until)


@pytest.mark.parametrize(
    ("overrides", "expected"),
    [({}, (False, 16)), ({"batch_size": 4}, (False, 4)), ({"frozen": True}, (True, 8))],
)
def test_full_trains_the_backbone_unless_it_is_frozen(overrides, expected):
    schedule, _ = plan_stage(create_context({"full": True, **overrides}), "train", 900)
    assert {(trial.frozen, trial.batch_size) for trial in schedule.plans[0].planned} == {expected}
    assert schedule.until == LIMIT_SECONDS


@pytest.mark.parametrize(
    ("overrides", "remaining_seconds", "trained_fraction", "epochs", "backbone_lr"),
    [
        ({}, 3 + 5 * 35, 1.0, 5, None),
        ({}, 3 + 5 * 35 - 1, 0.17, 5, 2 * BACKBONE_LR),
        ({}, 40, 0.17, 2, 2 * BACKBONE_LR),
        ({"finalist_epochs": 1}, 40, 1.0, 1, None),
        ({"trained_share": 1.0}, 80, 1.0, 2, None),
    ],
)
def test_a_finalist_trains_its_last_blocks_if_the_whole_backbone_does_not_fit(
    overrides, remaining_seconds, trained_fraction, epochs, backbone_lr
):
    schedule, messages = plan_stage(create_context(overrides), "fine-tune", remaining_seconds, SCREENED_TRIALS)
    (trial,) = schedule.plans[0].planned
    assert (trial.trained_share, trial.epochs, trial.backbone_lr) == (trained_fraction, epochs, backbone_lr)
    assert (trial.frozen, trial.batch_size, trial.lr) == (False, 16, pytest.approx(0.0002))
    assert schedule.plans[0].start_from == ["/trial-2/epoch-1.safetensors"]
    assert (schedule.until, messages) == (LIMIT_SECONDS, ())


@pytest.mark.parametrize(
    ("remaining_seconds", "models", "dropped_numbers"),
    [(38, ["ran", "base"], []), (37, ["ran"], [1]), (18, [], [1, 2])],
)
def test_the_last_finalist_is_dropped_until_each_has_one_epoch(remaining_seconds, models, dropped_numbers):
    schedule, messages = plan_stage(create_context({"finalists": 2}), "fine-tune", remaining_seconds, SCREENED_TRIALS)
    assert [trial.model for plan in schedule.plans.values() for trial in plan.planned] == models
    assert [message.partition(".")[0] for message in messages] == [
        f"There is no time to fine-tune trial {number}" for number in dropped_numbers
    ]


def test_without_a_budget_a_finalist_trains_the_whole_backbone_for_all_epochs():
    context = create_context({"budget": None, "trials": 3}, throughputs={})
    assert plan_stage(context, "screen", 0).schedule.until == math.inf
    (trial,) = plan_stage(context, "fine-tune", 0, SCREENED_TRIALS).schedule.plans[0].planned
    assert (trial.trained_share, trial.epochs) == (1.0, 5)


def test_only_end_to_end_trials_need_time_for_validation_after_the_deadline():
    context = create_context()
    stages = factories.get_stages(context)
    assert [stage.training_mode.estimate_validation_seconds(context) for stage in stages] == [0, 2]


@pytest.mark.parametrize(
    ("overrides", "expected"), [({}, [2, 1]), ({"recipe": "ablation"}, [1, 2, 3]), ({"full": True}, [1, 2, 3])]
)
def test_only_screening_without_a_grid_discards_the_weights_of_unranked_trials(overrides, expected):
    context = create_context(overrides)
    retained = factories.get_stages(context)[0].select_retained_trials(context, SCREENED_TRIALS)
    assert [record.number for record in retained] == expected
