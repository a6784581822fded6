"""Explains the prediction of a predictor for one file."""

from typing import Any

from ran_dist.explain.explainers import ExplainedModel, Explainer
from ran_dist.inference.predictor import Predictor, PreparedSample
from ran_dist.media import Box, Entry, images, timeline

# The longer side of an image's explanation, in pixels.
EXPLANATION_IMAGE_SIZE = 640


def create_explainer(
    predictor: Predictor, data: Any, box: Box, start: float | None = None, end: float | None = None
) -> Explainer:
    """Return the explainer of `data` for the pipeline of `predictor`."""

    def predict_entry(entry: Entry) -> dict[str, Any]:
        return predictor.predict_batch([PreparedSample(None, entry, has_box=box is not None)])[0]

    model = ExplainedModel(predictor.metadata.encoder, predictor.preprocessor, predictor.runner, predict_entry)
    return predictor.pipeline.explainer_class(model, data, box, timeline.create_span(start, end))


def render_explanation(predictor: Predictor, data: Any, box: Box, start: float | None, end: float | None) -> bytes:
    """Return a PNG of the attention or, if the model has none, of the gradients of the predicted class.

    For a detector, the PNG shows the segment with the highest score.
    """
    explainer = create_explainer(predictor, data, box, start, end)
    label = explainer.prediction["label"]
    if segments := explainer.prediction.get("segments"):
        top_segment = max(segments, key=lambda segment: segment["score"])
        explainer = create_explainer(predictor, data, box, top_segment["start"], top_segment["end"])
    explainer.max_image_side = EXPLANATION_IMAGE_SIZE
    weights = explainer.compute_attention()
    if weights is None and label is not None:
        weights = explainer.compute_relevance(predictor.metadata.classes.index(label))
    return images.encode_png(explainer.render_image(weights))
