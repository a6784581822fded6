import math
import random
from typing import NamedTuple

import pytest
from optuna.trial import TrialState

from ran_dist.config import Trial
from ran_dist.pipelines import PIPELINES
from ran_dist.training.epoch import EpochResult
from ran_dist.trials.sampler import Plan, TrialSampler
from ran_dist.trials.stage import TrialRecord

SEARCH_SPACE = {"model": PIPELINES["images"].models, **PIPELINES["images"].search_space}


class SimulatedTrial(NamedTuple):
    trial: Trial
    epoch_count: int


def simulate_search(order_seed, trial_count=24, lag=4, interruption_probability=0):
    """Run a search whose epochs end in a random order. A trial's score is a function of its settings.

    With `interruption_probability` per step, a new sampler replaces the old one and the running trials restart.
    """
    plan = Plan(planned=[Trial(), Trial(model="base")], count=trial_count, space=SEARCH_SPACE)
    trial_sampler = TrialSampler(plan, "accuracy", lag)
    rng = random.Random(order_seed)
    records = []
    while len(records) < trial_count or not all(record.ended for record in records):
        if rng.random() < interruption_probability:
            trial_sampler = TrialSampler(plan, "accuracy", lag)
            for record in records:
                record.pruning_thresholds = {}  # As in a sweep that the release stored.
            trial_sampler.replay_trials(records)
            for record in records:
                if not record.ended:
                    record.epochs = []
        proposal = trial_sampler.propose_trial(records) if len(records) < trial_count else None
        if proposal:
            trial, thresholds = proposal
            records.append(TrialRecord(len(records), trial, "screen", None, "", pruning_thresholds=thresholds))
        record = rng.choice([record for record in records if not record.ended])
        epoch_number = len(record.epochs) + 1
        score = record.trial.lr * 100 - record.trial.dropout
        record.epochs.append(
            EpochResult(epoch_number, 0, {"accuracy": score}, best=True, last=False, samples_per_second=0, data_wait=0)
        )
        if epoch_number == record.trial.epochs or score < record.pruning_thresholds.get(epoch_number, -math.inf):
            record.ended = 1.0
    for optuna_trial in trial_sampler.study.get_trials(states=[TrialState.COMPLETE]):
        expected_score = optuna_trial.params["lr"] * 100 - optuna_trial.params["dropout"]
        assert optuna_trial.value == pytest.approx(expected_score, abs=0.06)
    return [SimulatedTrial(record.trial, len(record.epochs)) for record in records]


def test_a_search_is_independent_of_the_completion_order():
    assert simulate_search(order_seed=0) == simulate_search(order_seed=1) == simulate_search(order_seed=2)


@pytest.mark.parametrize("order_seed", range(3))
def test_repeated_interruptions_do_not_change_a_search(order_seed):
    assert simulate_search(order_seed, interruption_probability=0.02) == simulate_search(order_seed)


def test_a_resumed_search_without_lag_attributes_each_score_to_its_settings():
    results = simulate_search(order_seed=0, lag=None, interruption_probability=0.02)
    assert len({result.trial for result in results}) == 24


def test_low_scoring_trials_are_pruned_unless_they_are_planned():
    epoch_counts = [result.epoch_count for result in simulate_search(order_seed=0)]
    assert epoch_counts[:2] == [12, 12]
    assert set(epoch_counts[2:]) >= {3, 12}


def test_settings_that_a_model_ignores_are_not_sampled():
    trials = [result.trial for result in simulate_search(order_seed=0, trial_count=40)]
    assert len({trial.regions for trial in trials}) > 1
    assert {trial.regions for trial in trials if trial.model == "base"} == {35}
