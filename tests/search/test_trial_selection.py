import pytest

from ran_dist import UserError
from ran_dist.search import selection
from tests.search.factories import create_record

TRIALS = [
    create_record(1, 0.8, model="base"),
    create_record(2, 0.8, model="ran"),
    create_record(3, 0.7, model="ran"),
    create_record(4, 0.75, model="ran", stage="fine-tune"),
    create_record(5, None, error="diverged"),
    create_record(6, None, stage="refit"),
    create_record(7, None, fold=1, error="out of memory"),
]


def test_the_ranking_has_the_best_validated_trial_of_each_stage_and_model_and_ties_go_to_the_earlier():
    assert [record.number for record in selection.rank_trials(TRIALS, "accuracy", fold=0)] == [1, 2, 4]


def test_a_fold_in_which_all_trials_failed_is_an_error():
    with pytest.raises(UserError, match=r"No trial succeeded in fold 1\. The first one's error: out of memory"):
        selection.get_best_trial(TRIALS, "accuracy", fold=1)


def test_the_baseline_must_have_the_backbone_of_the_selected_trial():
    assert selection.find_baseline(TRIALS, "accuracy", TRIALS[1], "base") is TRIALS[0]
    assert selection.find_baseline(TRIALS, "accuracy", create_record(8, 0.9, backbone="other"), "base") is None
