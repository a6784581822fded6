"""The pipeline for images, which caches a backbone's features and fine-tunes only the finalists."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ran_dist.config import LogRange, Settings, Trial
from ran_dist.datasets.manifest import Manifest
from ran_dist.explain.explainers import (
    ImageExplainer,
)
from ran_dist.media import Entry
from ran_dist.media.images import BOX_MARGIN
from ran_dist.models import IMAGE_MODELS, MODELS, regions
from ran_dist.models.averaged_heads import AveragedHeads
from ran_dist.models.network import EncoderSpec, Head
from ran_dist.pipelines.backbone_catalog import IMAGE_BACKBONES
from ran_dist.pipelines.base import (
    CROP_INSTRUCTION,
    SCALING_INSTRUCTION,
    CachedSamples,
    Extraction,
    InferenceModules,
    OnnxSource,
    Pipeline,
    sample_onnx_inputs,
)
from ran_dist.pipelines.trial_fields import CLIP_FIELDS, FRAME_FEATURE_FIELDS, LSTM_FIELDS, SKELETON_FIELDS
from ran_dist.runtime import openvino_backend
from ran_dist.runtime.model_runner import ImageRunner, ModelRunner
from ran_dist.tasks import Task
from ran_dist.training.samplers import BatchSource

# A small data set gets smaller batches, so that an epoch has about this many optimizer steps.
MIN_STEPS_PER_EPOCH = 32
MIN_BATCH_SIZE = 8
# Training time grows with the number of heads, so an ensemble is the default only if screening has this long.
ENSEMBLE_HEAD_COUNT = 3
ENSEMBLE_MIN_SECONDS_PER_SAMPLE = 0.1


class ImagePipeline(Pipeline):
    """Runs a head on the cell means of a 2D backbone."""

    extraction = Extraction.BATCHED
    compiles_backbone = True
    explained_example_count = 8
    suspect_example_count = 20

    def get_data_defaults(self, train_count: int, settings: Settings, available_seconds: float) -> dict[str, Any]:
        """Return the batch size and, if there is time for an ensemble, the number of heads."""
        defaults = {"batch_size": min(max(train_count // MIN_STEPS_PER_EPOCH, MIN_BATCH_SIZE), Trial.batch_size)}
        has_time_for_ensemble = available_seconds >= ENSEMBLE_MIN_SECONDS_PER_SAMPLE * train_count
        if not settings.grid and has_time_for_ensemble:  # A grid reproduces the papers' models.
            defaults["heads"] = ENSEMBLE_HEAD_COUNT
        return defaults

    def build_head(self, trial: Trial, spec: EncoderSpec, output_count: int) -> Head:
        """Build one head, or an ensemble of `trial.heads`."""
        model = MODELS[trial.model]
        head_count = trial.heads if model.supports_ensemble else 1
        heads = [model.build(trial, spec.width, output_count) for _ in range(head_count)]
        return AveragedHeads(heads) if len(heads) > 1 else heads[0]

    def get_encoder_key(self, backbone: str) -> list[object]:
        """Return only `backbone`, which is the key of the image encoders that are already stored."""
        return [backbone]

    def reads_cache(self, *, frozen: bool) -> bool:
        """Return `frozen`, because the cache holds the backbone's output."""
        return frozen

    def can_augment(self, *, frozen: bool) -> bool:
        """Return False if the backbone is `frozen`, because cached features cannot be augmented."""
        return not frozen

    def build_training_source(self, samples: CachedSamples, trial: Trial, task: Task) -> BatchSource:
        """Return the cached features of `samples`."""
        return self.build_evaluation_source(samples, trial)

    def build_evaluation_source(self, samples: CachedSamples, trial: Trial) -> BatchSource:
        """Return the cached features of `samples`."""
        return build_cached_source(samples.entries, samples.manifest, samples.classes)

    def get_frames_per_input(self, trial: Trial) -> int:
        """Return 1."""
        return 1

    def configure_runner(self, runner: ModelRunner) -> ModelRunner:
        """Return a runner that recomputes ambiguous predictions in float32, if it runs in bfloat16."""
        return replace(runner, fp32_model=runner.network) if runner.hardware.bf16 else runner

    def compile_backbone(self, modules: InferenceModules) -> InferenceModules:
        """Compile the network of the runner."""
        preprocessor, runner = modules
        pixels, _ = preprocessor.prepare(preprocessor.create_example(), None)
        compiled_model, fp32_model = openvino_backend.compile_network(
            runner.network, runner.hardware.to_tensor(pixels[None]), bf16=runner.hardware.bf16
        )
        return modules._replace(runner=replace(runner, compiled_model=compiled_model, fp32_model=fp32_model))

    def create_onnx_source(self, modules: InferenceModules, sample_count: int) -> OnnxSource:
        """Return ``pixels``, which are random rows of the example image."""
        pixels, _ = modules.preprocessor.prepare(modules.preprocessor.create_example(), None)
        return OnnxSource(sample_onnx_inputs({"pixels": pixels}, sample_count, len(pixels), np.random.default_rng(0)))

    def describe_preprocessing(self, spec: EncoderSpec, runner: ModelRunner, task: Task) -> dict[str, Any]:
        """Describe how an image is cropped and resized."""
        instructions = [
            "Turn upright by EXIF.",
            CROP_INSTRUCTION,
            "Resize to size by size, with antialiasing, whatever the aspect ratio.",
            SCALING_INSTRUCTION,
        ]
        return {"margin": BOX_MARGIN, "kind": spec.kind, **spec.preparation, "method": instructions}

    def describe_attention(self, spec: EncoderSpec, runner: ModelRunner) -> dict[str, Any]:
        """Return the grid size and the box of each region."""
        region_count = runner.trial.regions
        return {"grid": regions.LAYOUTS[region_count][0], "regions": regions.list_region_boxes(region_count)}


def build_cached_source(entries: Mapping[str, Entry], manifest: Manifest, classes: list[str]) -> BatchSource:
    """Return a batch source that reads the features of the samples of `manifest` from `entries`."""
    feature_views = [entries[key][0] for key in manifest.get_input_keys()]

    def load(batches: list[np.ndarray], epoch: int | None) -> Iterator[np.ndarray]:
        return (np.stack([feature_views[row] for row in rows]) for rows in batches)

    return BatchSource(manifest.get_targets(classes), load)


IMAGES = ImagePipeline(
    modality="images",
    models=tuple(IMAGE_MODELS),
    initial_models=("ran", "base"),
    baseline="base",
    runner_class=ImageRunner,
    explainer_class=ImageExplainer,
    backbones=IMAGE_BACKBONES,
    trains_backbone="finalists",
    search_space={
        "regions": (8, 35, 50),
        "se_weights": ("shared", "per-region"),
        "softmax": ("rows", "pairs"),
        "lr": LogRange(3e-4, 5e-3),
        "weight_decay": LogRange(1e-3, 1.0),
        "dropout": (0.1, 0.3, 0.5),
        "label_smoothing": (0.0, 0.1),
    },
    ignores=(*SKELETON_FIELDS, *FRAME_FEATURE_FIELDS, *CLIP_FIELDS, *LSTM_FIELDS),
)
