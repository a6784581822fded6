"""Implements ``tune`` and ``train``: read the data, search, score the winner on the test set, and register it."""

import contextlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from ran_dist import datasets, leases, pipelines, storage, tasks
from ran_dist.cache.encoder_store import EncoderStore
from ran_dist.config import Settings
from ran_dist.datasets import labels, leaks, partitioning
from ran_dist.datasets.manifest import Manifest
from ran_dist.executors import selection as executor_selection
from ran_dist.executors.base import Executor
from ran_dist.inference.bundle import Bundle
from ran_dist.progress import log_progress
from ran_dist.reports import prediction_table, tables
from ran_dist.search import (
    ablation,
    backbone_selection,
    budget,
    final_evaluation,
    promotion,
    resume,
    selection,
    stage_runner,
    stage_selection,
    work_estimate,
)
from ran_dist.search.context import SweepContext
from ran_dist.search.encoder_loader import EncoderLoader
from ran_dist.search.runtime import SweepRuntime
from ran_dist.search.selection import Winner
from ran_dist.search.stages.base import Stage
from ran_dist.search.trial_evaluator import TrialEvaluator
from ran_dist.search.trial_logger import TrialLogger, format_title
from ran_dist.search.trial_store import TrialStore
from ran_dist.tracking import runs, store
from ran_dist.training.torch_state import preserve_torch_state
from ran_dist.trials.stage import TrialRecord


@dataclass(frozen=True, kw_only=True)
class Result:
    """The model version that a sweep registered, with its scores and timings."""

    name: str
    """The name of the registered model."""
    version: int
    """The version that the sweep registered."""
    run_id: str
    """The id of the sweep's MLflow run."""
    champion: bool
    """Whether this version was promoted to champion."""
    executor: str
    """Where the sweep ran: "local" or "ray"."""
    model: str
    """The winner's model, such as "ran"."""
    backbone: str | None
    """The winner's backbone, or None if its model has none."""
    frozen: bool
    """Whether only the winner's head was trained."""
    refitted: bool
    """Whether the winner was retrained with the validation data. Its validation scores are from before the refit."""
    trials: int
    """The number of trials that ended, including finalists, refits and failed trials."""
    search_seconds: float
    """The seconds until the winner was trained. This is the time that the budget limits."""
    total_seconds: float
    """The seconds of the whole sweep, including the final evaluation and the registration."""
    metrics: dict[str, float]
    """The scores by name, such as ``val_accuracy`` and ``test_accuracy``."""
    holdout: tuple[str, ...]
    """The conditions that the scores named ``holdout_*`` were measured on."""
    ablation: list[dict[str, Any]]
    """The cells of a grid's ablation table."""
    subsample: dict[str, dict[str, int]] | None
    """If the budget made the search use a subsample: the ``used`` and ``total`` counts of ``train`` and ``val``."""
    notes: list[str]
    """The caveats of the scores, such as a skipped backbone or a subsample."""
    demo: bool
    """Whether the data is the demo's synthetic data."""
    unreadable: list[dict[str, str]]
    """The skipped files, each with its ``file`` and ``reason``."""


class _Evaluation(NamedTuple):
    """The winner's bundle with its scores, and the other results that are stored in the sweep's run."""

    bundle: Bundle
    subsample: dict[str, dict[str, int]] | None
    notes: list[str]
    ablation_cells: list[dict[str, Any]]


def run_sweep(
    command: str, data: str | Path, name: str, settings: Settings, start_time: float, *, demo: bool = False
) -> Result:
    """Run or resume a sweep on `data`, and register its winner as `name`. `demo` marks the data as synthetic."""
    executor_selection.validate_worker_count(settings.workers, settings.executor)
    with leases.hold_lease(), preserve_torch_state():
        return _tune_and_register(command, data, name, settings, start_time, is_demo=demo)


