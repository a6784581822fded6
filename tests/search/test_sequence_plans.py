"""Tests the budgeted search for skeletons and video.

On 250 training and 50 validation samples, a full-length trial takes 100 s, and so its refit takes 120 s.
"""

import math
from types import SimpleNamespace

import pytest
from hypothesis import assume, given, seed, settings
from hypothesis import strategies as st

from ran_dist.search import budget, stage_runner
from ran_dist.search.runtime import SweepRuntime
from tests.search import factories
from tests.search.factories import LIMIT_SECONDS, LOCAL, RAY, get_trial_counts, get_trial_lengths, plan_stage

CLIPS_PER_SECOND = {"skeletons": 375, "video": 75}
FALLBACK_MESSAGE = "The budget is too short for a search in each fold, so all train the default model."


def create_context(modality="skeletons", overrides=None, **fields):
    return factories.create_context(modality, overrides, **{"clips_per_second": CLIPS_PER_SECOND[modality], **fields})


@pytest.mark.parametrize(("modality", "repeats"), [("skeletons", 10), ("video", 2)])
def test_a_sufficient_budget_keeps_full_trials_and_reserves_the_refit(modality, repeats):
    schedule, messages = plan_stage(create_context(modality), "screen", 900)
    assert get_trial_lengths(schedule) == {(12, repeats)}
    assert get_trial_counts(schedule) == {0: 200}
    assert schedule.until == LIMIT_SECONDS - (120 + 1)
    assert messages == ()


@pytest.mark.parametrize(("modality", "repeats"), [("skeletons", 5), ("video", 1)])
def test_trials_are_shortened_until_two_and_the_refit_fit(modality, repeats):
    schedule, messages = plan_stage(create_context(modality), "screen", (1 + 2 * 50) + (1 + 60))
    assert get_trial_lengths(schedule) == {(12, repeats)}
    assert schedule.until == LIMIT_SECONDS - (1 + 60)
    assert messages == (f"To fit the budget, a trial makes {12 * repeats} passes over the data.",)


def test_concurrent_trials_count_as_one_round():
    schedule, _ = plan_stage(create_context(**RAY), "screen", (8 + 50) + (8 + 60))
    assert get_trial_lengths(schedule) == {(12, 5)}
    assert schedule.until == LIMIT_SECONDS - (8 + 60)


def test_a_refit_on_several_workers_reserves_their_startup_time():
    schedule, _ = plan_stage(create_context(overrides={"workers": 2}, **RAY), "screen", 900)
    assert schedule.until == LIMIT_SECONDS - (30 + 120)


def test_a_single_trial_on_a_worker_is_shortened_together_with_its_refit():
    schedule, _ = plan_stage(create_context(overrides={"full": True, "trials": 1}), "train", (3 + 50) + (3 + 60))
    assert get_trial_lengths(schedule) == {(12, 5)}
    assert schedule.until == LIMIT_SECONDS - (3 + 60)


def test_the_deadline_exceeds_the_budget_if_the_shortest_trials_do_not_fit():
    schedule, _ = plan_stage(create_context(), "screen", 5)
    assert get_trial_lengths(schedule) == {(4, 1)}
    assert schedule.until == LIMIT_SECONDS - 5 + (1 + 2 * budget.MIN_TRIAL_SECONDS)


@pytest.mark.parametrize("pinned", [{"epochs": 12}, {"repeats": 10}])
def test_a_pinned_length_is_not_shortened(pinned):
    schedule, messages = plan_stage(create_context(overrides=pinned), "screen", 162)
    assert get_trial_lengths(schedule) == {(12, 10)}
    assert messages == ()


def test_each_fold_is_searched_if_two_shortened_trials_per_fold_fit():
    schedule, messages = plan_stage(create_context(fold_count=3), "screen", (1 + 6 * 50) + (1 + 3 * 60))
    assert get_trial_counts(schedule) == {0: 200, 1: 200, 2: 200}
    assert get_trial_lengths(schedule) == {(12, 5)}
    assert schedule.until == LIMIT_SECONDS - (1 + 3 * 60)
    assert FALLBACK_MESSAGE not in messages


@pytest.mark.parametrize(("modality", "model", "repeats"), [("skeletons", "sta-lstm", 5), ("video", "amv-lstm", 1)])
def test_all_folds_train_the_default_model_if_a_search_does_not_fit(modality, model, repeats):
    schedule, messages = plan_stage(create_context(modality, fold_count=3), "screen", (1 + 50) + (1 + 3 * 60))
    assert get_trial_counts(schedule) == {0: 1}
    assert schedule.plans[0].planned[0].model == model
    assert get_trial_lengths(schedule) == {(12, repeats)}
    assert schedule.until == LIMIT_SECONDS - (1 + 3 * 60)
    assert messages[0] == FALLBACK_MESSAGE


