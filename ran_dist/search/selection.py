"""Ranks trials by their validation scores, and selects each fold's best. All functions are pure."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ran_dist.datasets.manifest import Manifest
from ran_dist.errors import UserError
from ran_dist.training.metrics import get_ranking_key
from ran_dist.trials.stage import TrialRecord


class Winner(NamedTuple):
    """The result of one fold's search."""

    selected: TrialRecord
    """The trial with the best validation score."""
    trained: TrialRecord
    """The same trial, or its refit."""
    manifest: Manifest
    """The samples that ``trained`` was trained and selected on."""
    was_searched: bool = True
    """Whether the selected trial is from this fold's own search. With only one candidate, it is the first fold's."""


def sort_by_score(trials: Sequence[TrialRecord], metric: str, fold: int) -> list[TrialRecord]:
    """Return the validated `trials` of `fold`, the best first. On a tie, the earlier trial comes first."""
    scored = (record for record in trials if record.fold == fold and not record.error and record.best_epoch.scores)
    return sorted(
        scored, key=lambda record: (get_ranking_key(record.best_epoch.scores, metric), -record.number), reverse=True
    )


def rank_trials(trials: Sequence[TrialRecord], metric: str, fold: int) -> list[TrialRecord]:
    """Return the best of `trials` for each stage, model and backbone in `fold`, the best first."""
    best_records: dict[tuple[str, str, str], TrialRecord] = {}
    for record in sort_by_score(trials, metric, fold):
        best_records.setdefault((record.stage, record.trial.model, record.trial.backbone), record)
    return list(best_records.values())


def get_best_trial(trials: Sequence[TrialRecord], metric: str, fold: int) -> TrialRecord:
    """Return the best of `trials` in `fold`. Raise `UserError` if all of them failed."""
    ranked_records = rank_trials(trials, metric, fold)
    if not ranked_records:
        error = next(record.error for record in trials if record.fold == fold)
        fold_suffix = f" in fold {fold}" if fold else ""
        raise UserError(f"No trial succeeded{fold_suffix}. The first one's error: {error}")
    return ranked_records[0]


def select_winners(trials: Sequence[TrialRecord], metric: str, folds: Sequence[Manifest]) -> list[Winner]:
    """Return the best of `trials` in each of `folds`. A fold without trials gets a copy of the first fold's best."""
    searched_folds = {record.fold for record in trials}
    winners = []
    for index, fold in enumerate(folds):
        was_searched = index in searched_folds
        if was_searched:
            record = get_best_trial(trials, metric, index)
        else:
            record = replace(get_best_trial(trials, metric, 0), fold=index)
        winners.append(Winner(record, record, fold, was_searched))
    return winners


def find_baseline(
    trials: Sequence[TrialRecord], metric: str, selected: TrialRecord, baseline_model: str
) -> TrialRecord | None:
    """Return the best trial of `baseline_model` with the fold and backbone of `selected`, or None."""
    for record in rank_trials(trials, metric, selected.fold):
        if record.trial.model == baseline_model and record.trial.backbone == selected.trial.backbone:
            return record
    return None
