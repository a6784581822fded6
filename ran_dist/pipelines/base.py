"""The interface of a pipeline, and the behaviour that most pipelines share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from ran_dist.config import LogRange, Settings, Trial, format_flag
from ran_dist.datasets.manifest import Manifest
from ran_dist.errors import UserError
from ran_dist.explain.explainers import Explainer
from ran_dist.media import MODALITIES, Box, Entry, Preprocessor
from ran_dist.media.limits import UNLIMITED, Limits
from ran_dist.models.network import EncoderSpec, Head
from ran_dist.pipelines.backbone_catalog import BackboneCatalog
from ran_dist.runtime.model_runner import ModelRunner
from ran_dist.tasks import Task
from ran_dist.training.hardware import Hardware
from ran_dist.training.samplers import BatchSource

# Sentences of the ONNX metadata.
CROP_INSTRUCTION = (
    "If there is a box, widen it on each side by margin times its size, cut it to the picture, and crop to it."
)
SCALING_INSTRUCTION = "Give RGB bytes. The graph does the scaling."


class Extraction(Enum):
    """How the inputs of a pipeline get into the feature store."""

    DECODE_ONLY = auto()
    """The preprocessed inputs are stored."""
    BATCHED = auto()
    """Decoding tasks pass batches of inputs to the encoder."""
    INTERLEAVED = auto()
    """The encoder runs on the frames of each file while it is decoded."""


class CachedSamples(NamedTuple):
    """The samples of one split, and the feature store's entries for them by input key."""

    manifest: Manifest
    classes: list[str]
    entries: Mapping[str, Entry]


class InferenceModules(NamedTuple):
    """The two stages of a predictor, either of which may contain the backbone."""

    preprocessor: Preprocessor
    runner: ModelRunner


class OnnxSource(NamedTuple):
    """What an ONNX graph is traced from, besides the network."""

    inputs: dict[str, Tensor]
    """Different example samples for each input of the graph, by its name."""
    frame_encoder: nn.Module | None = None
    """The encoder that runs on each frame before the network."""


