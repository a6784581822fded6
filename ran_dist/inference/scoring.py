"""Scores a model's predictions against the labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, stdev

import numpy as np
import torch

from ran_dist import tasks
from ran_dist.datasets import leaks
from ran_dist.datasets.manifest import Manifest
from ran_dist.runtime.model_runner import SamplePrediction, stack_logits
from ran_dist.tasks.base import LabelledPredictions
from ran_dist.training import metrics


@dataclass(frozen=True)
class EvaluationResult(LabelledPredictions):
    """One model's predictions for labelled samples, and which of the samples are leaked."""

    is_leaked: np.ndarray
    """Whether each sample has a duplicate, a near-duplicate, its subject or its group among the seen samples."""

    @classmethod
    def from_predictions(
        cls,
        samples: Manifest,
        classes: Sequence[str],
        predictions: Mapping[str, SamplePrediction],
        temperature: float = 1.0,
        seen_samples: Manifest | None = None,
    ) -> "EvaluationResult":
        """Match `predictions`, by input key, to `samples`. The model was trained or selected on `seen_samples`."""
        logits = stack_logits(samples, len(classes), predictions)
        is_leaked = np.array(
            leaks.get_leak_mask(samples, seen_samples) if seen_samples else [False] * len(samples), bool
        )
        return cls(samples, classes, predictions, temperature, logits, is_leaked)

    def filter_rows(self, mask: np.ndarray) -> "EvaluationResult":
        """Return the result for the samples where `mask` is true."""
        samples = self.samples.filter_rows(mask.tolist())
        return replace(
            self, samples=samples, logits=self.logits[torch.from_numpy(mask)], is_leaked=self.is_leaked[mask]
        )

    def select_split(self, split: str) -> "EvaluationResult":
        """Return the result for the samples in `split`."""
        return self.filter_rows(np.array(self.samples.get_column("split")) == split)

    @property
    def is_correct(self) -> np.ndarray:
        """Whether the predicted class of each sample is its label."""
        is_correct: np.ndarray = self.logits.argmax(1).numpy() == self.samples.get_targets(self.classes)
        return is_correct

    def compute_scores(self) -> dict[str, float]:
        """Compute the metrics of the task that the annotations of the samples define."""
        return tasks.create_task(self.samples).compute_scores(self)


def summarize_folds(folds: Sequence[EvaluationResult]) -> dict[str, float]:
    """Return the mean scores over `folds`, with confidence intervals. A sample that several folds test counts once.

    If any samples are leaked, the result includes their count and the ``clean_`` scores, which exclude them.
    """
    scores = _average_fold_scores(folds)
    leaked_ids = {
        sample_id for fold in folds for sample_id in fold.filter_rows(fold.is_leaked).samples.get_column("id")
    }
    if leaked_ids:
        scores["leaked"] = len(leaked_ids)
        clean_folds = [fold.filter_rows(~fold.is_leaked) for fold in folds if not fold.is_leaked.all()]
        if clean_folds:
            scores |= add_prefix("clean", _average_fold_scores(clean_folds))
    return scores


def add_prefix(prefix: str, scores: Mapping[str, float]) -> dict[str, float]:
    """Return `scores` with `prefix` and an underscore before each key."""
    return {f"{prefix}_{key}": value for key, value in scores.items()}


def _average_fold_scores(folds: Sequence[EvaluationResult]) -> dict[str, float]:
    scores_per_fold = [fold.compute_scores() for fold in folds]
    labels_by_id: dict[str, str] = {}
    for fold in folds:
        labels_by_id.update(zip(fold.samples.get_column("id"), fold.samples.get_column("label"), strict=True))
    mean_scores = {key: fmean(fold_scores[key] for fold_scores in scores_per_fold) for key in scores_per_fold[0]}
    scores = metrics.add_confidence_intervals(mean_scores, labels_by_id.values())
    if len(folds) > 1:
        for key in ("accuracy", "balanced_accuracy", "map"):
            scores[f"{key}_std"] = stdev(fold_scores[key] for fold_scores in scores_per_fold)
        scores["folds"] = len(folds)
    return scores | {"samples": len(labels_by_id)}


def compute_sample_accuracies(results: Sequence[EvaluationResult]) -> dict[str, float]:
    """Return, for each sample id, the fraction of correct predictions among the `results` that include it."""
    outcomes_by_id: dict[str, list[bool]] = {}
    for result in results:
        for sample_id, is_correct in zip(result.samples.get_column("id"), result.is_correct.tolist(), strict=True):
            outcomes_by_id.setdefault(sample_id, []).append(is_correct)
    return {sample_id: fmean(outcomes) for sample_id, outcomes in outcomes_by_id.items()}
