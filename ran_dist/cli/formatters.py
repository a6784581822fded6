"""Formats the results of commands for stdout, as JSON or as human-readable lines."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from ran_dist.errors import format_list
from ran_dist.progress import escape_control_characters
from ran_dist.reports import tables

DEMO_DISCLAIMER = "These are demo scores, on generated data. They do not indicate performance on real data."
# Segments with a lower score are counted, but not listed.
MIN_LISTED_SEGMENT_SCORE = 0.3
MAX_LISTED_LEAKS = 50


def print_result(document: Any, format_lines: Callable[[Any], Iterator[str]], *, as_json: bool) -> None:
    """Print `document` as JSON if `as_json` is true, and otherwise as the lines that `format_lines` yields."""
    text = json.dumps(document, indent=2) if as_json else escape_control_characters("\n".join(format_lines(document)))
    print(text, flush=True)


def format_check_summary(summary: Mapping[str, Any]) -> Iterator[str]:
    """Yield the lines for the `summary` that ``check`` returns."""
    layout = summary["dataset"] + (f", protocol {summary['protocol']}" if summary["protocol"] else "")
    modality = summary["kind"]
    sample_type = f"actions to detect in {modality}," if summary["untrimmed"] else modality.replace("video", "videos")
    yield f"{summary['samples']:,} {sample_type} in {len(summary['classes'])} classes (layout: {layout})"
    if summary["holds"]:
        yield f"Each file: {summary['holds']}"
    if summary["folds"]:
        yield "Folds: " + ", ".join(f"{count:,}" for count in summary["folds"])
    else:
        yield "Splits: " + ", ".join(f"{split} {count:,}" for split, count in summary["splits"].items())
    yield "Classes: " + format_list((f"{name} {count:,}" for name, count in summary["per_class"].items()), max_count=60)
    for name, value_counts in summary["attributes"].items():
        yield f"Attribute {name}: " + format_list(
            (f"{value} {count:,}" for value, count in value_counts.items()), max_count=8
        )
    yield f"Unreadable files (skipped): {len(summary['unreadable'])}"
    yield from (f"  {entry['file']}: {entry['reason']}" for entry in summary["unreadable"])
    yield f"Near-duplicates of other files, in any split: {summary['near_copies']:,}"
    yield f"Leaks between splits: {len(summary['leaks']):,}"
    yield from map(_format_leak, summary["leaks"][:MAX_LISTED_LEAKS])
    if len(summary["leaks"]) > MAX_LISTED_LEAKS:
        yield "  --json lists them all."
    yield from summary["notes"]


def _format_leak(leak: Mapping[str, Any]) -> str:
    leak_type = leak["kind"]
    fold_text = f" in fold {leak['fold']}" if "fold" in leak else ""
    if leak_type in ("subject", "group"):
        split_counts = ", ".join(f"{count:,} in {split}" for split, count in Counter(leak["splits"]).items())
        return f"  {leak_type} {leak[leak_type]}{fold_text}: {split_counts}"
    files = (f"{file} ({split})" for file, split in zip(leak["files"], leak["splits"], strict=True))
    return f"  {leak_type}{fold_text}: {format_list(files)}"


def format_sweep_result(sweep_result: Mapping[str, Any]) -> Iterator[str]:
    """Yield the lines for `sweep_result`, the `Result` of ``tune`` or ``train`` as a dictionary."""
    model_version = f"{sweep_result['name']}/{sweep_result['version']}"
    champion_text = ", the champion" if sweep_result["champion"] else ""
    yield f"Registered {model_version}{champion_text}: {_format_model(sweep_result)}"
    yield from _format_split_scores(sweep_result["metrics"], sweep_result["holdout"])
    if cells := [tables.AblationCell(**cell) for cell in sweep_result["ablation"]]:
        yield f"Every variant on the {cells[0].split} samples, in percent, ± the standard deviation over its seeds:"
        yield from (f"  {line}" for line in tables.build_ablation_table(cells).to_lines())
    yield (
        f"{sweep_result['trials']} trial(s) in {sweep_result['search_seconds']:.0f} s; "
        f"{sweep_result['total_seconds']:.0f} s in total"
    )
    yield f"For the details: ran-dist report {model_version}"
    yield from sweep_result["notes"]
    if sweep_result["demo"]:
        yield DEMO_DISCLAIMER


def _format_model(sweep_result: Mapping[str, Any]) -> str:
    backbone_state = "frozen" if sweep_result["frozen"] else "trained"
    backbone_text = f" on {backbone_state} {sweep_result['backbone']}" if sweep_result["backbone"] else ""
    refit_text = ", refitted with the validation data" if sweep_result["refitted"] else ""
    return f"{sweep_result['model']}{backbone_text}{refit_text}"


def _format_split_scores(metrics: Mapping[str, Any], holdout_conditions: Sequence[str]) -> Iterator[str]:
    yield f"Validation: {_format_scores(metrics, 'val_')}"
    if fold_count := metrics.get("test_folds"):
        yield f"Test, mean of {fold_count} folds: {_format_scores(metrics, 'test_')}"
    elif "test_accuracy" in metrics:
        yield f"Test:       {_format_scores(metrics, 'test_')}"
    else:
        yield "There is no test score. The validation score selected the model, so it is an optimistic estimate."
    yield from _format_leak_free_scores(metrics, "test_")
    if "baseline_accuracy" in metrics:
        yield f"Baseline:   {_format_scores(metrics, 'baseline_')}"
    if "holdout_accuracy" in metrics:
        yield f"Held out, {' or '.join(holdout_conditions)}: {_format_scores(metrics, 'holdout_')}"
        yield from _format_leak_free_scores(metrics, "holdout_")


def format_evaluation(scores: Mapping[str, Any]) -> Iterator[str]:
    """Yield the lines for the `scores` that ``evaluate`` returns."""
    yield f"{scores['samples']:,} samples ({scores['split']}): {_format_scores(scores, '')}"
    yield from _format_leak_free_scores(scores, "")
    if scores["demo"]:
        yield "This model was trained on generated data."


def format_predictions(predictions: list[Mapping[str, Any]]) -> Iterator[str]:
    """Yield the label or the detected segments of each of `predictions`, and then each distinct note."""
    for prediction in predictions:
        if "segments" in prediction:
            yield from _format_segments(prediction)
        else:
            label = prediction["label"]
            yield f"{prediction['file']}: {label} ({prediction['probabilities'][label]:.1%})"
    yield from {prediction["note"] for prediction in predictions if "note" in prediction}


def format_batch_summary(summary: Mapping[str, Any]) -> Iterator[str]:
    """Yield the line for the `summary` that `predict_to` returns."""
    unreadable_text = f", of which {len(summary['unreadable']):,} could not be read" if summary["unreadable"] else ""
    yield f"{summary['output']} has the predictions for {summary['files']:,} file(s){unreadable_text}."


def format_export_summary(summary: Mapping[str, Any]) -> Iterator[str]:
    """Yield the lines for the `summary` that ``export`` returns."""
    yield f"Wrote {summary['output']}. Its outputs differ from torch's by at most {summary['difference']:.0e}."
    for key in ("inputs", "outputs"):
        yield f"{key.title()}: " + "; ".join(f"{name}, {tensor_type}" for name, tensor_type in summary[key].items())


def format_demo_result(demo_result: Mapping[str, Any]) -> Iterator[str]:
    """Yield the lines for `demo_result`, a sweep's result with the server's ``prediction`` added."""
    yield from format_sweep_result(demo_result)
    yield "The server's prediction for " + next(format_predictions([demo_result["prediction"]]))
    yield "Next: `ran-dist ui` compares the trials, and `ran-dist serve` serves the model."


def _format_segments(prediction: Mapping[str, Any]) -> Iterator[str]:
    listed_segments = [segment for segment in prediction["segments"] if segment["score"] >= MIN_LISTED_SEGMENT_SCORE]
    omitted_count = len(prediction["segments"]) - len(listed_segments)
    omitted_text = f", and {omitted_count} with low scores that --json lists" if omitted_count else ""
    yield f"{prediction['file']}: {len(listed_segments)} action(s){omitted_text}"
    for segment in listed_segments:
        unit = " s" if isinstance(segment["end"], float) else ""
        yield f"  {segment['start']} to {segment['end']}{unit}: {segment['label']} ({segment['score']:.0%})"


def _format_leak_free_scores(scores: Mapping[str, float], prefix: str) -> Iterator[str]:
    if f"{prefix}clean_accuracy" in scores:
        leaked_count = scores[f"{prefix}leaked"]
        yield f"  Without the {leaked_count:,} leaked: {_format_scores(scores, f'{prefix}clean_')}"
    elif f"{prefix}leaked" in scores:
        yield "  All samples are leaked: the model has seen each one's subject or group, or a duplicate of it."


def _format_scores(scores: Mapping[str, float], prefix: str) -> str:
    """Return one line with the metrics in `scores` whose keys start with `prefix`."""
    iou_keys = [key.removeprefix(prefix) for key in scores if key.startswith(f"{prefix}map_0.")]
    metric_texts = []
    has_interval = False
    for key, label in _get_metric_labels(iou_keys).items():
        lower_bound = scores.get(f"{prefix}{key}_low")
        upper_bound = scores.get(f"{prefix}{key}_high")
        has_interval = bool(upper_bound)
        interval_text = f" ({lower_bound:.1%} to {upper_bound:.1%})" if has_interval else ""
        metric_texts.append(f"{label} {scores[prefix + key]:.1%}{interval_text}")
    line = ", ".join(metric_texts)
    if has_interval:
        line += "; 95% intervals"
    calibration_error = scores.get(f"{prefix}calibration_error")
    if calibration_error is not None and not iou_keys and prefix in ("", "test_"):
        line += f"; calibration error {calibration_error:.1%}"
    return line


def _get_metric_labels(iou_keys: list[str]) -> dict[str, str]:
    """Return the label of each metric to print. Only a detector has `iou_keys`, such as ``map_0.3``."""
    if not iou_keys:
        return {"accuracy": "accuracy", "balanced_accuracy": "balanced accuracy", "map": "mAP"}
    iou_labels = {key: f"at {key.removeprefix('map_')}" for key in iou_keys if key != "map_0.5"}
    return {"map": "mAP at IoU 0.5", **iou_labels, "accuracy": "accuracy on the ground-truth segments"}


def format_clean_summary(summary: Mapping[str, Any]) -> Iterator[str]:
    """Yield the lines for the `summary` that ``clean`` returns."""
    freed_text = "would be freed" if summary["dry_run"] else "freed"
    for part in summary["parts"]:
        status = f"kept: {part['kept']}" if part["kept"] else freed_text
        yield f"{part['bytes'] / 1e6:10,.1f} MB  {part['part']:<34} {status}"
    yield f"{summary['freed'] / 1e6:10,.1f} MB  {freed_text} in {summary['home']}"