@dataclass(frozen=True, kw_only=True)
class Pipeline(ABC):
    """A family of models for one modality: how they are built, fed, timed, run, exported and explained."""

    modality: str
    models: tuple[str, ...]
    initial_models: tuple[str, ...]
    """The models that a sweep starts with, at their default settings. The first is the default."""
    baseline: str
    """The simple model that the best model is compared with."""
    runner_class: type[ModelRunner]
    explainer_class: type[Explainer]
    backbones: BackboneCatalog | None
    """None if the head is the whole model."""
    trains_backbone: Literal["never", "finalists", "always"]
    search_space: Mapping[str, Sequence[Any] | LogRange]
    """The values that a sweep tries for fields of `Trial`."""
    ignores: tuple[str, ...]
    """Fields of `Trial` that apply only to other pipelines."""
    defaults: Mapping[str, Any] = field(default_factory=dict)
    """Overrides of the defaults of `Trial`."""
    target_clip_count: int = 0
    """The approximate number of clips that one trial of a sequence model trains on."""
    pass_count_range: tuple[int, int] = (1, 1)
    """The minimum and maximum number of passes over the data, which bound that number of clips."""

    extraction: ClassVar[Extraction]
    compiles_backbone: ClassVar[bool] = False
    """Whether `compile_backbone` is implemented."""
    allows_extra_backbones: ClassVar[bool] = True
    """Whether a time budget may select several backbones."""
    explained_example_count: ClassVar[int]
    """The size of a report's gallery of explained samples."""
    suspect_example_count: ClassVar[int]
    """The size of a report's gallery of suspected label errors."""

    @property
    def trains_head_only(self) -> bool:
        """Whether only a small sequence model is trained, on cached features."""
        return self.trains_backbone == "never"

    # Settings and defaults

    def validate_settings(self, settings: Settings) -> None:
        """Raise `UserError` if `settings` specify something that does not apply to the pipeline."""
        specified_names = list(settings.pinned)
        if settings.backbone:
            specified_names.append("backbone")
        if inapplicable_names := [name for name in specified_names if name in self.ignores]:
            flag = format_flag(inapplicable_names[0])
            raise UserError(f"{flag} does not apply to {self._describe_scope()}. Leave it out.")

    def _describe_scope(self) -> str:
        return self.modality

    @abstractmethod
    def get_data_defaults(self, train_count: int, settings: Settings, available_seconds: float) -> dict[str, Any]:
        """Return the defaults of `Trial` that depend on the number of training samples and the time for the trials."""

    def get_default_worker_count(self, gpu_count: int) -> int:
        """Return the number of DDP workers per trial, unless ``--workers`` is given."""
        # A sequence model is too small to gain from a second worker, so its trials run concurrently instead.
        return 1 if self.trains_head_only else max(gpu_count, 1)

    # Networks

    @abstractmethod
    def build_head(self, trial: Trial, spec: EncoderSpec, output_count: int) -> Head:
        """Build a new head for `trial` that reads the output of the encoder `spec`."""

    def build_preprocessor(self, spec: EncoderSpec, limits: Limits = UNLIMITED) -> Preprocessor:
        """Build the preprocessor that `spec` describes. It rejects inputs that exceed `limits`."""
        return MODALITIES[self.modality].preprocessor_class(**spec.preparation, limits=limits)

    def get_encoder_key(self, backbone: str) -> list[object]:
        """Return the part of the encoder store's key that tells this pipeline's encoder for `backbone` from others."""
        assert self.backbones
        return [backbone, self.backbones.encoder_class.__name__]

    # Batch sources

    @abstractmethod
    def reads_cache(self, *, frozen: bool) -> bool:
        """Return whether a trial reads the feature store. Otherwise it decodes the files in every epoch."""

    @abstractmethod
    def can_augment(self, *, frozen: bool) -> bool:
        """Return whether the augmentation settings affect a trial."""

    @abstractmethod
    def build_training_source(self, samples: CachedSamples, trial: Trial, task: Task) -> BatchSource:
        """Return the training batches of a trial that reads the feature store."""

    @abstractmethod
    def build_evaluation_source(self, samples: CachedSamples, trial: Trial) -> BatchSource:
        """Return a batch source with each of `samples` once, without augmentation."""

    # Cost estimates

    @abstractmethod
    def get_frames_per_input(self, trial: Trial) -> int:
        """Return the number of images or time steps in one input of the network of `trial`."""

    def estimate_encoded_frames(self, cached_frames_per_sample: float, frames_per_clip: int) -> float:
        """Return the number of frames per sample that the backbone encodes in one pass over the data."""
        return cached_frames_per_sample

    def decode_timing_frames(self, spec: EncoderSpec, preprocessor: Preprocessor, data: Any, box: Box) -> np.ndarray:
        """Decode the frames of the file `data` that a throughput measurement uses, [frames, ...]."""
        return preprocessor.prepare(data, box)[0][None]

    def estimate_decoding_seconds(self, seconds_per_frame: Sequence[float]) -> float:
        """Return the decoding time per frame in one pass over the data, from its measurements on several files."""
        return float(np.mean(seconds_per_frame))

    def get_timing_batch_shape(self, batch_size: int) -> tuple[int, ...]:
        """Return the axes of an encoder's batch that precede those of a frame."""
        return (batch_size,)

    # Inference

    def build_inference_preprocessor(
        self, spec: EncoderSpec, load_encoder: Callable[[], nn.Module], hardware: Hardware, limits: Limits
    ) -> Preprocessor:
        """Build the preprocessor whose output the network reads. It may contain the encoder from `load_encoder`."""
        return self.build_preprocessor(spec, limits)

    @property
    def has_encoder_in_network(self) -> bool:
        """Whether the network of a predictor contains an encoder."""
        return not self.trains_head_only

    def configure_runner(self, runner: ModelRunner) -> ModelRunner:
        """Return `runner` as a predictor uses it."""
        return runner

    def compile_backbone(self, modules: InferenceModules) -> InferenceModules:
        """Return `modules` with a backbone that runs with OpenVINO, or raise `CompilationError`."""
        raise NotImplementedError

    # ONNX

    @abstractmethod
    def create_onnx_source(self, modules: InferenceModules, sample_count: int) -> OnnxSource:
        """Return `sample_count` example samples for each input of the ONNX graph, and its frame encoder."""

    @abstractmethod
    def describe_preprocessing(self, spec: EncoderSpec, runner: ModelRunner, task: Task) -> dict[str, Any]:
        """Return the parameters and the instructions with which a program computes the inputs of the ONNX graph."""

    @abstractmethod
    def describe_attention(self, spec: EncoderSpec, runner: ModelRunner) -> dict[str, Any]:
        """Describe the last axis of the attention output, which applies only if the model has attention."""


def sample_onnx_inputs(
    arrays: Mapping[str, np.ndarray], sample_count: int, row_count: int, rng: np.random.Generator
) -> dict[str, Tensor]:
    """Return `sample_count` samples for each of `arrays`. A sample has `row_count` random rows, in order."""
    length = len(next(iter(arrays.values())))
    rows = np.sort(rng.integers(length, size=(sample_count, row_count)))
    return {name: torch.from_numpy(array[rows]) for name, array in arrays.items()}
