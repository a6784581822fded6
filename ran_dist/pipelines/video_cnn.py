"""The pipeline that trains a 3D CNN end to end on clips of a video's cached frames."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ran_dist.config import LogRange, Settings, Trial
from ran_dist.errors import UserError
from ran_dist.explain.explainers import VideoCNNExplainer
from ran_dist.models import CLIP_MODELS, MODELS, backbones_3d
from ran_dist.models.network import EncoderSpec, Head
from ran_dist.pipelines.backbone_catalog import RESNET_18, BackboneCatalog
from ran_dist.pipelines.base import Extraction, InferenceModules, OnnxSource, sample_onnx_inputs
from ran_dist.pipelines.trial_fields import FRAME_FEATURE_FIELDS, IMAGE_FIELDS, LSTM_FIELDS, SKELETON_FIELDS
from ran_dist.pipelines.video import TIMING_FRAME_COUNT, VIDEO_DEFAULTS, VideoPipeline
from ran_dist.runtime.model_runner import ModelRunner
from ran_dist.runtime.sequence_runner import VideoRunner


class VideoCNNPipeline(VideoPipeline):
    """Runs a head between the stages of an inflated backbone."""

    extraction = Extraction.DECODE_ONLY

    def validate_settings(self, settings: Settings) -> None:
        """Raise `UserError` also for ``--frozen``."""
        super().validate_settings(settings)
        if settings.frozen:
            raise UserError("A 3D CNN is always trained end to end. Leave --frozen out.")

    def build_head(self, trial: Trial, spec: EncoderSpec, output_count: int) -> Head:
        """Build a head for the widths of the backbone's stages."""
        head: Head = MODELS[trial.model].build(trial, spec.options["widths"], output_count)
        return head

    def estimate_encoded_frames(self, cached_frames_per_sample: float, frames_per_clip: int) -> float:
        """Return `frames_per_clip`, because each pass encodes one clip of each sample."""
        return frames_per_clip

    def estimate_decoding_seconds(self, seconds_per_frame: Sequence[float]) -> float:
        """Return 0, because the frames are decoded only once, whereas the throughput estimates every epoch."""
        return 0

    def get_timing_batch_shape(self, batch_size: int) -> tuple[int, ...]:
        """Return the numbers of clips and of frames per clip."""
        return (batch_size, TIMING_FRAME_COUNT)

    def create_onnx_source(self, modules: InferenceModules, sample_count: int) -> OnnxSource:
        """Return ``pixels``, which are random frames of the example video."""
        pixels, _ = modules.preprocessor.prepare(modules.preprocessor.create_example(), None)
        step_count = modules.runner.trial.frames
        return OnnxSource(sample_onnx_inputs({"pixels": pixels}, sample_count, step_count, np.random.default_rng(0)))

    def describe_attention(self, spec: EncoderSpec, runner: ModelRunner) -> dict[str, Any]:
        """Return the only part, which is the whole frame."""
        return {"parts": ["frame"]}


VIDEO_CNN = VideoCNNPipeline(
    modality="video",
    models=tuple(CLIP_MODELS),
    initial_models=tuple(CLIP_MODELS),
    baseline="cnn",
    runner_class=VideoRunner,
    explainer_class=VideoCNNExplainer,
    backbones=BackboneCatalog(
        candidates=("resnet50.a1_in1k@160", *(f"{RESNET_18}@{size}" for size in (160, 112, 80, 64))),
        estimate_cost=backbones_3d.estimate_cost,
        defaults=(RESNET_18,),
        create_spec=backbones_3d.build_spec,
        load_initial_weights=backbones_3d.load_initial_weights,
        encoder_class=backbones_3d.ClipEncoder,
    ),
    trains_backbone="always",
    search_space={"lr": LogRange(5e-4, 5e-3), "weight_decay": LogRange(1e-3, 0.3), "dropout": (0.2, 0.5)},
    ignores=(*IMAGE_FIELDS, *SKELETON_FIELDS, *FRAME_FEATURE_FIELDS, *LSTM_FIELDS),
    defaults=VIDEO_DEFAULTS | {"lr": 2e-3},
)
