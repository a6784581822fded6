"""Scores a sweep's winners and the baseline model on the test samples, which the search never used."""

from dataclasses import replace
from typing import NamedTuple

import pyarrow as pa

from ran_dist.datasets import subsampling
from ran_dist.datasets.manifest import HOLDOUT, Manifest
from ran_dist.inference import scoring
from ran_dist.inference.bundle import Bundle
from ran_dist.inference.scoring import EvaluationResult, add_prefix
from ran_dist.progress import log_progress
from ran_dist.reports import prediction_table
from ran_dist.search import selection
from ran_dist.search.selection import Winner
from ran_dist.search.trial_evaluator import TrialEvaluator
from ran_dist.search.trial_logger import TrialLogger
from ran_dist.training import metrics
from ran_dist.trials.stage import TrialRecord

# The number of samples whose embeddings are stored for the report's t-SNE plot.
EMBEDDING_SAMPLE_COUNT = 1000


class FinalEvaluation(NamedTuple):
    """The model to register, with all its scores, and the prediction table for the report."""

    bundle: Bundle
    predictions: pa.Table


def evaluate_winners(
    winners: list[Winner], trials: list[TrialRecord], evaluator: TrialEvaluator, logger: TrialLogger
) -> FinalEvaluation:
    """Score each fold's winner on its test samples, and build the bundle of the first fold's winner."""
    folds = evaluator.context.partitions
    winner = winners[0]
    is_refitted = winner.trained is not winner.selected
    val_samples = folds[0].select_splits("val")
    val_scores = winner.selected.best_epoch.scores
    temperature = _get_temperature(winner)
    val_result = None
    if evaluator.context.count_subsample():
        # Champions are compared on the whole validation split, and a score on its subsample is not comparable.
        log_progress(f"Scoring it on all {len(val_samples):,} validation samples")
        embedding_keys = () if "test" in folds[0].split_counts else _sample_embedding_keys(val_samples)
        val_result = evaluator.evaluate_trial(winner.selected, val_samples, embedding_keys)
        val_scores = evaluator.context.task.compute_validation_scores(val_result)
        temperature = val_scores.get("temperature", 1.0)
        val_result = replace(val_result, temperature=temperature)
        winner = winner._replace(manifest=_add_missing_samples(winner.manifest, val_result.samples))
        winners = [winner]
    bundle = evaluator.build_bundle(winner.trained, winner.manifest, temperature)

    # The report also shows validation samples. Unless they are scored separately, they join the test pass.
    is_val_in_test_pass = not is_refitted and val_result is None
    test_results = _evaluate_folds(winners, folds, evaluator, bundle, val_samples if is_val_in_test_pass else None)
    report_results = dict(test_results)
    if len(folds) == 1 and not (is_val_in_test_pass and test_results):
        if val_result is None:
            embedding_keys = () if test_results else _sample_embedding_keys(val_samples)
            val_result = evaluator.evaluate_trial(winner.selected, val_samples, embedding_keys)
        report_results[-1] = val_result

    scores = add_prefix("val", val_scores)
    for split in ("test", HOLDOUT):
        scores |= add_prefix(split, _summarize_split(split, test_results, winners, evaluator.context.metric, logger))
    test_split_results = {index: result.select_split("test") for index, result in test_results.items()}
    scores |= _compare_with_baseline(test_split_results, winners, trials, evaluator)
    bundle = evaluator.add_frozen_weights(bundle)
    bundle = replace(bundle, metadata=replace(bundle.metadata, scores=scores))
    return FinalEvaluation(bundle, prediction_table.build_table(report_results))


def _evaluate_folds(
    winners: list[Winner],
    folds: list[Manifest],
    evaluator: TrialEvaluator,
    first_bundle: Bundle,
    extra_samples: Manifest | None,
) -> dict[int, EvaluationResult]:
    """Return the results on the test and holdout samples and `extra_samples`, by the index of each tested fold."""
    results: dict[int, EvaluationResult] = {}
    for index, (winner, fold) in enumerate(zip(winners, folds, strict=True)):
        samples = fold.select_splits("test", HOLDOUT)
        if not len(samples):
            continue
        subject = f"fold {index}" if index else "it"
        log_progress(f"Scoring {subject} on {len(samples):,} test samples")
        embedding_keys = () if results else _sample_embedding_keys(samples)
        bundle = (
            evaluator.build_bundle(winner.trained, winner.manifest, _get_temperature(winner)) if index else first_bundle
        )
        if extra_samples is not None:
            samples = samples.concatenate(extra_samples)
        results[index] = evaluator.evaluate_bundle(bundle, winner.manifest, samples, embedding_keys)
    return results


def _get_temperature(winner: Winner) -> float:
    """Return the temperature of the selected trial's best epoch, or of its last for a refit, which keeps its last."""
    epoch = winner.selected.best_epoch if winner.trained is winner.selected else winner.selected.epochs[-1]
    return epoch.temperature if winner.was_searched else 1.0


def _add_missing_samples(manifest: Manifest, samples: Manifest) -> Manifest:
    ids = set(manifest.get_column("id"))
    return manifest.concatenate(samples.filter_rows([sample_id not in ids for sample_id in samples.get_column("id")]))


def _sample_embedding_keys(samples: Manifest) -> set[str]:
    return set(subsampling.subsample(samples, EMBEDDING_SAMPLE_COUNT / len(samples)).get_input_keys())


def _summarize_split(
    split: str, results: dict[int, EvaluationResult], winners: list[Winner], metric: str, logger: TrialLogger
) -> dict[str, float]:
    """Return the scores on `split` over all folds, and log each cross-validation fold's scores in its trial's run."""
    split_results = {index: result.select_split(split) for index, result in results.items()}
    split_results = {index: result for index, result in split_results.items() if len(result.samples)}
    scores = scoring.summarize_folds(list(split_results.values())) if split_results else {}
    for index in split_results.keys() - {0}:
        fold_scores = split_results[index].compute_scores()
        logger.log_split_scores(winners[index].trained, split, fold_scores)
        scores[f"fold_{index}_{metric}"] = fold_scores[metric]
    if all(winner.was_searched for winner in winners):
        return scores
    # A fold without its own search is uncalibrated, because its settings were validated on its test samples.
    return {name: value for name, value in scores.items() if not name.endswith("calibration_error")}


def _compare_with_baseline(
    results: dict[int, EvaluationResult], winners: list[Winner], trials: list[TrialRecord], evaluator: TrialEvaluator
) -> dict[str, float]:
    """Return the baseline's scores, and the winner's ``lead`` in accuracy when both are trained on the same samples."""
    context = evaluator.context
    winner_results = []
    baseline_results = []
    for index, result in results.items():
        selected = winners[index].selected
        samples = result.samples
        baseline = selection.find_baseline(trials, context.metric, selected, context.pipeline.baseline)
        if not baseline or not len(samples):
            return {}
        winner_result = result if winners[index].trained is selected else evaluator.evaluate_trial(selected, samples)
        winner_results.append(winner_result)
        baseline_results.append(winner_result if baseline is selected else evaluator.evaluate_trial(baseline, samples))
    if not winner_results:
        return {}
    difference, lower_bound, upper_bound = metrics.compute_paired_difference(
        scoring.compute_sample_accuracies(winner_results), scoring.compute_sample_accuracies(baseline_results)
    )
    baseline_scores = add_prefix("baseline", scoring.summarize_folds(baseline_results))
    return baseline_scores | {"lead": difference, "lead_low": lower_bound, "lead_high": upper_bound}
