"""The structure of every model: an encoder whose output can be cached, and a head that is cheap to train."""

from collections.abc import Callable, Iterable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn


@dataclass(frozen=True, kw_only=True)
class EncoderSpec:
    """The JSON values that rebuild an encoder and its preprocessor without the model hub."""

    kind: str
    name: str
    """The backbone as the user writes it. It is empty if the head reads the preprocessed input directly."""
    options: dict[str, Any]
    """The encoder's constructor arguments."""
    preparation: dict[str, Any]
    """The preprocessor's constructor arguments."""
    width: int
    """Length of the vectors that the head receives."""
    lr: float
    """The default learning rate for fine-tuning the encoder."""
    digest: str = ""
    """Hash of the encoder's initial weights."""
    three_d: bool = False
    """Whether the encoder's input is a whole video clip."""

    @property
    def identity(self) -> str:
        """A key that is equal for encoders with the same initial weights and the same backbone readout."""
        readout_options = [name for name in ("pooling_modules", "intermediate_map") if name in self.options]
        return " ".join([self.digest, *readout_options])

    @property
    def caches_features(self) -> bool:
        """Whether the cache holds the encoder's output. Otherwise it holds the preprocessed inputs."""
        return bool(self.name) and not self.three_d


class Output(NamedTuple):
    """A head's result for a batch."""

    logits: Tensor
    attention: Tensor | None
    penalty: Tensor | None = None
    """Each sample's regularisers, to be added to its loss."""
    saliency: Tensor | None = None
    """For each step of a sequence, a logit of its importance. A detector's proposals come from it."""
    before: Tensor | None = None
    after: Tensor | None = None
    """Each sample's embedding: `before` is the input of the attention, and `after` that of the classifier."""

    def map_tensors(self, transform: Callable[[Tensor], Tensor]) -> "Output":
        """Return a copy with `transform` applied to every field that is not None."""
        return Output._make(None if value is None else transform(value) for value in self)


class Head(nn.Module):
    """Maps an encoder's features to an `Output`."""

    prefers_bfloat16 = False
    """Whether the head is large enough to gain from training in bfloat16 on a CPU. Inference is always float32."""

    def fit(self, inputs: Tensor, **extras: Tensor) -> None:
        """Fit statistics to `inputs`, a sample of the training data, if the batch source gives one before step one."""

    def set_progress(self, progress: float) -> None:
        """Receive `progress`, the completed fraction of the training, before each training step."""

    def describe(self, attention: Tensor, window: Any) -> dict[str, Any]:
        """Return one sample's `attention` as JSON values, positioned in `window`, the file's part that was input."""
        raise NotImplementedError


class StagedHead(Head):
    """A head that receives the encoder and its input instead of features, so that it can run between the stages."""


class OutputTupleAdapter(nn.Module):
    """Returns a module's `Output` as a plain tuple for other runtimes: those of `field_names` that are not None."""

    def __init__(self, module: nn.Module, field_names: Iterable[str], *example_inputs: Tensor) -> None:
        super().__init__()
        self.module = module
        with torch.no_grad():
            output = self.eval().module(*example_inputs)
        self.field_names = [name for name in field_names if getattr(output, name) is not None]

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        """Run the module on `inputs`, and return the selected fields."""
        output = self.module(*inputs)
        return tuple(getattr(output, name) for name in self.field_names)


def to_half(features: Tensor) -> Tensor:
    """Return `features` in float16, as the cache stores them, clamped to avoid overflow."""
    limit = torch.finfo(torch.float16).max
    return features.clamp(-limit, limit).half()


class Network(nn.Module):
    """An encoder and a head. With no encoder, the inputs are cached features."""

    def __init__(self, encoder: nn.Module | None, head: Head, *, frozen: bool) -> None:
        super().__init__()
        self.encoder = encoder
        self.head = head
        self.frozen = frozen

    def forward(self, inputs: Tensor, **extras: Tensor) -> Output:
        """Run the encoder, if there is one, and the head on `inputs`. The head also receives `extras`."""
        if isinstance(self.head, StagedHead):
            staged_output: Output = self.head(self.encoder, inputs, **extras)
            return staged_output
        features = inputs
        if self.encoder is not None:
            features = self.encoder(inputs)
            if self.frozen:  # The head was trained and scored on the cache: round as the cache does.
                features = to_half(features)
        keep_autocast = self.training and self.head.prefers_bfloat16 and inputs.is_cpu
        with nullcontext() if keep_autocast else torch.autocast(inputs.device.type, enabled=False):
            output: Output = self.head(features.float(), **extras)
        return output
