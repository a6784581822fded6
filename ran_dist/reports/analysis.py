"""Builds the report's tables of trials and of predictions."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from ran_dist.config import remove_pretrained_tag
from ran_dist.reports.prediction_table import PredictionTable
from ran_dist.reports.tables import Table
from ran_dist.tracking.run_reader import RunSummary
from ran_dist.training import metrics

MAX_LEADERBOARD_ROWS = 25
MAX_CONFUSION_ROWS = 10
# An attribute with more values than this identifies samples rather than conditions.
MAX_ATTRIBUTE_VALUES = 120


def format_percent(fraction: float) -> str:
    """Format `fraction` as a percentage with one decimal and no percent sign."""
    return f"{100 * fraction:.1f}"


def format_score(scores: Mapping[str, float], key: str) -> str:
    """Format the score `key` as a percentage, followed by its confidence interval if `scores` has one."""
    if f"{key}_low" not in scores:
        return format_percent(scores[key])
    low = format_percent(scores[f"{key}_low"])
    high = format_percent(scores[f"{key}_high"])
    return f"{format_percent(scores[key])} ({low} to {high})"


def build_summary_table(
    scores: Mapping[str, float], titles: Mapping[str, str], metric_titles: Mapping[str, str]
) -> Table:
    """Build a table with one row for each key prefix in `titles` that occurs in `scores`."""
    rows = []
    for prefix, title in titles.items():
        if f"{prefix}accuracy" in scores:
            sample_count = f"{scores[prefix + 'samples']:,.0f}" if prefix + "samples" in scores else ""
            rows.append([title, sample_count, *(format_score(scores, prefix + key) for key in metric_titles)])
    return Table(["", "Samples", *metric_titles.values()], rows)


def rank_trials(trials: Sequence[RunSummary], metric: str) -> list[RunSummary]:
    """Return the scored `trials` of the search that selected the registered model, best first by `metric`."""
    scored_trials = [run for run in trials if f"val_{metric}" in run.metrics and run.tags.get("outcome") != "failed"]
    search_trials = (run for run in scored_trials if run.params.get("validation_fold", "none") == "none")
    return sorted(
        search_trials, key=lambda run: metrics.get_ranking_key(_get_validation_scores(run), metric), reverse=True
    )


def _get_validation_scores(run: RunSummary) -> dict[str, float]:
    return {key.removeprefix("val_"): value for key, value in run.metrics.items() if key.startswith("val_")}


def build_leaderboard(trials: Sequence[RunSummary], metric: str) -> Table:
    """Build a table of the first of the ranked `trials`, with the settings that differ between trials."""
    varied_keys = [
        key
        for key in sorted(trials[0].params)
        if key not in ("model", "backbone", "stage") and len({run.params.get(key) for run in trials} - {"none"}) > 1
    ]
    rows = [_build_leaderboard_row(run, varied_keys, metric) for run in trials[:MAX_LEADERBOARD_ROWS]]
    return Table(["Trial", "Model", "Stage", "Settings", "Validation", "Loss", "Seconds"], rows, text_column_count=4)


def _build_leaderboard_row(run: RunSummary, varied_keys: Sequence[str], metric: str) -> list[str]:
    trial_number = run.title.partition(" ")[0]
    backbone = remove_pretrained_tag(run.params.get("backbone", ""))
    settings = (
        f"{key.removeprefix('settings.')} {run.params[key]}" for key in varied_keys if run.params[key] != "none"
    )
    return [
        f"{trial_number} ★" if "winner" in run.tags else trial_number,
        " ".join(filter(None, (run.params["model"], backbone))),
        run.params["stage"],
        ", ".join(settings),
        format_percent(run.metrics[f"val_{metric}"]),
        f"{run.metrics['val_loss']:.3f}",
        f"{run.metrics.get('seconds', 0):.0f}",
    ]


def compute_confusion_matrix(predictions: PredictionTable) -> np.ndarray:
    """Return the sample counts, with a row for each true class and a column for each predicted class."""
    class_count = len(predictions.classes)
    flat_indices = predictions.labels * class_count + predictions.predicted_labels
    return np.bincount(flat_indices, minlength=class_count**2).reshape(class_count, class_count)


def build_confusion_table(predictions: PredictionTable) -> Table:
    """Build a table of the most frequent pairs of a true class and a different predicted class."""
    pair_counts = Counter(zip(predictions.labels.tolist(), predictions.predicted_labels.tolist(), strict=True))
    rows = [
        [predictions.classes[label], predictions.classes[predicted_label], count]
        for (label, predicted_label), count in pair_counts.most_common()
        if label != predicted_label
    ]
    return Table(["True class", "Predicted class", "Samples"], rows[:MAX_CONFUSION_ROWS], text_column_count=2)


def build_class_table(predictions: PredictionTable) -> Table:
    """Build a table of the metrics of each class, in ascending order of recall."""
    matrix = compute_confusion_matrix(predictions)
    labels_by_recall = sorted(
        np.unique(predictions.labels), key=lambda label: matrix[label, label] / matrix[label].sum()
    )
    rows = []
    for label in labels_by_recall:
        correct_count = int(matrix[label, label])
        sample_count = matrix[label].sum()
        predicted_count = matrix[:, label].sum()
        recall = _format_accuracy(correct_count, sample_count)
        precision = format_percent(correct_count / predicted_count) if predicted_count else ""
        average_precision = metrics.compute_average_precision(
            predictions.probabilities[:, label], predictions.labels == label
        )
        rows.append([predictions.classes[label], sample_count, recall, precision, format_percent(average_precision)])
    return Table(["Class", "Samples", "Recall", "Precision", "Average precision"], rows)


def build_attribute_tables(predictions: PredictionTable) -> dict[str, Table]:
    """Build a table of the accuracy per value for each attribute that has 2 to `MAX_ATTRIBUTE_VALUES` values."""
    outcomes_by_attribute = defaultdict[str, dict[str, list[bool]]](lambda: defaultdict(list))
    attributes_per_row = predictions.table["attributes"].to_pylist()
    for attributes, is_correct in zip(
        attributes_per_row, predictions.predicted_labels == predictions.labels, strict=True
    ):
        for name, value in attributes:
            outcomes_by_attribute[name][value].append(is_correct)
    attribute_tables = {}
    for name, outcomes_by_value in sorted(outcomes_by_attribute.items()):
        if 1 < len(outcomes_by_value) <= MAX_ATTRIBUTE_VALUES:
            rows = [
                [value, len(outcomes), _format_accuracy(sum(outcomes), len(outcomes))]
                for value, outcomes in sorted(outcomes_by_value.items())
            ]
            attribute_tables[name] = Table([name, "Samples", "Accuracy"], rows)
    return attribute_tables


def find_suspected_label_errors(predictions: PredictionTable, max_count: int) -> list[int]:
    """Return the rows whose top probability exceeds that of their label by the largest margin, one per sample."""
    label_probabilities = np.take_along_axis(predictions.probabilities, predictions.labels[:, None], 1)[:, 0]
    margins = predictions.probabilities.max(1) - label_probabilities
    misclassified_rows = np.argsort(-margins, kind="stable")[: np.count_nonzero(margins)].tolist()
    sample_ids = predictions.table["id"].to_pylist()
    rows_by_id = dict[str, int]()
    for row in misclassified_rows:
        rows_by_id.setdefault(sample_ids[row], row)
    return list(rows_by_id.values())[:max_count]


def select_example_rows(predictions: PredictionTable, max_count: int) -> list[int]:
    """Return rows that cover as many classes as possible, selected by digest and independently of the prediction."""
    rows_by_digest = np.argsort(predictions.table["digest"].to_pylist(), kind="stable").tolist()
    first_row_per_class = {predictions.labels[row]: row for row in reversed(rows_by_digest)}.values()
    return sorted(rows_by_digest, key=lambda row: row not in first_row_per_class)[:max_count]


def _format_accuracy(correct_count: int, sample_count: int) -> str:
    accuracy = correct_count / sample_count
    low, high = metrics.compute_wilson_interval(accuracy, sample_count)
    return f"{format_percent(accuracy)} ({format_percent(low)} to {format_percent(high)})"
