"""Tests the refit stage. A refit of 120 passes over 300 samples takes 100 s."""

import math

import pytest

from ran_dist import UserError
from tests.search.factories import RAY, create_context, create_record, get_stages, get_trial_lengths, plan_stage


def create_screened_record(number, accuracy, **fields):
    return create_record(number, accuracy, samples_per_second=360, epochs=12, repeats=10, **fields)


@pytest.mark.parametrize(
    ("fields", "remaining_seconds", "expected"),
    [
        ({}, 1 + 100, (12, 10)),
        ({}, 1 + 75, (11, 8)),
        ({}, -20, (12, 6)),
        ({"untrimmed": True}, 1 + 150, (11, 8)),
        ({"fold_count": 4}, 1 + 4 * 75, (11, 8)),
        ({"fold_count": 4, **RAY}, 8 + 2 * 75, (11, 8)),
        ({"fold_count": 4, "overrides": {"workers": 2}, **RAY}, 4 * (30 + 75), (11, 8)),
    ],
)
def test_a_refit_is_shortened_to_the_remaining_time_but_not_below_60_percent(fields, remaining_seconds, expected):
    context = create_context("skeletons", **fields)
    schedule, _ = plan_stage(context, "refit", remaining_seconds, [create_screened_record(1, 0.5)])
    assert list(schedule.plans) == list(range(len(context.folds)))
    assert get_trial_lengths(schedule) == {expected}
    assert schedule.until == math.inf


def test_each_fold_refits_its_own_best_trial():
    trials = [
        create_screened_record(1, 0.9, model="lstm"),
        create_screened_record(2, 0.5, model="sta-lstm"),
        create_screened_record(3, 0.5, model="lstm", fold=1),
        create_screened_record(4, 0.6, model="sta-lstm", fold=1),
    ]
    schedule, _ = plan_stage(create_context("skeletons", fold_count=2), "refit", 900, trials)
    assert [plan.planned for plan in schedule.plans.values()] == [[trials[0].trial], [trials[3].trial]]


def test_the_winners_are_the_refits_and_a_fold_without_a_search_is_marked():
    context = create_context("skeletons", fold_count=2)
    refits = [create_record(2, None, stage="refit"), create_record(3, None, stage="refit", fold=1)]
    winners = get_stages(context)[-1].select_winners(context, [create_screened_record(1, 0.5), *refits])
    assert [winner.trained for winner in winners] == refits
    assert [(winner.selected.number, winner.selected.fold) for winner in winners] == [(1, 0), (1, 1)]
    assert [winner.was_searched for winner in winners] == [True, False]
    assert winners[0].manifest.split_counts == {"train": 300}


def test_a_failed_refit_is_an_error():
    context = create_context("skeletons")
    trials = [create_screened_record(1, 0.5), create_record(2, None, stage="refit", error="out of memory")]
    with pytest.raises(UserError, match="Refitting the winner failed: out of memory"):
        get_stages(context)[-1].select_winners(context, trials)
