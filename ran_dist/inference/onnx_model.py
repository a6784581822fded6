"""Exports a model as an ONNX graph that maps a preprocessed image or clip to its probabilities and attention."""

import contextlib
import io
import json
import logging
import warnings
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from ran_dist import environment
from ran_dist.errors import UserError, get_last_line
from ran_dist.inference import onnx_metadata
from ran_dist.inference.bundle import Bundle
from ran_dist.inference.predictor import Predictor
from ran_dist.models.network import Network, Output, OutputTupleAdapter, to_half
from ran_dist.pipelines.base import InferenceModules

OPSET_VERSION = 18
# The maximum difference of a probability or an attention weight from torch's.
TOLERANCE = 2e-3
# The graph is traced with one batch size and verified with the others.
TRACING_BATCH_SIZE = 2
VERIFICATION_BATCH_SIZES = (1, 3)
# The name in the graph of each exported field of `Output`.
OUTPUT_NAMES = {"logits": "probabilities", "attention": "attention", "saliency": "saliency"}


class ExportedModel(NamedTuple):
    """A serialized ONNX model, with the element type and shape of each input and output by name."""

    data: bytes
    inputs: dict[str, str]
    outputs: dict[str, str]
    max_difference: float
    """The largest difference between the outputs of ONNX Runtime and torch."""


class EndToEndModel(nn.Module):
    """A network with temperature scaling and, if it takes frame features, with their encoder."""

    def __init__(self, network: Network, frame_encoder: nn.Module | None, temperature: float) -> None:
        super().__init__()
        self.network = network
        self.frame_encoder = frame_encoder
        self.temperature = temperature

    def forward(self, inputs: Tensor, flow: Tensor | None = None) -> Output:
        """Return the network's output, with calibrated probabilities in the ``logits`` field."""
        if self.frame_encoder is not None and flow is not None:
            features = self.frame_encoder(inputs.flatten(0, 1), flow.flatten(0, 1))
            inputs = to_half(features).unflatten(0, (-1, inputs.shape[1]))
        output: Output = self.network(inputs)
        return output._replace(logits=(output.logits / self.temperature).softmax(1))


def export_model(bundle: Bundle, name: str, version: int | None) -> ExportedModel:
    """Convert `bundle` to ONNX in float32. Raise `UserError` if that fails or the outputs differ from torch's."""
    fp32_bundle = replace(bundle, metadata=replace(bundle.metadata, precision="fp32"))
    predictor = Predictor(fp32_bundle, name, version, gpu=False)
    batch_sizes = [TRACING_BATCH_SIZE, *VERIFICATION_BATCH_SIZES]
    modules = InferenceModules(predictor.preprocessor, predictor.runner)
    inputs, frame_encoder = predictor.pipeline.create_onnx_source(modules, sum(batch_sizes))
    tracing_batch, *verification_batches = zip(*(tensor.split(batch_sizes) for tensor in inputs.values()), strict=True)
    model = EndToEndModel(predictor.runner.network, frame_encoder, bundle.metadata.temperature)
    module = OutputTupleAdapter(model, OUTPUT_NAMES, *tracing_batch)
    model_proto = _convert_to_onnx(module, tracing_batch, list(inputs))
    for key, value in onnx_metadata.build_metadata(predictor).items():
        model_proto.metadata_props.add(key=key, value=json.dumps(value))
    return _verify_export(model_proto.SerializeToString(), module, verification_batches)


def _convert_to_onnx(module: OutputTupleAdapter, inputs: tuple[Tensor, ...], input_names: list[str]) -> Any:
    dynamic_shapes = (tuple({0: torch.export.Dim.DYNAMIC} for _ in inputs),)
    output_names = [OUTPUT_NAMES[name] for name in module.field_names]
    for logger_name in ("torch.onnx", "torch.export", "onnxscript", "onnx_ir"):
        logging.getLogger(logger_name).setLevel(logging.ERROR)
    discarded_stderr = io.StringIO()
    try:
        with torch.no_grad(), warnings.catch_warnings(action="ignore"), contextlib.redirect_stderr(discarded_stderr):
            program: Any = torch.onnx.export(
                module,
                inputs,
                input_names=input_names,
                output_names=output_names,
                dynamic_shapes=dynamic_shapes,
                opset_version=OPSET_VERSION,
                verbose=False,
            )
    except torch.onnx.OnnxExporterError as error:
        raise UserError(f"torch cannot export this model to ONNX: {get_last_line(error.__cause__ or error)}") from error
    program.rename_axes({program.model.graph.inputs[0].shape[0]: "batch"})
    for node in program.model.graph.all_nodes():  # Node metadata contains stack traces with this machine's paths.
        node.metadata_props.clear()
    return program.model_proto


def _verify_export(data: bytes, module: OutputTupleAdapter, batches: list[tuple[Tensor, ...]]) -> ExportedModel:
    """Run the ONNX model `data` on `batches`, and raise `UserError` unless its outputs match those of `module`."""
    environment.disable_telemetry()
    import onnxruntime

    try:
        session = onnxruntime.InferenceSession(data, providers=["CPUExecutionProvider"])
        input_names = [node.name for node in session.get_inputs()]
        onnx_outputs = [
            session.run(None, dict(zip(input_names, map(Tensor.numpy, batch), strict=True))) for batch in batches
        ]
    except Exception as error:  # ONNX Runtime's exceptions have no other common base class.
        raise UserError(f"ONNX Runtime cannot run the exported model: {get_last_line(error)}") from error
    differences = []
    with torch.no_grad():
        for batch, batch_outputs in zip(batches, onnx_outputs, strict=True):
            for actual, expected in zip(batch_outputs, map(Tensor.numpy, module(*batch)), strict=True):
                differences.append((abs(actual - expected) / abs(expected).clip(min=1)).max())
    max_difference = float(np.max(differences))
    if not max_difference <= TOLERANCE:  # NaN must fail too.
        raise UserError(
            f"The exported model's outputs differ from torch's by {max_difference:.2g}, so it was not saved."
        )
    inputs = _describe_tensors(session.get_inputs())
    outputs = _describe_tensors(session.get_outputs())
    return ExportedModel(data, inputs, outputs, max_difference)


def _describe_tensors(nodes: list[Any]) -> dict[str, str]:
    """Return a description such as ``uint8 [batch, 64, 64, 3]`` for each of a session's input or output `nodes`."""
    descriptions = {}
    for node in nodes:
        element_type = node.type.removeprefix("tensor(").removesuffix(")")
        descriptions[node.name] = f"{element_type} [{', '.join(map(str, node.shape))}]"
    return descriptions
