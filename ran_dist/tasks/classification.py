"""Classification: one label for each image or trimmed sequence."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import pyarrow as pa
import torch
from torch import Tensor

from ran_dist.media import Entry
from ran_dist.models.network import Output
from ran_dist.runtime.model_runner import ModelRunner, SamplePrediction
from ran_dist.tasks.base import LabelledPredictions, Task, ValidationData, build_label_schema
from ran_dist.training import metrics
from ran_dist.training.losses import CrossEntropyLoss
from ran_dist.training.samplers import BatchSource


class Classification(Task):
    """Predicts one of the classes, with calibrated probabilities."""

    default_metric = "balanced_accuracy"
    ablation_metric = "accuracy"
    metric_titles: ClassVar[Mapping[str, str]] = {
        "accuracy": "Accuracy",
        "balanced_accuracy": "Balanced accuracy",
        "map": "mAP",
    }
    loss = CrossEntropyLoss()

    def build_validation(self, data: ValidationData) -> BatchSource:
        """Return the validation samples as batches, which the trainer classifies."""
        return data.build_source()

    def postprocess_output(self, runner: ModelRunner, entry: Entry, output: Output) -> SamplePrediction:
        """Return the logits of `output`."""
        return SamplePrediction(output.logits.numpy())

    def compute_scores(self, result: LabelledPredictions) -> dict[str, float]:
        """Compute the classification metrics of `result` at its temperature."""
        return compute_classification_scores(result)

    def compute_validation_scores(self, result: LabelledPredictions) -> dict[str, float]:
        """Fit the temperature to `result`, and return it with the metrics."""
        return metrics.compute_validation_scores(result.logits, _get_labels(result))

    def predict_entries(
        self,
        runner: ModelRunner,
        entries: Sequence[Entry],
        classes: Sequence[str],
        temperature: float,
        *,
        attention: bool,
    ) -> list[dict[str, Any]]:
        """Return the ``label``, ``probabilities`` and ``attention`` of each of `entries`."""
        batch_output = runner.classify_spans(entries, [None] * len(entries))
        logits = batch_output.output.logits.double() / temperature
        return [
            {
                **format_classification(classes, logits[row]),
                "attention": runner.format_attention(batch_output, row, entry) if attention else None,
            }
            for row, entry in enumerate(entries)
        ]

    def build_output_schema(self, classes: Sequence[str]) -> pa.Schema:
        """Return a schema with the confidence and the probability of each class."""
        return build_label_schema(["confidence", *(f"p_{name}" for name in classes)])

    def build_output_rows(self, prediction: dict[str, Any]) -> list[dict[str, Any]]:
        """Return one row for the file."""
        probabilities = {f"p_{name}": value for name, value in prediction["probabilities"].items()}
        return [{"label": prediction["label"], "confidence": max(probabilities.values()), **probabilities}]


def format_classification(classes: Sequence[str], logits: Tensor) -> dict[str, Any]:
    """Return the ``label`` and ``probabilities`` of one sample, ignoring the logit of a detector's background class."""
    probabilities = logits[: len(classes)].double().softmax(0)
    return {
        "label": classes[int(probabilities.argmax())],
        "probabilities": dict(zip(classes, probabilities.tolist(), strict=True)),
    }


def compute_classification_scores(result: LabelledPredictions) -> dict[str, float]:
    """Compute the metrics of the logits of `result`, at its temperature."""
    return metrics.compute_scores(result.logits, _get_labels(result), result.temperature)


def _get_labels(result: LabelledPredictions) -> Tensor:
    return torch.from_numpy(result.samples.get_targets(result.classes))
