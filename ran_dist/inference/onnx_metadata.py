"""The metadata that a program needs to preprocess an ONNX model's inputs and to interpret its outputs."""

from typing import Any

from ran_dist.inference.predictor import Predictor

FORMAT_VERSION = 1


def build_metadata(predictor: Predictor) -> dict[str, Any]:
    """Return the ONNX metadata properties for the model of `predictor`, as JSON values."""
    metadata = predictor.metadata
    return {
        "ran_dist.format": FORMAT_VERSION,
        "classes": predictor.task.get_output_names(metadata.classes),
        "preprocessing": predictor.pipeline.describe_preprocessing(metadata.encoder, predictor.runner, predictor.task),
        "attention": predictor.pipeline.describe_attention(metadata.encoder, predictor.runner),
        "model": predictor.describe_model() | {"action_lengths": metadata.lengths},
    }
