"""Builds the batch sources of a trial, from the feature store or from a stream of the raw files."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from ran_dist import pipelines, tasks
from ran_dist.cache.decoding import Augmentation, Decoder
from ran_dist.config import Trial
from ran_dist.datasets.manifest import Manifest
from ran_dist.media import Entry
from ran_dist.pipelines.base import CachedSamples
from ran_dist.tasks.base import ValidationData
from ran_dist.training.samplers import BatchSource
from ran_dist.training.trainer import Trainer, ValidationFunction
from ran_dist.trials.stage import StageConfig, TrialRecord

type BatchStreamer = Callable[[Manifest, list[np.ndarray], Decoder, int], Iterator[np.ndarray]]
"""Yields the decoded inputs of each array of row indices, using the given number of CPUs."""


class TrialData(NamedTuple):
    """The training data of a trial, and its validation data or validation function."""

    train_source: BatchSource
    validation: BatchSource | ValidationFunction


def build_trial_data(
    stage: StageConfig, record: TrialRecord, trainer: Trainer, stream_batches: BatchStreamer
) -> TrialData:
    """Return the data of the trial `record`. If its fold has no validation samples, validation returns no scores."""
    trial = record.trial
    manifest = stage.folds[record.fold]
    spec = stage.encoders[trial.backbone]
    pipeline = pipelines.get_pipeline(spec)
    task = tasks.create_task(manifest)
    classes = manifest.classes
    train_manifest = manifest.select_splits("train")
    val_manifest = manifest.select_splits("val")

    entries: Mapping[str, Entry] = {}
    if pipeline.reads_cache(frozen=trial.frozen):
        feature_store = stage.encoder_store.get_feature_store(spec, bf16=stage.hardware.bf16)
        entries = feature_store.load_entries(manifest.get_input_keys())
        train_source = pipeline.build_training_source(CachedSamples(train_manifest, classes, entries), trial, task)
        build_val_source = partial(
            pipeline.build_evaluation_source, CachedSamples(val_manifest, classes, entries), trial
        )
    else:
        train_source = _build_streaming_source(stage, trial, train_manifest, classes, stream_batches)
        build_val_source = partial(_build_streaming_source, stage, trial, val_manifest, classes, stream_batches)

    if not len(val_manifest):
        return TrialData(train_source, _skip_validation)
    runner = pipeline.runner_class(trainer.network, trial, stage.hardware, task)
    validation = task.build_validation(ValidationData(val_manifest, classes, entries, runner, build_val_source))
    return TrialData(train_source, validation)


def _build_streaming_source(
    stage: StageConfig, trial: Trial, manifest: Manifest, classes: list[str], stream_batches: BatchStreamer
) -> BatchSource:
    def load(batches: list[np.ndarray], epoch: int | None) -> Iterator[np.ndarray]:
        decoder = Decoder(manifest.kind, pipelines.build_preprocessor(stage.encoders[trial.backbone]))
        if trial.augment and epoch is not None:
            decoder = replace(decoder, augmentation=Augmentation(trial.seed, epoch, trial.flip))
        return stream_batches(manifest, batches, decoder, stage.resource_request.thread_count)

    return BatchSource(manifest.get_targets(classes), load)


def _skip_validation() -> dict[str, float]:
    return {}
