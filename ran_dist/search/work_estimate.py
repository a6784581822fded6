"""Estimates the size of a sweep before anything is measured, to decide whether Ray repays its startup time."""

from collections.abc import Sequence

from ran_dist import pipelines, tasks
from ran_dist.datasets.manifest import Manifest
from ran_dist.search import budget
from ran_dist.search.encoder_loader import EncoderLoader
from ran_dist.search.search_space import MAX_TRIALS, Planner
from ran_dist.search.stages.base import Stage
from ran_dist.search.stages.fine_tune import FineTuneStage
from ran_dist.search.training_modes import EndToEnd
from ran_dist.workloads import feature_extraction

# Ray takes about 20 s to start its processes, and on two cores at most halves the time of the rest.
MIN_SECONDS_FOR_RAY = 40
# With a budget, the local executor uses all threads, so Ray needs longer to overtake it.
MIN_BUDGET_SECONDS_FOR_RAY = 60
# Typical seconds on one CPU core. An image has the reference size of 224 pixels.
HEAD_STEP_SECONDS_PER_SAMPLE = 0.0005
EXTRACTION_SECONDS_PER_IMAGE = 0.03
TRAINING_SECONDS_PER_IMAGE = 0.1


def repays_ray_startup(stages: Sequence[Stage], folds: Sequence[Manifest], loader: EncoderLoader) -> bool:
    """Return whether the sweep that `loader.settings` describes has enough work and time to gain from Ray."""
    has_enough_time = budget.get_limit_seconds(loader.settings) > MIN_BUDGET_SECONDS_FOR_RAY
    return has_enough_time and estimate_sweep_seconds(stages, folds, loader) > MIN_SECONDS_FOR_RAY


def estimate_sweep_seconds(stages: Sequence[Stage], folds: Sequence[Manifest], loader: EncoderLoader) -> float:
    """Return the order of magnitude of the time that the sweep needs in one process, if no budget limits it.

    `loader` must have loaded the requested backbones, and no others.
    """
    settings = loader.settings
    pipeline = loader.pipeline
    manifest = folds[0]
    backbones = list(loader.loaded_specs) or list(pipeline.backbones.defaults if pipeline.backbones else [""])
    task = tasks.create_task(manifest)
    plan = Planner(pipeline, task, settings, manifest, trial_overrides={}).create_plan(backbones, MAX_TRIALS)
    trial = plan.planned[0]
    train_count = manifest.split_counts["train"]
    samples_per_trial = trial.epochs * trial.repeats * train_count
    trial_count = plan.count * len(folds)
    image_workloads = [_get_image_workload(pipeline, loader, backbone) for backbone in backbones]

    if isinstance(stages[0].training_mode, EndToEnd):
        images_per_sample = pipeline.get_frames_per_input(trial)
        return trial_count * samples_per_trial * images_per_sample * max(image_workloads) * TRAINING_SECONDS_PER_IMAGE
    seconds = trial_count * samples_per_trial * HEAD_STEP_SECONDS_PER_SAMPLE
    seconds += feature_extraction.count_frames(manifest) * sum(image_workloads) * EXTRACTION_SECONDS_PER_IMAGE
    if any(isinstance(stage, FineTuneStage) for stage in stages):
        finalist_samples = settings.finalists * min(settings.finalist_epochs, trial.epochs) * train_count
        seconds += finalist_samples * max(image_workloads) * TRAINING_SECONDS_PER_IMAGE
    return seconds


def _get_image_workload(pipeline: pipelines.Pipeline, loader: EncoderLoader, backbone: str) -> float:
    """Return the cost of one input in reference images. A backbone that is not loaded yet counts as 1."""
    if not pipeline.backbones:
        return 0
    spec = loader.loaded_specs.get(backbone)
    return feature_extraction.estimate_workload(spec, frame_count=1) if spec else 1
