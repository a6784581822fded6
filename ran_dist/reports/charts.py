"""Plots the report's charts as SVG. The browser renders their text, so class names may be in any writing system."""

import functools
import io
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import ParamSpec

import matplotlib
import numpy as np
import torch
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from sklearn.manifold import TSNE

from ran_dist.reports.prediction_table import PredictionTable
from ran_dist.training import calibration

# A $ in a class name must not start math text.
STYLE = {"svg.fonttype": "none", "text.parse_math": False, "font.size": 9, "figure.constrained_layout.use": True}
# With more classes, the charts omit the class names.
MAX_LABELLED_CLASSES = 60
# With more classes, the confusion matrix omits the counts in its cells.
MAX_ANNOTATED_CLASSES = 16
MAX_CLASS_NAME_LENGTH = 28
MIN_TSNE_SAMPLES = 8

Arguments = ParamSpec("Arguments")
type Curves = Mapping[str, Mapping[int, float]]


def render_as_svg[**Arguments](plot: Callable[Arguments, Figure]) -> Callable[Arguments, bytes]:
    """Decorate `plot` so that it runs with the report's style and returns its figure as SVG."""

    @functools.wraps(plot)
    def render_figure(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> bytes:
        buffer = io.BytesIO()
        with matplotlib.rc_context(STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
            warnings.filterwarnings("ignore", "Glyph")
            figure = plot(*arguments, **keywords)
            figure.savefig(buffer, format="svg", dpi=150, metadata={"Date": None})
        return buffer.getvalue()

    return render_figure


@render_as_svg
def plot_learning_curves(losses: Curves, scores: Curves, score_title: str) -> Figure:
    """Plot the training `losses` and the validation `scores` of each trial against the epoch."""
    figure = Figure((10, 3.6))
    titles = ("Training loss", score_title)
    for axes, curves, title in zip(figure.subplots(1, 2), (losses, scores), titles, strict=True):
        for name, curve in curves.items():
            axes.plot(list(curve), list(curve.values()), ".-", label=name)
        axes.set(title=title, xlabel="Epoch")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False)
    return figure


@render_as_svg
def plot_confusion_matrix(counts: np.ndarray, classes: Sequence[str]) -> Figure:
    """Plot the confusion matrix `counts`, coloured by the fraction of each true class."""
    height = float(np.clip(3.5 + len(classes) / 6, 4.5, 10))
    figure = Figure((height + 1, height))
    axes = figure.subplots()
    fractions = counts / counts.sum(1, keepdims=True).clip(min=1)
    # The square-root colour scale makes rare errors visible.
    image = axes.imshow(fractions, "Blues", matplotlib.colors.PowerNorm(0.5, 0, 1), interpolation="nearest")
    figure.colorbar(image, shrink=0.6, format=PercentFormatter(1), label="Fraction of the true class")
    axes.set(xlabel="Predicted class", ylabel="True class")
    if len(classes) <= MAX_LABELLED_CLASSES:
        axes.set_xticks(range(len(classes)), map(_format_class_name, classes), rotation=90)
        axes.set_yticks(range(len(classes)), map(_format_class_name, classes))
    if len(classes) <= MAX_ANNOTATED_CLASSES:
        for row, column in np.argwhere(counts):
            colour = "white" if fractions[row, column] > 0.35 else "black"
            axes.text(column, row, counts[row, column], ha="center", va="center", color=colour)
    return figure


@render_as_svg
def plot_reliability_diagram(predictions: PredictionTable) -> Figure:
    """Plot accuracy against confidence, with a marker area that grows with each bin's fraction of `predictions`."""
    probabilities = torch.tensor(predictions.probabilities)
    labels = torch.tensor(predictions.labels)
    bin_fractions, confidence, accuracy = calibration.compute_reliability_bins(probabilities, labels)
    figure = Figure((4.2, 3.8))
    axes = figure.subplots()
    axes.plot((0, 1), (0, 1), color="0.75", zorder=0)
    axes.scatter(confidence, accuracy, 8 + 400 * bin_fractions, alpha=0.8, clip_on=False)
    axes.set(xlabel="Confidence", ylabel="Accuracy", xlim=(0, 1), ylim=(0, 1))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    return figure


@render_as_svg
def plot_tsne(panels: Mapping[str, tuple[np.ndarray, np.ndarray]], classes: Sequence[str]) -> Figure:
    """Plot a t-SNE projection for each of `panels`, which maps titles to embeddings and their labels."""
    has_legend = len(classes) <= MAX_LABELLED_CLASSES
    legend_height = 0.2 * np.ceil(len(classes) / 5) if has_legend else 0
    figure = Figure((10, 4.6 + legend_height))
    palette = [*matplotlib.colormaps["tab20"](range(0, 20, 2)), *matplotlib.colormaps["tab20"](range(1, 20, 2))]
    for panel_number, (title, (embeddings, labels)) in enumerate(panels.items(), 1):
        perplexity = min(30, (len(labels) - 1) / 3)
        points = TSNE(perplexity=perplexity, metric="cosine", init="random", random_state=0).fit_transform(embeddings)
        axes = figure.add_subplot(1, len(panels), panel_number)
        present_labels = np.unique(labels)
        handles = []
        for label in present_labels:
            x, y = points[labels == label].T
            marker = "o^sxD+"[label // 20 % 6]
            handles.append(axes.scatter(x, y, s=12, color=palette[label % 20], marker=marker, rasterized=True))
        axes.set(title=title, xticks=[], yticks=[], box_aspect=0.9)
    if has_legend:
        class_names = [_format_class_name(classes[label]) for label in present_labels]
        figure.legend(handles, class_names, loc="outside lower center", ncols=5, frameon=False)
    return figure


def _format_class_name(name: str) -> str:
    name = "".join(char if char.isprintable() else " " for char in name)  # XML does not allow control characters.
    return name if len(name) <= MAX_CLASS_NAME_LENGTH else name[: MAX_CLASS_NAME_LENGTH - 1] + "…"
