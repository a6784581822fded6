"""Renders a sweep's report as one HTML file that needs no network and runs no script."""

import base64
import json
from collections.abc import Mapping
from typing import Any

import jinja2

from ran_dist.config import remove_pretrained_tag
from ran_dist.errors import UserError
from ran_dist.inference.predictor import Predictor
from ran_dist.reports import analysis, charts, examples, prediction_table, tables
from ran_dist.tracking.run_reader import RunReader, RunSummary

MAX_LEARNING_CURVES = 6
TSNE_PANEL_TITLES = {"before": "Before attention", "after": "After attention"}

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("ran_dist.reports", ""), autoescape=True, undefined=jinja2.StrictUndefined
)
_templates.filters["data_url"] = lambda data, media_type: f"data:{media_type};base64,{base64.b64encode(data).decode()}"
_templates.filters["percent"] = analysis.format_percent


def render_report(reader: RunReader, predictor: Predictor) -> dict[str, bytes]:
    """Return the HTML page and, for a grid, its ablation table as CSV and LaTeX, by file suffix."""
    metadata = predictor.metadata
    sweep_run = reader.sweep
    metric = sweep_run.tags.get("metric") or predictor.task.default_metric
    metric_name = metric.replace("_", " ").replace("map", "mAP")
    ranked_trials = analysis.rank_trials(reader.trials, metric)
    cells = _read_ablation_cells(reader)
    ablation_files = {}
    if cells:
        ablation_files = {
            ".csv": tables.build_ablation_table(cells, separate_deviations=True).to_csv().encode(),
            ".tex": tables.build_ablation_table(cells).to_latex().encode(),
        }
    prediction_data = reader.read_artifact(prediction_table.PREDICTIONS_FILE)
    html = _templates.get_template("report.html").render(
        name=f"{predictor.name}/{predictor.version}",
        metadata=metadata,
        task=predictor.task,
        explanation_legend=predictor.pipeline.explainer_class.legend,
        sweep_title=sweep_run.title,
        sweep_tags=sweep_run.tags,
        scores=metadata.scores,
        backbone=remove_pretrained_tag(metadata.encoder.name),
        baseline=predictor.pipeline.baseline,
        is_refitted=sweep_run.params.get("stage") == "refit",
        summary_table=analysis.build_summary_table(
            metadata.scores, _get_summary_titles(predictor), predictor.task.metric_titles
        ),
        metric_name=metric_name,
        trial_count=len(reader.trials),
        ranked_trial_count=len(ranked_trials),
        leaderboard=analysis.build_leaderboard(ranked_trials, metric),
        cells=cells,
        ablation_table=cells and tables.build_ablation_table(cells),
        ablation_files=ablation_files,
        learning_curves=_plot_learning_curves(reader, ranked_trials, metric, metric_name),
        samples=prediction_data
        and _analyze_predictions(prediction_table.PredictionTable.from_bytes(prediction_data), predictor),
    )
    return {".html": html.encode(), **ablation_files}


def _get_summary_titles(predictor: Predictor) -> dict[str, str]:
    """Return the row titles of the summary table, by the prefix of their scores."""
    metadata = predictor.metadata
    return {
        "test_": f"Selected model, {metadata.trial.model}",
        "baseline_": f"Baseline, {predictor.pipeline.baseline}",
        "test_clean_": "Selected model, without leaked samples",
        "holdout_": f"Selected model, held out: {' or '.join(metadata.holdout)}",
        "holdout_clean_": "Selected model, held out, without leaked samples",
        "val_": "Selected model, on the validation set used to select it",
    }


def _read_ablation_cells(reader: RunReader) -> list[tables.AblationCell]:
    document = json.loads(reader.read_artifact(tables.ABLATION_FILE) or "{}")
    format_version = document.get("format", tables.ABLATION_FORMAT_VERSION)
    if format_version != tables.ABLATION_FORMAT_VERSION:
        raise UserError(
            f"The sweep's table has format {format_version}, and this ran-dist reads "
            f"{tables.ABLATION_FORMAT_VERSION}. Upgrade it."
        )
    return [tables.AblationCell(**cell) for cell in document.get("cells", ())]


def _plot_learning_curves(reader: RunReader, ranked_trials: list[RunSummary], metric: str, metric_name: str) -> bytes:
    """Plot the curves of the best trial for each combination of model, backbone and stage."""
    best_trials: dict[str, RunSummary] = {}
    for run in ranked_trials:
        title_without_number = run.title.partition(" ")[2]
        best_trials.setdefault(title_without_number, run)
    plotted_trials = list(best_trials.values())[:MAX_LEARNING_CURVES]
    losses = {run.title: reader.get_metric_history(run, "epoch/train_loss") for run in plotted_trials}
    scores = {run.title: reader.get_metric_history(run, f"epoch/val_{metric}") for run in plotted_trials}
    return charts.plot_learning_curves(losses, scores, f"Validation {metric_name}")


def _analyze_predictions(
    all_predictions: prediction_table.PredictionTable, predictor: Predictor
) -> Mapping[str, Any] | None:
    """Return the template variables of the sections that need per-sample predictions, or None if there are none."""
    split = next((split for split in ("test", "holdout", "val") if len(all_predictions.select_splits(split))), None)
    if split is None:
        return None
    split_predictions = all_predictions.select_splits(split)
    pipeline = predictor.pipeline
    suspect_rows = analysis.find_suspected_label_errors(all_predictions, pipeline.suspect_example_count)
    explained_rows = analysis.select_example_rows(split_predictions, pipeline.explained_example_count)
    panels = _get_tsne_panels(all_predictions)
    return {
        "split": split,
        "count": len(split_predictions),
        "reliability_diagram": charts.plot_reliability_diagram(split_predictions),
        "confusion_matrix": charts.plot_confusion_matrix(
            analysis.compute_confusion_matrix(split_predictions), split_predictions.classes
        ),
        "confusion_table": analysis.build_confusion_table(split_predictions),
        "class_table": analysis.build_class_table(split_predictions),
        "attribute_tables": analysis.build_attribute_tables(all_predictions.select_splits(split, "holdout")),
        "suspect_examples": [
            examples.build_example(all_predictions, row, predictor, with_explanations=False) for row in suspect_rows
        ],
        "explained_examples": [
            examples.build_example(split_predictions, row, predictor, with_explanations=True) for row in explained_rows
        ],
        "tsne": panels and charts.plot_tsne(panels, split_predictions.classes),
    }


def _get_tsne_panels(predictions: prediction_table.PredictionTable) -> dict[str, prediction_table.LabelledEmbeddings]:
    panels = {title: predictions.get_embeddings(column_name) for column_name, title in TSNE_PANEL_TITLES.items()}
    panels = {title: panel for title, panel in panels.items() if len(panel.labels) >= charts.MIN_TSNE_SAMPLES}
    if len(panels) == 1:
        (panel,) = panels.values()
        return {"Input of the classifier": panel}
    return panels
