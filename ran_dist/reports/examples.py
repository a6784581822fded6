"""Renders single samples from their files: unchanged, with the model's attention, and with its gradients."""

from dataclasses import dataclass, field

from ran_dist.datasets.manifest import compute_digest
from ran_dist.errors import UnreadableError
from ran_dist.explain import visualization
from ran_dist.inference import explanation
from ran_dist.inference.predictor import Predictor
from ran_dist.reports.prediction_table import PredictionTable


@dataclass(frozen=True)
class Example:
    """One sample in a gallery of the report."""

    id: str
    label: str
    predicted_label: str
    confidence: float
    """The probability of `predicted_label`."""
    label_probability: float
    images: dict[str, bytes] = field(default_factory=dict)
    """JPEG images by caption. It is empty if the sample's file is missing or has changed."""


def build_example(predictions: PredictionTable, row: int, predictor: Predictor, *, with_explanations: bool) -> Example:
    """Build the example for `row` of `predictions`. `with_explanations` adds images of the attention and gradients."""
    (sample,) = predictions.table.slice(row, 1).to_pylist()
    probabilities = predictions.probabilities[row]
    predicted_index = int(probabilities.argmax())
    example = Example(
        id=sample["id"],
        label=sample["label"],
        predicted_label=predictions.classes[predicted_index],
        confidence=float(probabilities[predicted_index]),
        label_probability=float(probabilities[predictions.labels[row]]),
    )
    try:
        data = predictor.modality.fetch_file(sample["location"])
        if compute_digest(data) == sample["digest"]:
            span = sample["span"] or ()
            explainer = explanation.create_explainer(predictor, data, sample["box"], *span)
            images = explainer.render_panels(predicted_index) if with_explanations else {"": explainer.render_image()}
            example.images.update({caption: visualization.encode_jpeg(image) for caption, image in images.items()})
    except UnreadableError, OSError:
        pass
    return example