def test_a_grid_is_shortened_but_keeps_all_its_trials():
    context = create_context(overrides={"model": ["lstm", "sta-lstm"], "seeds": 2}, fold_count=2)
    schedule, messages = plan_stage(context, "screen", (1 + 8 * 25) + (1 + 2 * 30))
    assert get_trial_counts(schedule) == {0: 4, 1: 4}
    assert get_trial_lengths(schedule) == {(10, 3)}
    assert FALLBACK_MESSAGE not in messages


def test_a_detector_reserves_time_for_its_background_clips_and_its_validation():
    schedule, _ = plan_stage(create_context("video", untrimmed=True, clips_per_second=200), "screen", 900)
    trial_seconds = 2 * 6000 / 200 * 1.7
    assert schedule.until == pytest.approx(LIMIT_SECONDS - (1 + 1.2 * trial_seconds))


def test_a_large_data_set_reserves_no_refit():
    schedule, _ = plan_stage(create_context(train_count=5000), "screen", 1 + 2 * 200)
    assert get_trial_lengths(schedule) == {(12, 1)}
    assert schedule.until == LIMIT_SECONDS


def test_without_a_budget_nothing_is_measured_or_shortened():
    context = create_context(overrides={"budget": None, "trials": 5}, clips_per_second=None)
    schedule, _ = plan_stage(context, "screen", 0)
    assert factories.get_stages(context)[0].get_trial_to_measure(context) is None
    assert (get_trial_counts(schedule), get_trial_lengths(schedule), schedule.until) == ({0: 5}, {(12, 10)}, math.inf)


def test_the_runner_plans_with_the_time_that_remains_after_the_measurement(monkeypatch, capsys):
    clock = SimpleNamespace(now=0)

    def measure_training_throughput(trial, *arguments):
        assert trial.model == "sta-lstm"
        clock.now += LIMIT_SECONDS - 162
        return CLIPS_PER_SECOND["skeletons"]

    monkeypatch.setattr(stage_runner.throughput, "measure_training_throughput", measure_training_throughput)
    context = create_context(clips_per_second=None, encoders={"": None})
    time_budget = budget.TimeBudget(0, LIMIT_SECONDS, clock=lambda: clock.now)
    runtime = SweepRuntime(None, SimpleNamespace(encoder_store=None), None, time_budget)
    schedule = stage_runner.plan_stage(factories.get_stages(context)[0], context, runtime, [])
    assert get_trial_lengths(schedule) == {(12, 5)}
    assert "a trial makes 60 passes" in capsys.readouterr().err


@seed(0)
@settings(max_examples=300, deadline=None, database=None)
@given(
    modality=st.sampled_from(["skeletons", "video"]),
    executor=st.sampled_from([LOCAL, RAY]),
    train_count=st.integers(20, 400),
    fold_count=st.integers(1, 6),
    clips_per_second=st.floats(20, 5000),
    remaining_seconds=st.integers(20, LIMIT_SECONDS),
)
def test_a_plan_stays_within_the_budget_whenever_the_shortest_trials_fit(
    modality, executor, train_count, fold_count, clips_per_second, remaining_seconds
):
    context = create_context(
        modality, train_count=train_count, fold_count=fold_count, clips_per_second=clips_per_second, **executor
    )
    schedule, _ = plan_stage(context, "screen", remaining_seconds)
    trial = schedule.plans[0].planned[0]
    seconds_per_pass = train_count / clips_per_second * context.task.training_overhead
    startup_seconds = context.startup_costs.pool_seconds
    required_trial_count = sum(min(plan.count, 2) for plan in schedule.plans.values())
    search_rounds = math.ceil(required_trial_count / context.max_concurrency)
    refit_rounds = math.ceil(fold_count / context.max_concurrency)

    def estimate_search_seconds(trial_seconds):
        return startup_seconds + search_rounds * trial_seconds

    def estimate_refit_seconds(trial_seconds):
        return startup_seconds + refit_rounds * trial_seconds * len(context.manifest) / train_count

    min_seconds = max(budget.MIN_TRIAL_SECONDS, seconds_per_pass)
    assume(estimate_search_seconds(min_seconds) + estimate_refit_seconds(min_seconds) <= remaining_seconds)
    trial_seconds = trial.epochs * trial.repeats * seconds_per_pass
    tolerance = 1e-6
    elapsed_seconds = LIMIT_SECONDS - remaining_seconds
    assert elapsed_seconds + estimate_search_seconds(trial_seconds) <= schedule.until + tolerance
    assert schedule.until + estimate_refit_seconds(trial_seconds) <= LIMIT_SECONDS + tolerance