def _tune_and_register(
    command: str, data: str | Path, name: str, settings: Settings, start_time: float, *, is_demo: bool
) -> Result:
    # Read and validate the inputs, so that errors are reported before Ray starts.
    all_samples = _read_manifest(data, settings)
    partitions = partitioning.create_partitions(all_samples, settings)
    pipeline = _select_pipeline(partitions[0], settings)
    requested_backbones = backbone_selection.get_requested_backbones(command, pipeline, settings)
    loader = _load_encoders(pipeline, settings, partitions[0], requested_backbones)
    stages = stage_selection.select_stages(pipeline, settings, partitions)
    store.get_or_create_experiment(name)
    weight_ids = [spec.identity for spec in loader.loaded_specs.values()]
    resume_key = resume.compute_resume_key(command, settings, partitions, weight_ids)

    with _open_executor(stages, all_samples, partitions, loader) as executor:
        log_progress(f"Resources: {executor.resources}")
        context = _create_context(pipeline, settings, partitions, requested_backbones, executor)
        tags = _get_run_tags(data, context, executor, is_demo=is_demo)
        time_budget = budget.TimeBudget(start_time + executor.resources.startup_seconds, context.limit_seconds)
        with resume.open_sweep(command, name, resume_key, tags, time_budget) as (sweep_run, state_store, time_budget):
            sweep_run.client.log_text(sweep_run.id, json.dumps(asdict(settings), indent=2), "settings.json")
            runtime = SweepRuntime(executor, loader, state_store, time_budget)
            trial_store = TrialStore(state_store)
            logger = TrialLogger(sweep_run, context.metric, pipeline)

            # Search.
            context = backbone_selection.prepare_backbones(context, runtime, stages[0].training_mode)
            winners = stage_runner.run_stages(stages, context, runtime, trial_store, logger)
            search_seconds = state_store.load_or_compute("search_seconds", float, lambda: time_budget.elapsed_seconds)
            trials = trial_store.ended_records
            winner = winners[0]
            log_progress(f"The winner, after {search_seconds:.0f} s: {format_title(winner.selected)}")

            # Score the winners, and register the first.
            evaluator = TrialEvaluator(context, runtime)
            evaluation = _evaluate_sweep(sweep_run, winners, trials, evaluator, logger, loader.notes)
            scores = evaluation.bundle.metadata.scores
            bundle = _add_provenance(evaluation.bundle, all_samples, is_demo=is_demo)
            registration = promotion.register_and_promote(name, bundle, sweep_run.id, partitions[0], context.metric)
            durations = {"search_seconds": search_seconds, "total_seconds": time_budget.elapsed_seconds}
            selected = [fold_winner.selected for fold_winner in winners]
            logger.log_sweep_result(selected, winner.trained, scores | durations)
            # Trials of different folds are validated on different samples, and so cannot be compared.
            logger.link_comparison(selection.sort_by_score(trials, context.metric, fold=0))
        trial_store.delete_weights(trials, retained=[winner.trained])
    return Result(
        name=name,
        version=registration.version,
        run_id=sweep_run.id,
        champion=registration.is_champion,
        executor=executor.name,
        model=winner.trained.trial.model,
        backbone=winner.trained.trial.backbone or None,
        frozen=winner.trained.trial.frozen,
        refitted=winner.trained is not winner.selected,
        trials=len(trials),
        search_seconds=search_seconds,
        total_seconds=time_budget.elapsed_seconds,
        metrics=scores,
        holdout=settings.holdout,
        ablation=evaluation.ablation_cells,
        subsample=evaluation.subsample,
        notes=evaluation.notes,
        demo=is_demo,
        unreadable=all_samples.drop_unreadable(evaluator.context.read_errors).unreadable,
    )


def _select_pipeline(manifest: Manifest, settings: Settings) -> pipelines.Pipeline:
    """Return the pipeline of the models in `settings`, and validate `settings` for it."""
    models = [*settings.model, *(cell["model"] for cell in settings.grid if "model" in cell)]
    pipeline = pipelines.select_pipeline(manifest.kind, models)
    pipeline.validate_settings(settings)
    tasks.create_task(manifest).validate_settings(settings)
    return pipeline


def _load_encoders(
    pipeline: pipelines.Pipeline, settings: Settings, manifest: Manifest, backbones: Sequence[str]
) -> EncoderLoader:
    loader = EncoderLoader(pipeline, settings, EncoderStore.from_home_directory(), manifest.preprocessor_arguments)
    for backbone in backbones:
        loader.load_spec(backbone)
    return loader


def _open_executor(
    stages: Sequence[Stage], all_samples: Manifest, partitions: list[Manifest], loader: EncoderLoader
) -> contextlib.AbstractContextManager[Executor]:
    """Select the executor, and print it and a summary of the data before it starts."""
    settings = loader.settings
    repays_startup = work_estimate.repays_ray_startup(stages, partitions, loader)
    use_ray = executor_selection.should_use_ray(settings.executor, settings.workers, repays_startup=repays_startup)
    log_progress("Executor: Ray" if use_ray else "Executor: local, in this process")
    _log_data_summary(all_samples, partitions)
    sample_location = partitions[0].get_column("location")[0]
    return executor_selection.open_executor(
        settings.precision,
        settings.workers,
        sample_location,
        use_ray=use_ray,
        has_budget=bool(settings.budget),
        validate_multi_node=store.require_shared_store,
    )


