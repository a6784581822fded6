"""Builds a grid's ablation table. Each cell is scored on the test samples, after the winner is selected."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean, stdev
from typing import Any, NamedTuple

from ran_dist.config import Settings, Trial
from ran_dist.datasets.manifest import HOLDOUT, Manifest
from ran_dist.inference.scoring import EvaluationResult, compute_sample_accuracies
from ran_dist.progress import ProgressCounter
from ran_dist.reports.tables import AblationCell
from ran_dist.search.trial_evaluator import TrialEvaluator
from ran_dist.search.trial_logger import TrialLogger
from ran_dist.training import metrics
from ran_dist.trials.stage import TrialRecord


class _EvaluatedTrial(NamedTuple):
    record: TrialRecord
    result: EvaluationResult


class _SplitScores(NamedTuple):
    """The scores of one variant on one split."""

    seed_scores: dict[str, list[float]]
    """The accuracy and the mAP of each seed, averaged over the folds."""
    correctness: dict[str, float]
    """For each sample, the fraction of trials that predicted it correctly."""


class _ComparedScores(NamedTuple):
    """The values by which a variant is compared with the reference variant."""

    seed_scores: list[float]
    correctness: dict[str, float]
    """Empty for a detector, which is compared by mAP."""


def compute_cells(trials: list[TrialRecord], evaluator: TrialEvaluator, logger: TrialLogger) -> list[AblationCell]:
    """Return one cell per backbone and variant. Each backbone's first variant is the reference for its others."""
    context = evaluator.context
    samples_by_fold = _select_test_samples(context.partitions) or {0: context.manifest.select_splits("val")}
    variants = _group_complete_trials(context.settings, trials, samples_by_fold)
    seed_count = sum(map(len, variants.values()))
    if seed_count < 2:
        return []
    # The first split fills the table's main columns, and variants are compared on the last one.
    splits = [
        split
        for split in ("val", "test", HOLDOUT)
        if all(split in samples.split_counts for samples in samples_by_fold.values())
    ]
    metric = context.task.ablation_metric
    prefix = "holdout_" if len(splits) > 1 else ""
    table = []
    references: dict[str, _ComparedScores] = {}
    progress = ProgressCounter("Scored the table", seed_count)
    for (backbone, variant), records_by_seed in variants.items():
        trials_by_seed = [_evaluate_trials(records, samples_by_fold, evaluator) for records in records_by_seed]
        split_scores = [_score_split(trials_by_seed, split, logger) for split in splits]
        last_split = split_scores[-1]
        correctness = last_split.correctness if metric == "accuracy" else {}
        compared = _ComparedScores(last_split.seed_scores[metric], correctness)
        reference = references.setdefault(backbone, compared)
        prefixed_scores = {prefix + name: values for name, values in last_split.seed_scores.items()}
        scores = split_scores[0].seed_scores | prefixed_scores
        comparison = "reference" if reference is compared else classify_difference(*compared, *reference)
        difference = fmean(compared.seed_scores) - fmean(reference.seed_scores)
        table.append(AblationCell(backbone, variant, splits[0], scores, prefix + metric, difference, comparison))
        progress.add(len(records_by_seed))
    return table


def _select_test_samples(folds: list[Manifest]) -> dict[int, Manifest]:
    """Return the test and holdout samples by fold index, for the folds that have any."""
    samples_by_fold = {index: fold.select_splits("test", HOLDOUT) for index, fold in enumerate(folds)}
    return {index: samples for index, samples in samples_by_fold.items() if len(samples)}


def _evaluate_trials(
    records: list[TrialRecord], samples_by_fold: Mapping[int, Manifest], evaluator: TrialEvaluator
) -> list[_EvaluatedTrial]:
    return [
        _EvaluatedTrial(record, evaluator.evaluate_trial(record, samples_by_fold[record.fold])) for record in records
    ]


def _score_split(trials_by_seed: list[list[_EvaluatedTrial]], split: str, logger: TrialLogger) -> _SplitScores:
    seed_scores = defaultdict(list)
    all_results = []
    for trials in trials_by_seed:
        fold_results = [trial.result.select_split(split) for trial in trials]
        all_results += fold_results
        fold_scores = [result.compute_scores() for result in fold_results]
        for metric in ("accuracy", "map"):
            seed_scores[metric].append(fmean(scores[metric] for scores in fold_scores))
        if split != "val":  # Validation scores are already logged.
            for trial, scores in zip(trials, fold_scores, strict=True):
                logger.log_split_scores(trial.record, split, scores)
    return _SplitScores(dict(seed_scores), compute_sample_accuracies(all_results))


def classify_difference(
    seed_scores: Sequence[float],
    correctness: Mapping[str, float],
    reference_scores: Sequence[float],
    reference_correctness: Mapping[str, float],
) -> str:
    """Classify the difference between `seed_scores` and `reference_scores`.

    It is a gain or a loss only if it exceeds the sum of both standard deviations over seeds, and the confidence
    interval of the paired difference in `correctness` excludes 0.
    """
    if min(len(seed_scores), len(reference_scores)) < 2:
        return "one seed"
    difference = fmean(seed_scores) - fmean(reference_scores)
    if abs(difference) <= stdev(seed_scores) + stdev(reference_scores):
        return "within the spread"
    if correctness:
        _, lower_bound, upper_bound = metrics.compute_paired_difference(correctness, reference_correctness)
        if lower_bound <= 0 <= upper_bound:
            return "too few samples"
    return "gain" if difference > 0 else "loss"


def _group_complete_trials(
    settings: Settings, records: list[TrialRecord], folds: Mapping[int, Manifest]
) -> dict[tuple[str, str], list[list[TrialRecord]]]:
    """Return the trials of each seed that is complete in all `folds`, by backbone and variant, in the grid's order."""
    groups = defaultdict[tuple[str, str], dict[int, list[TrialRecord]]](lambda: defaultdict(list))
    for record in sorted(records, key=lambda record: record.number):
        if record.stage in ("screen", "train") and record.fold in folds and _is_complete(record):
            trial = record.trial
            groups[trial.backbone, _format_variant(trial, settings)][trial.seed].append(record)
    backbones = list(dict.fromkeys(backbone for backbone, _ in groups))
    complete_groups = {}
    for key in sorted(groups, key=lambda key: backbones.index(key[0])):
        if complete_seeds := [seed_records for seed_records in groups[key].values() if len(seed_records) == len(folds)]:
            complete_groups[key] = complete_seeds
    return complete_groups


def _is_complete(record: TrialRecord) -> bool:
    """Return whether the trial reached its last epoch or its early-stopping ``patience``, and not the deadline."""
    if record.outcome != "stopped early":
        return record.outcome == "completed"
    return 0 < record.trial.patience <= len(record.epochs) - record.best_epoch.number


def _format_variant(trial: Trial, settings: Settings) -> str:
    """Return the model's name, followed by the values of its grid cell that differ between cells."""

    def select_varied_values(cell: Mapping[str, Any]) -> dict[str, Any]:
        varied_keys = (key for key in cell if any(other.get(key) != cell[key] for other in settings.grid))
        return {key: cell[key] for key in varied_keys if key not in settings.pinned}

    varied_cells = map(select_varied_values, settings.grid)
    matching_cells = (cell for cell in varied_cells if all(getattr(trial, key) == cell[key] for key in cell))
    cell = max(matching_cells, key=len, default={})
    assignments = [f"{key}={value}" for key, value in cell.items() if key != "model"]
    return ", ".join([trial.model, *assignments])
