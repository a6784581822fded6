"""The pipeline that runs a sequence model on the cached features of a video's frames."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from torch import nn

from ran_dist.config import LogRange, Trial
from ran_dist.explain.explainers import FrameFeatureExplainer
from ran_dist.media import Preprocessor
from ran_dist.media.limits import Limits
from ran_dist.media.video import FLOW_INPUT_SIDE, FLOW_INTERVAL_SECONDS, FLOW_OUTPUT_SIDE
from ran_dist.models import MODELS, SEQUENCE_MODELS, frames
from ran_dist.models.network import EncoderSpec, Head
from ran_dist.pipelines.backbone_catalog import DINO_SMALL, IMAGE_BACKBONES
from ran_dist.pipelines.base import (
    Extraction,
    InferenceModules,
    OnnxSource,
    sample_onnx_inputs,
)
from ran_dist.pipelines.trial_fields import IMAGE_FIELDS, SKELETON_FIELDS
from ran_dist.pipelines.video import VIDEO_DEFAULTS, VideoPipeline
from ran_dist.runtime.frame_features import FrameFeatureExtractor
from ran_dist.runtime.model_runner import ModelRunner
from ran_dist.runtime.sequence_runner import VideoRunner
from ran_dist.training.hardware import Hardware

_FLOW_INSTRUCTION = (
    f"flow: from each frame to the one {FLOW_INTERVAL_SECONDS:.4f} s later, both grey, "
    f"{FLOW_INPUT_SIDE} pixels square, "
    f"by OpenCV's DIS (preset fast, finest scale 0). Resize it by area to {FLOW_OUTPUT_SIDE}, "
    "subtract each axis's "
    f"median, and divide by {FLOW_INPUT_SIDE}."
)


class FrameFeaturePipeline(VideoPipeline):
    """Runs a frozen 2D backbone as the last stage of preprocessing, so that the head is the whole network."""

    extraction = Extraction.INTERLEAVED
    compiles_backbone = True

    def build_head(self, trial: Trial, spec: EncoderSpec, output_count: int) -> Head:
        """Build a head that projects the features of each frame, and runs the sequence model."""
        return frames.FrameHead(trial, spec.width, output_count, MODELS[trial.model])

    def estimate_decoding_seconds(self, seconds_per_frame: Sequence[float]) -> float:
        """Return the median of the measurements."""
        return float(np.median(seconds_per_frame))

    def build_inference_preprocessor(
        self, spec: EncoderSpec, load_encoder: Callable[[], nn.Module], hardware: Hardware, limits: Limits
    ) -> Preprocessor:
        """Build a preprocessor that encodes the frames while it decodes them."""
        return FrameFeatureExtractor.from_spec(spec, load_encoder(), hardware, limits)

    def compile_backbone(self, modules: InferenceModules) -> InferenceModules:
        """Compile the encoder of the preprocessor."""
        assert isinstance(modules.preprocessor, FrameFeatureExtractor)
        return modules._replace(preprocessor=modules.preprocessor.compile_encoder())

    def create_onnx_source(self, modules: InferenceModules, sample_count: int) -> OnnxSource:
        """Return the ``pixels`` and ``flow`` of random frames of the example video, and their encoder."""
        extractor = modules.preprocessor
        assert isinstance(extractor, FrameFeatureExtractor)
        arrays = dict(zip(("pixels", "flow"), extractor.create_example_inputs(), strict=True))
        inputs = sample_onnx_inputs(arrays, sample_count, modules.runner.trial.frames, np.random.default_rng(0))
        return OnnxSource(inputs, extractor.encoder)

    def describe_attention(self, spec: EncoderSpec, runner: ModelRunner) -> dict[str, Any]:
        """Return the names of the parts of a frame's features."""
        return {"parts": runner.network.head.part_names}

    def _describe_decoding(self, sampling_instructions: list[str]) -> dict[str, Any]:
        description = super()._describe_decoding(sampling_instructions)
        return description | {"method": [*description["method"], _FLOW_INSTRUCTION]}


FRAME_FEATURES = FrameFeaturePipeline(
    modality="video",
    models=tuple(SEQUENCE_MODELS),
    initial_models=("amv-lstm", "sta-lstm", "lstm", "mean"),
    baseline="mean",
    runner_class=VideoRunner,
    explainer_class=FrameFeatureExplainer,
    backbones=replace(
        IMAGE_BACKBONES, defaults=(DINO_SMALL,), create_spec=frames.build_spec, encoder_class=frames.FrameEncoder
    ),
    trains_backbone="never",
    search_space={"lr": LogRange(1e-3, 3e-3), "weight_decay": LogRange(1e-2, 1.0), "dropout": (0.1, 0.3, 0.5)},
    ignores=("backbone_lr", "flip", *IMAGE_FIELDS, *SKELETON_FIELDS),
    defaults=VIDEO_DEFAULTS | {"lr": 2e-3, "dropout": 0.3, "weight_decay": 0.05, "label_smoothing": 0.1},
    target_clip_count=6_000,
    pass_count_range=(12, 60),
)
