"""Runs a network on preprocessed inputs, for validation, testing and the predictor."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from itertools import batched
from operator import itemgetter
from typing import Any, NamedTuple, Protocol

import numpy as np
import torch

from ran_dist.config import Trial
from ran_dist.datasets.manifest import Manifest
from ran_dist.media import Entry, timeline
from ran_dist.models.network import Network, Output, to_half
from ran_dist.training.hardware import Hardware

# A head without an encoder has much smaller inputs than images, so its batches are larger by this factor.
FEATURE_BATCH_SIZE_FACTOR = 4
# Rounding to bfloat16 may reverse the order of two logits that differ by less than this.
MIN_BF16_LOGIT_MARGIN = 0.2

type Spans = Sequence[timeline.Span | None]


class SamplePrediction(NamedTuple):
    """A model's prediction for the samples of one input."""

    logits: np.ndarray
    """One row for each sample."""
    segments: list[tuple[int, float, float, float]] | None = None
    """The class index, start, end and score of each of a detector's segments."""
    error: str | None = None
    """The error message, if the input could not be read. The other fields are then empty."""
    embeddings: Mapping[str, np.ndarray] = {}
    """The ``before`` and ``after`` embeddings of `Output`, if requested, with one row for each sample."""


class BatchOutput(NamedTuple):
    """A network's output for a batch of entries, and the frames that it was computed from."""

    output: Output
    positions: np.ndarray | None
    """The frame positions of the clips, [entries, clips, steps], or None for images."""


class Postprocessor(Protocol):
    """The part of a task that converts a network's output to a prediction."""

    def postprocess_output(self, runner: "ModelRunner", entry: Entry, output: Output) -> SamplePrediction:
        """Return the prediction for `entry`, given the `output` for its samples."""


@dataclass(frozen=True)
class ModelRunner(ABC):
    """Runs `network` in batches. Subclasses convert the entries of one modality to the network's inputs."""

    network: Network
    trial: Trial
    hardware: Hardware
    postprocessor: Postprocessor
    embedding_keys: Container[str] = ()
    """The input keys whose predictions include embeddings."""
    compiled_model: Network | None = None
    """The compiled network, which runs instead of `network`."""
    fp32_model: Network | None = None
    """A float32 network that recomputes the samples whose top two logits are closer than `MIN_BF16_LOGIT_MARGIN`."""

    @property
    def batch_size(self) -> int:
        """The number of images or clips in one forward pass."""
        return self.hardware.inference_batch_size * (FEATURE_BATCH_SIZE_FACTOR if self.network.encoder is None else 1)

    @abstractmethod
    def classify_spans(self, entries: Sequence[Entry], spans: Spans) -> BatchOutput:
        """Run the network on one span of each of `entries`."""

    @abstractmethod
    def format_attention(self, batch_output: BatchOutput, row: int, entry: Entry) -> dict[str, Any] | None:
        """Return the JSON values of the attention for `entry`, which is `row` of `batch_output`, if there is any."""

    def predict_samples(self, entries: Mapping[str, Entry], spans: Mapping[str, Spans]) -> dict[str, SamplePrediction]:
        """Return a prediction for each key of `spans`, which maps input keys to the spans of their samples."""
        predictions = dict[str, SamplePrediction]()
        for keys in batched(spans, self.batch_size):
            sample_entries = [entries[key] for key in keys for _ in spans[key]]
            sample_spans = [span for key in keys for span in spans[key]]
            output = self.classify_spans(sample_entries, sample_spans).output
            end_rows = np.cumsum([len(spans[key]) for key in keys])
            for key, end_row in zip(keys, end_rows, strict=True):
                rows = slice(end_row - len(spans[key]), end_row)
                predictions[key] = self._build_prediction(key, entries[key], output.map_tensors(itemgetter(rows)))
        return predictions

    def _build_prediction(self, key: str, entry: Entry, output: Output) -> SamplePrediction:
        requested = {"before": output.before, "after": output.after} if key in self.embedding_keys else {}
        embeddings = {name: to_half(tensor).numpy() for name, tensor in requested.items() if tensor is not None}
        return self.postprocessor.postprocess_output(self, entry, output)._replace(embeddings=embeddings)

    def _run_batches(self, row_count: int, build_batch: Callable[[slice], np.ndarray]) -> Output:
        """Return the output for `row_count` rows. `build_batch` is called lazily, which bounds the memory use."""
        if self.network.training:
            self.network.eval()
        starts = range(0, row_count, self.batch_size)
        batches = (build_batch(slice(start, start + self.batch_size)) for start in starts)
        outputs = [self._run_batch(self.hardware.to_tensor(batch)).map_tensors(torch.Tensor.cpu) for batch in batches]
        fields = zip(*outputs, strict=True)
        return Output._make(None if tensors[0] is None else torch.cat(tensors) for tensors in fields)

    @torch.no_grad()
    def _run_batch(self, batch: torch.Tensor) -> Output:
        with self.hardware.autocast():
            output: Output = (self.compiled_model or self.network)(batch)
        if self.fp32_model is None:
            return output
        top_logits, second_logits = output.logits.topk(2).values.T
        is_ambiguous = top_logits - second_logits < MIN_BF16_LOGIT_MARGIN
        if not is_ambiguous.any():
            return output
        fp32_output = self.fp32_model(batch[is_ambiguous])
        return Output._make(
            None if tensor is None else tensor.index_put((is_ambiguous,), fp32_tensor)
            for tensor, fp32_tensor in zip(output, fp32_output, strict=True)
        )


class ImageRunner(ModelRunner):
    """Runs a network on images, or on their cached features."""

    def classify_spans(self, entries: Sequence[Entry], spans: Spans) -> BatchOutput:
        """Run the network on each of `entries`. An image has no span."""
        arrays = [array for array, _ in entries]
        return BatchOutput(self._run_batches(len(arrays), lambda rows: np.stack(arrays[rows])), None)

    def format_attention(self, batch_output: BatchOutput, row: int, entry: Entry) -> dict[str, Any] | None:
        """Return the JSON values of the attention, positioned in the window of `entry`."""
        attention = batch_output.output.attention
        return None if attention is None else self.network.head.describe(attention[row], entry[1])


def stack_logits(manifest: Manifest, class_count: int, predictions: Mapping[str, SamplePrediction]) -> torch.Tensor:
    """Return the logits of `predictions` with one row for each sample of `manifest`."""
    logits = np.zeros((len(manifest), class_count), np.float32)
    for key, rows in manifest.group_rows_by_input().items():
        logits[rows] = predictions[key].logits
    return torch.from_numpy(logits)


def group_spans_by_input(manifest: Manifest) -> dict[str, Spans]:
    """Return the spans of the samples in `manifest`, by input key."""
    spans = manifest.get_column("span")
    return {key: [spans[row] for row in rows] for key, rows in manifest.group_rows_by_input().items()}


def get_read_errors(predictions: Mapping[str, SamplePrediction]) -> dict[str, str]:
    """Return the error message for each input of `predictions` that could not be read."""
    return {key: prediction.error for key, prediction in predictions.items() if prediction.error}