def _create_context(
    pipeline: pipelines.Pipeline,
    settings: Settings,
    partitions: list[Manifest],
    requested_backbones: tuple[str, ...],
    executor: Executor,
) -> SweepContext:
    task = tasks.create_task(partitions[0].select_splits("train", "val"))
    return SweepContext(
        pipeline=pipeline,
        task=task,
        settings=settings,
        metric=settings.metric or task.default_metric,
        partitions=partitions,
        resources=executor.resources,
        startup_costs=executor.startup_costs,
        max_concurrency=executor.limit_concurrency(executor.resources.slot_count),
        requested_backbones=requested_backbones,
    )


def _get_run_tags(data: str | Path, context: SweepContext, executor: Executor, *, is_demo: bool) -> dict[str, object]:
    return {
        "data": storage.get_absolute_location(data),
        "hardware": executor.resources,
        "executor": executor.name,
        "demo": is_demo,
        "metric": context.metric,
        "notes": "\n".join(partitioning.collect_notes(context.partitions)),
    }


def _evaluate_sweep(
    sweep_run: runs.SweepRun,
    winners: list[Winner],
    trials: list[TrialRecord],
    evaluator: TrialEvaluator,
    logger: TrialLogger,
    backbone_notes: list[str],
) -> _Evaluation:
    """Score `winners` and a grid's `trials`, and store the predictions, the notes and the table in `sweep_run`."""
    bundle, predictions = final_evaluation.evaluate_winners(winners, trials, evaluator, logger)
    context = evaluator.context
    notes = [*partitioning.collect_notes(context.partitions), *backbone_notes]
    if subsample := context.count_subsample():
        notes.append(_describe_subsample(subsample))
        sweep_run.log_batch(sweep_run.id, tags={"subsample": json.dumps(subsample)})
    sweep_run.log_batch(sweep_run.id, tags={"notes": "\n".join(notes)})
    runs.log_artifact(sweep_run.id, prediction_table.PREDICTIONS_FILE, prediction_table.to_bytes(predictions))
    ablation_cells = _log_ablation_table(sweep_run.id, trials, evaluator, logger) if context.settings.grid else []
    return _Evaluation(bundle, subsample, notes, ablation_cells)


def _add_provenance(bundle: Bundle, all_samples: Manifest, *, is_demo: bool) -> Bundle:
    """Add the demo flag, and the perceptual hashes of the samples that `bundle` was trained or selected on."""
    hashes = all_samples.perceptual_hashes.select({*bundle.seen_digests["train"], *bundle.seen_digests["val"]})
    return replace(bundle, metadata=replace(bundle.metadata, demo=is_demo), perceptual_hashes=hashes.to_bytes())


def _log_ablation_table(
    run_id: str, trials: list[TrialRecord], evaluator: TrialEvaluator, logger: TrialLogger
) -> list[dict[str, Any]]:
    """Score a grid's trials, store the table in the run `run_id` unless it is empty, and return its cells."""
    cells = [asdict(cell) for cell in ablation.compute_cells(trials, evaluator, logger)]
    if cells:
        document = {"format": tables.ABLATION_FORMAT_VERSION, "cells": cells}
        runs.log_artifact(run_id, tables.ABLATION_FILE, json.dumps(document).encode())
    return cells


def _describe_subsample(subsample: dict[str, dict[str, int]]) -> str:
    return (
        "To fit the budget, the search used {train[used]:,} of {train[total]:,} training samples and {val[used]:,} of "
        "{val[total]:,} validation samples. The winner's validation score is for all of the latter."
    ).format(**subsample)


def _read_manifest(data: str | Path, settings: Settings) -> Manifest:
    manifest = datasets.read(
        data,
        settings.dataset,
        settings.protocol,
        joints=settings.joints,
        coordinates=settings.coordinates,
        fps=settings.fps,
    )
    labels.require_classes(manifest)
    return manifest


def _log_data_summary(manifest: Manifest, folds: list[Manifest]) -> None:
    datasets.log_unreadable_files(manifest.unreadable)
    if leak_count := len(leaks.find_leaks(manifest)):
        log_progress(
            f"{leak_count} file(s), subject(s) or group(s) recur in another split. `ran-dist check` lists them."
        )
    if len(folds) > 1:
        counts = f"{len(folds[0]):,} in {len(folds) - 1} folds"
    else:
        counts = ", ".join(f"{count:,} {split}" for split, count in folds[0].split_counts.items())
    summary = datasets.describe_format(folds[0])
    details = f" ({summary})" if summary else ""
    log_progress(f"{tasks.create_task(manifest).describe_data(manifest)}{details}: {counts}")
