"""Selects the backbones and the samples that fit the time budget, or restores an earlier command's selection."""

import functools
from dataclasses import dataclass, replace

from ran_dist.config import Settings, Trial
from ran_dist.datasets import subsampling
from ran_dist.pipelines import Pipeline
from ran_dist.progress import log_progress
from ran_dist.search import budget, features
from ran_dist.search.context import SweepContext
from ran_dist.search.encoder_loader import EncoderLoader
from ran_dist.search.runtime import SweepRuntime
from ran_dist.search.training_modes import TrainingMode
from ran_dist.workloads import throughput

STATE_NAME = "supply"


@dataclass(frozen=True)
class BackboneSelection:
    """The stored result of backbone selection, from which a resumed sweep continues."""

    backbones: list[str]
    speeds: dict[str, float]
    problems: dict[str, str]
    samples: list[str]


def get_requested_backbones(command: str, pipeline: Pipeline, settings: Settings) -> tuple[str, ...]:
    """Return the backbones that `settings` names. Without any, ``train`` requests the first default of `pipeline`."""
    if command == "train" and pipeline.backbones:
        return settings.backbone or pipeline.backbones.defaults[:1]
    return settings.backbone


def prepare_backbones(context: SweepContext, runtime: SweepRuntime, training_mode: TrainingMode) -> SweepContext:
    """Return a context with the selected backbones and samples, and cache the features that `training_mode` needs."""
    needs_cache = training_mode.needs_cache(context)
    if selection := runtime.state_store.load(STATE_NAME, BackboneSelection):
        context = _restore_selection(context, selection)
        if needs_cache:  # The cache may have been cleaned since the sweep stopped.
            for backbone in context.backbones:
                context = features.extract_features(context, runtime, backbone, context.manifest).context
    else:
        context = _select_backbones(context, runtime, training_mode)
        if needs_cache:
            context = features.extract_within_budget(context, runtime)
        runtime.state_store.save(STATE_NAME, _get_selection(context))
    encoders = {backbone: runtime.encoder_loader.load_spec(backbone) for backbone in context.backbones}
    return replace(context, encoders=encoders)


def _get_selection(context: SweepContext) -> BackboneSelection:
    sample_ids = sorted({sample_id for fold in context.folds for sample_id in fold.get_column("id")})
    return BackboneSelection(context.backbones, dict(context.throughputs), dict(context.read_errors), sample_ids)


def _restore_selection(context: SweepContext, selection: BackboneSelection) -> SweepContext:
    context = context.select_samples(selection.samples)
    return replace(context, backbones=selection.backbones, throughputs=selection.speeds, read_errors=selection.problems)


def _select_backbones(context: SweepContext, runtime: SweepRuntime, training_mode: TrainingMode) -> SweepContext:
    pipeline = context.pipeline
    requested = context.requested_backbones
    if not pipeline.backbones:
        return replace(context, backbones=[""])
    if context.settings.budget:
        frame_count = Trial(**{**pipeline.defaults, **context.settings.pinned}).frames
        throughputs = throughput.measure_backbone_throughput(
            pipeline, requested or pipeline.backbones.candidates, context.manifest, runtime.executor, frame_count
        )
        context = _select_within_budget(replace(context, throughputs=throughputs), runtime, training_mode)
        selected = context.backbones
    else:
        selected = list(requested or filter(runtime.encoder_loader.is_available, pipeline.backbones.defaults))
    if not selected:
        raise runtime.encoder_loader.create_unavailable_error()
    return replace(context, backbones=selected[: context.settings.trials])


def _select_within_budget(context: SweepContext, runtime: SweepRuntime, training_mode: TrainingMode) -> SweepContext:
    """Select among the measured backbones, and subsample the data if none has time for all of it."""
    time_fraction = budget.CROSS_VALIDATION_BACKBONE_FRACTION if context.is_cross_validation else 1
    seconds = runtime.time_budget.remaining_seconds * time_fraction
    count_uncached_samples = functools.partial(_count_uncached_samples, context, runtime.encoder_loader)
    costs = training_mode.estimate_backbone_costs(context, count_uncached_samples, seconds)
    max_extra_count = budget.MAX_EXTRA_BACKBONES if context.pipeline.allows_extra_backbones else 0
    selected, data_fraction = budget.select_backbones(
        costs,
        seconds,
        runtime.encoder_loader.is_available,
        user_specified=bool(context.requested_backbones),
        startup_seconds=context.startup_costs.pool_seconds,
        max_extra_count=max_extra_count,
    )
    for name in context.requested_backbones or selected:
        decision = "Selected" if name in selected else "No time for"
        samples_per_second = context.throughputs[name]
        log_progress(f"{decision} {name}: about {costs[name]:.0f} s at {samples_per_second:.3g} samples per second")
    if selected and data_fraction < 1:
        context = features.use_subsample(context, subsampling.subsample(context.manifest, data_fraction))
    return replace(context, backbones=selected)


def _count_uncached_samples(context: SweepContext, encoder_loader: EncoderLoader, backbone: str) -> int:
    uncached_count = len(context.manifest)
    if spec := encoder_loader.find_stored_spec(backbone):
        feature_store = encoder_loader.encoder_store.get_feature_store(spec, bf16=context.resources.hardware.bf16)
        uncached_count -= feature_store.get_cached_mask(context.manifest).sum()
    return uncached_count
