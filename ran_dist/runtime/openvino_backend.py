"""Runs torch modules with OpenVINO, which is faster on a CPU, especially in bfloat16. Compiling takes seconds."""

import sys
import threading
import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from ran_dist.models.network import Head, Network, Output, OutputTupleAdapter

# More threads than this barely reduce the latency of one sample.
MAX_THREADS_PER_SAMPLE = 4
# The maximum difference between a compiled module's float32 output and torch's, relative to the norm of torch's.
RELATIVE_TOLERANCE = 1e-3

_tracing_lock = threading.Lock()


class CompilationError(Exception):
    """OpenVINO cannot compile the module, or its output differs from torch's."""


def _import_openvino() -> Any:
    """Import OpenVINO without its telemetry package, which would send usage data during the import."""
    sys.modules.setdefault("openvino_telemetry", None)  # type: ignore[arg-type]
    import openvino

    return openvino


class InferenceRequestPool:
    """A compiled model that runs `stream_count` samples concurrently. Calling it is thread-safe."""

    def __init__(self, model: Any, *, bf16: bool, thread_count: int, stream_count: int) -> None:
        options = {
            "INFERENCE_PRECISION_HINT": "bf16" if bf16 else "f32",
            "INFERENCE_NUM_THREADS": thread_count,
            "NUM_STREAMS": stream_count,
            "ENABLE_CPU_PINNING": False,  # Otherwise every process would be pinned to the same cores.
        }
        self.compiled_model = _import_openvino().Core().compile_model(model, "CPU", options)
        self.running_requests = set[Any]()
        # Requests are reused, because creating one blocks until the running ones finish.
        self.idle_requests = [self.compiled_model.create_infer_request() for _ in range(stream_count + 1)]

    def __call__(self, inputs: Sequence[Tensor]) -> list[Tensor]:
        """Run one request for each row of `inputs`, and return the outputs as batches."""
        requests = [self._acquire_request() for _ in inputs[0]]
        self.running_requests.update(requests)
        try:
            for row, request in enumerate(requests):
                request.start_async([tensor[row : row + 1].numpy() for tensor in inputs])
            for request in requests:
                request.wait()
        finally:
            self.running_requests.difference_update(requests)
        rows_per_output = zip(*(request.output_tensors for request in requests), strict=True)
        outputs = [torch.from_numpy(np.concatenate([tensor.data for tensor in rows])) for rows in rows_per_output]
        self.idle_requests += requests
        return outputs

    def _acquire_request(self) -> Any:
        try:
            return self.idle_requests.pop()
        except IndexError:
            return self.compiled_model.create_infer_request()


class CompiledModule(nn.Module):
    """An OpenVINO model with the interface of a torch module.

    Each sample runs on one core, because cores that share a sample must synchronize. With `low_latency`, a single
    sample runs on several cores if no other request is running.
    """

    def __init__(self, model: Any, *, bf16: bool = False, low_latency: bool = False) -> None:
        super().__init__()
        thread_count = torch.get_num_threads()
        self.model = model
        self._throughput_pool = InferenceRequestPool(
            model, bf16=bf16, thread_count=thread_count, stream_count=thread_count
        )
        self._latency_pool = self._throughput_pool
        if low_latency and thread_count > 1:
            self._latency_pool = InferenceRequestPool(
                model, bf16=bf16, thread_count=min(thread_count, MAX_THREADS_PER_SAMPLE), stream_count=1
            )

    @classmethod
    def from_module(cls, module: nn.Module, *example_inputs: Tensor, low_latency: bool = False) -> "CompiledModule":
        """Compile `module` in float32 for inputs with the shapes of `example_inputs`, or raise `CompilationError`."""
        openvino = _import_openvino()
        samples = tuple(example_input[:1] for example_input in example_inputs)
        with torch.no_grad():
            try:
                with _tracing_lock, warnings.catch_warnings(action="ignore"):
                    shapes = [list(sample.shape) for sample in samples]
                    model = openvino.convert_model(_trace_module(module, samples), example_input=samples, input=shapes)
                compiled_module = cls(model, low_latency=low_latency)
                actual_outputs = _as_sequence(compiled_module(*samples))
                expected_outputs = _as_sequence(module(*samples))
            except Exception as error:  # Tracing, conversion and compilation raise unrelated exception types.
                raise CompilationError from error
        output_pairs = zip(actual_outputs, expected_outputs, strict=True)
        if not all(
            (actual - expected).norm() <= RELATIVE_TOLERANCE * expected.norm() for actual, expected in output_pairs
        ):
            raise CompilationError
        return compiled_module

    def forward(self, *inputs: Tensor) -> Tensor | list[Tensor]:
        """Return the model's output for a batch of `inputs`, or a list if it has several outputs."""
        is_idle = not (self._throughput_pool.running_requests or self._latency_pool.running_requests)
        pool = self._latency_pool if len(inputs[0]) == 1 and is_idle else self._throughput_pool
        outputs = pool(inputs)
        return outputs if len(outputs) > 1 else outputs[0]


def _trace_module(module: nn.Module, samples: tuple[Tensor, ...]) -> nn.Module:
    """Trace `module` with torch's private tracer. `torch.export` would patch all modules, in other threads too."""
    from torch.jit import _freeze, _trace

    return _freeze.freeze(_trace.trace(module.eval(), samples, check_trace=False))


def _as_sequence(outputs: Tensor | Sequence[Tensor]) -> Sequence[Tensor]:
    return [outputs] if isinstance(outputs, Tensor) else outputs


class CompiledHead(Head):
    """A `Head` that is compiled in float32 for inputs with the shape of `features`."""

    def __init__(self, head: Head, features: Tensor) -> None:
        super().__init__()
        tuple_module = OutputTupleAdapter(head, Output._fields, features)
        self._output_names = tuple_module.field_names
        self.graph = CompiledModule.from_module(tuple_module, features)

    def forward(self, features: Tensor) -> Output:
        """Return the head's output, with None in the fields that it does not compute."""
        tensors = dict(zip(self._output_names, _as_sequence(self.graph(features)), strict=True))
        return Output._make(map(tensors.get, Output._fields))


class CompiledNetworks(NamedTuple):
    """The compiled versions of an image network."""

    compiled_model: Network
    """The network that makes the predictions."""
    fp32_model: Network | None
    """The same network in float32, if the encoder of `compiled_model` runs in bfloat16."""


def compile_network(network: Network, pixels: Tensor, *, bf16: bool) -> CompiledNetworks:
    """Compile an image `network` for inputs with the shape of `pixels`. The head always runs in float32."""
    assert network.encoder is not None
    fp32_encoder = CompiledModule.from_module(network.encoder, pixels, low_latency=not bf16)
    head = CompiledHead(network.head, fp32_encoder(pixels))
    fp32_model = Network(fp32_encoder, head, frozen=network.frozen).eval()
    if not bf16:
        return CompiledNetworks(fp32_model, None)
    bf16_encoder = CompiledModule(fp32_encoder.model, bf16=True, low_latency=True)
    return CompiledNetworks(Network(bf16_encoder, head, frozen=network.frozen).eval(), fp32_model)
