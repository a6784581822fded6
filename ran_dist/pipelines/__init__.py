"""The pipelines, one for each modality and kind of cache. Other code depends on a modality only through them."""

from collections.abc import Mapping, Sequence

from torch import Tensor, nn

from ran_dist.config import Trial
from ran_dist.errors import UserError, format_list
from ran_dist.media import Preprocessor
from ran_dist.media.limits import UNLIMITED, Limits
from ran_dist.models.network import EncoderSpec, Network
from ran_dist.models.weights import SkipWeightInit
from ran_dist.pipelines.backbone_catalog import DINO_SMALL, RESNET_18, BackboneCatalog
from ran_dist.pipelines.base import Pipeline
from ran_dist.pipelines.frame_features import FRAME_FEATURES
from ran_dist.pipelines.images import IMAGES
from ran_dist.pipelines.skeletons import SKELETONS
from ran_dist.pipelines.video_cnn import VIDEO_CNN

__all__ = [
    "DINO_SMALL",
    "PIPELINES",
    "RESNET_18",
    "BackboneCatalog",
    "Pipeline",
    "build_encoder",
    "build_encoder_with_weights",
    "build_network",
    "build_preprocessor",
    "get_backbones",
    "get_pipeline",
    "select_pipeline",
]

PIPELINES: dict[str, Pipeline] = {
    "images": IMAGES,
    "skeletons": SKELETONS,
    "video": FRAME_FEATURES,
    "video for 3D CNNs": VIDEO_CNN,
}


def select_pipeline(modality: str, models: Sequence[str]) -> Pipeline:
    """Return the pipeline of `modality` that has all of `models`, or its default pipeline if `models` is empty."""
    modality_pipelines = [pipeline for pipeline in PIPELINES.values() if pipeline.modality == modality]
    available_models = [model for pipeline in modality_pipelines for model in pipeline.models]
    if unknown_models := [model for model in models if model not in available_models]:
        raise UserError(
            f"Unknown model {unknown_models[0]!r} for {modality}. Choose from: {', '.join(available_models)}."
        )
    for pipeline in modality_pipelines:
        if set(models) <= set(pipeline.models):
            return pipeline
    raise UserError(
        f"{format_list(dict.fromkeys(models))} use different backbones. Sweep the 3D CNNs apart from the others."
    )


def get_pipeline(spec: EncoderSpec) -> Pipeline:
    """Return the pipeline that the encoder of `spec` belongs to."""
    return PIPELINES["video for 3D CNNs" if spec.three_d else spec.kind]


def get_backbones(pipeline: Pipeline) -> BackboneCatalog:
    """Return the backbones of `pipeline`, which must have some."""
    assert pipeline.backbones
    return pipeline.backbones


def build_preprocessor(spec: EncoderSpec, limits: Limits = UNLIMITED) -> Preprocessor:
    """Build the preprocessor that `spec` describes. It rejects inputs that exceed `limits`."""
    return get_pipeline(spec).build_preprocessor(spec, limits)


def build_encoder(spec: EncoderSpec) -> nn.Module:
    """Build the encoder that `spec` describes, without loading pretrained weights."""
    return get_backbones(get_pipeline(spec)).encoder_class(**spec.options)


def build_encoder_with_weights(spec: EncoderSpec, weights: Mapping[str, Tensor] | None) -> nn.Module:
    """Build the encoder that `spec` describes, and load `weights`. If `weights` is None, its weights are zeros."""
    with SkipWeightInit():
        encoder = build_encoder(spec)
    if weights is not None:
        encoder.load_state_dict(weights)
    return encoder


def build_network(trial: Trial, spec: EncoderSpec, class_count: int, encoder: nn.Module | None) -> Network:
    """Build a network from `encoder` and a new head for `trial` with `class_count` outputs."""
    head = get_pipeline(spec).build_head(trial, spec, class_count)
    return Network(encoder, head, frozen=trial.frozen)
