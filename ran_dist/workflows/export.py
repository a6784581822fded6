"""Implements ``export``, which writes a registered model as an ONNX file."""

from pathlib import Path
from typing import Any

from ran_dist import storage
from ran_dist.tracking import model_loader


def export_model(model: str, file: str | Path) -> dict[str, Any]:
    """Write `model` to `file`, and return the graph's inputs and outputs and its difference from PyTorch's outputs."""
    location = storage.get_absolute_location(file)
    loaded_model = model_loader.load_model(model)
    from ran_dist.inference import onnx_model

    content, inputs, outputs, difference = onnx_model.export_model(*loaded_model)
    storage.write(location, content)
    return {
        "output": location,
        "name": loaded_model.name,
        "version": loaded_model.version,
        "inputs": inputs,
        "outputs": outputs,
        "difference": difference,
    }
