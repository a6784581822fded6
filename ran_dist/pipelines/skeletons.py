"""The pipeline for skeleton sequences, which have no backbone."""

from typing import Any

import numpy as np
import torch

from ran_dist.config import LogRange, Trial
from ran_dist.explain.explainers import SkeletonExplainer
from ran_dist.models import MODELS, SEQUENCE_MODELS
from ran_dist.models.network import EncoderSpec, Head
from ran_dist.models.skeleton import SkeletonHead
from ran_dist.pipelines.base import Extraction, InferenceModules, OnnxSource, sample_onnx_inputs
from ran_dist.pipelines.sequences import SequencePipeline
from ran_dist.pipelines.trial_fields import FRAME_FEATURE_FIELDS, IMAGE_FIELDS
from ran_dist.runtime.model_runner import ModelRunner
from ran_dist.runtime.sequence_runner import SkeletonRunner

# The fraction of missing joints in the example inputs of an ONNX export. Real recordings have some.
EXAMPLE_MISSING_JOINT_FRACTION = 0.05


class SkeletonPipeline(SequencePipeline):
    """Runs a sequence model on geometric features, which the head computes from the joints."""

    extraction = Extraction.DECODE_ONLY

    def build_head(self, trial: Trial, spec: EncoderSpec, output_count: int) -> Head:
        """Build a head for the joint layout of `spec`."""
        return SkeletonHead(trial, spec.preparation, output_count, MODELS[trial.model].build)

    def create_onnx_source(self, modules: InferenceModules, sample_count: int) -> OnnxSource:
        """Return ``joints``, which are random frames of the example sequence with some joints missing."""
        joints, _ = modules.preprocessor.prepare(modules.preprocessor.create_example(), None)
        rng = np.random.default_rng(0)
        inputs = sample_onnx_inputs(
            {"joints": joints.astype(np.float32)}, sample_count, modules.runner.trial.frames, rng
        )
        is_missing = rng.random(inputs["joints"].shape[:-1]) < EXAMPLE_MISSING_JOINT_FRACTION
        inputs["joints"][torch.from_numpy(is_missing)] = torch.nan
        return OnnxSource(inputs)

    def describe_attention(self, spec: EncoderSpec, runner: ModelRunner) -> dict[str, Any]:
        """Return the numbers of people and joints."""
        return {"people": spec.preparation["people"], "joints": spec.preparation["joints"]}

    def _describe_decoding(self, sampling_instructions: list[str]) -> dict[str, Any]:
        instructions = [
            "Set all values of a missing joint or person to NaN, and leave out frames with nobody.",
            "Multiply the axes by units, if there are any. The graph centres and scales the rest.",
            *sampling_instructions,
            "Blend linearly between frames.",
        ]
        return {"method": instructions}


SKELETONS = SkeletonPipeline(
    modality="skeletons",
    models=tuple(SEQUENCE_MODELS),
    initial_models=("sta-lstm", "amv-lstm", "lstm"),
    baseline="lstm",
    runner_class=SkeletonRunner,
    explainer_class=SkeletonExplainer,
    backbones=None,
    trains_backbone="never",
    search_space={
        "view": (True, False),
        "frames": (14, 20, 28),
        "lr": LogRange(2e-3, 1e-2),
        "weight_decay": LogRange(1e-2, 0.5),
        "noise": (0.3, 1.0),
        "dropout": (0.1, 0.3),
    },
    ignores=("backbone", "backbone_lr", *IMAGE_FIELDS, *FRAME_FEATURE_FIELDS),
    defaults={"lr": 6e-3, "dropout": 0.1, "label_smoothing": 0.1, "patience": 0},
    target_clip_count=30_000,
    pass_count_range=(36, 240),
)
