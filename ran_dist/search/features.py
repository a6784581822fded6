"""Extracts the features of a sweep's samples within its budget, and excludes the samples that have none."""

import math
from dataclasses import replace
from typing import NamedTuple

from ran_dist import datasets
from ran_dist.datasets.manifest import Manifest
from ran_dist.errors import UserError, format_list
from ran_dist.progress import log_progress
from ran_dist.search import budget
from ran_dist.search.context import SweepContext
from ran_dist.search.runtime import SweepRuntime
from ran_dist.workloads import feature_extraction


class ExtractionResult(NamedTuple):
    """A context with the read errors of an extraction, and the samples whose features are stored."""

    context: SweepContext
    stored_samples: Manifest


def extract_features(
    context: SweepContext, runtime: SweepRuntime, backbone: str, manifest: Manifest, deadline: float = math.inf
) -> ExtractionResult:
    """Extract the missing features of `manifest` with `backbone`, until `deadline`."""
    encoder_store = runtime.encoder_loader.encoder_store
    spec = runtime.encoder_loader.load_spec(backbone)
    manifest = manifest.drop_unreadable(context.read_errors)
    read_errors = feature_extraction.extract_features(encoder_store, spec, manifest, runtime.executor, deadline)
    datasets.log_unreadable_files(manifest.drop_unreadable(read_errors).unreadable[len(manifest.unreadable) :])
    is_stored = encoder_store.get_feature_store(spec, bf16=context.resources.hardware.bf16).get_cached_mask(manifest)
    return ExtractionResult(context.add_read_errors(read_errors), manifest.filter_rows(is_stored.tolist()))


def extract_within_budget(context: SweepContext, runtime: SweepRuntime) -> SweepContext:
    """Return a context with the backbones and samples whose features were extracted before the deadline."""
    deadline = _compute_deadline(context, runtime.time_budget)
    extracted: list[str] = []
    for backbone in context.backbones:
        is_first = not extracted
        backbone_deadline = math.inf if context.is_cross_validation and is_first else deadline
        context, stored_samples = extract_features(context, runtime, backbone, context.manifest, backbone_deadline)
        context = _exclude_unreadable_samples(context)
        if is_first:
            context = use_subsample(context, stored_samples)
        elif len(stored_samples) < len(context.manifest):
            log_progress(f"Feature extraction reached its deadline during {backbone}.")
            break
        extracted.append(backbone)
    return replace(context, backbones=extracted)


def use_subsample(context: SweepContext, subsample: Manifest) -> SweepContext:
    """Return a context whose search uses only `subsample`, unless the sweep is a cross-validation."""
    if context.is_cross_validation:
        return context  # Every sample is a test sample of some fold, so all must be read anyway.
    if len(subsample) < len(context.manifest):
        counts = f"{len(subsample):,} of {len(context.manifest):,}"
        log_progress(f"One pass over the data does not fit the budget, so the search uses a sample: {counts}.")
    return context.select_samples(subsample.get_column("id"))


def _compute_deadline(context: SweepContext, time_budget: budget.TimeBudget) -> float:
    if context.pipeline.backbones:
        return time_budget.start_time + time_budget.limit_seconds * budget.EXTRACTION_DEADLINE_FRACTION
    reading_seconds = max(time_budget.remaining_seconds * budget.READING_FRACTION, budget.MIN_READING_SECONDS)
    return time_budget.clock() + reading_seconds


def _exclude_unreadable_samples(context: SweepContext) -> SweepContext:
    folds = [fold.drop_unreadable(context.read_errors) for fold in context.folds]
    for index, (fold, original_fold) in enumerate(zip(folds, context.folds, strict=True)):
        skipped = f"After {len(context.read_errors):,} unreadable file(s) were skipped"
        location = f" in fold {index}" if index else ""
        if lost_classes := sorted(set(original_fold.classes) - set(fold.select_splits("train").classes)):
            raise UserError(
                f"{skipped}, class {format_list(map(repr, lost_classes))} has no training sample{location}."
            )
        if "val" not in fold.split_counts:
            raise UserError(f"{skipped}, there is no validation sample{location}.")
    return context.select_samples({sample_id for fold in folds for sample_id in fold.get_column("id")})
