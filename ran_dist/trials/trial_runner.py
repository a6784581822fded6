"""Builds the trainer of one trial and runs its epochs, in the driver, in a screening actor or in a DDP worker."""

import time
from collections.abc import Generator, Iterator

import torch

from ran_dist import pipelines, storage, tasks
from ran_dist.models import weights
from ran_dist.models.image_encoder import ImageEncoder
from ran_dist.training import checkpoints
from ran_dist.training.epoch import EpochResult
from ran_dist.training.samplers import get_worker_info
from ran_dist.training.trainer import Trainer
from ran_dist.trials import batch_sources
from ran_dist.trials.batch_sources import BatchStreamer
from ran_dist.trials.stage import StageConfig, TrialRecord

# Unless the stage saves one after every epoch. Most screening trials end before their first checkpoint.
CHECKPOINT_INTERVAL_SECONDS = 30
# The first trials of a sweep train for this long even after the deadline. After one step, a model is at chance level.
MIN_FIRST_TRIAL_SECONDS = 5
# The fraction of a trial's GPU memory allocation that remains after CUDA's own overhead.
USABLE_GPU_MEMORY_FRACTION = 0.9


def run_trial(stage: StageConfig, stream_batches: BatchStreamer, record: TrialRecord) -> Generator[list[EpochResult]]:
    """Train the trial `record` in this process, and yield its epochs. Nothing runs before the first is requested."""
    yield from run_epochs(stage, record, build_trainer(stage, record), stream_batches)


def build_trainer(stage: StageConfig, record: TrialRecord) -> Trainer:
    """Configure torch and return the trainer of the trial `record`, restored from its checkpoint if one exists."""
    trial = record.trial
    spec = stage.encoders[trial.backbone]
    manifest = stage.folds[record.fold]
    torch.set_num_threads(stage.resource_request.thread_count)
    gpu_fraction = stage.resource_request.gpu_count
    if stage.hardware.device == "cuda" and gpu_fraction < 1:  # Other trials share this GPU's memory.
        torch.cuda.set_per_process_memory_fraction(gpu_fraction * USABLE_GPU_MEMORY_FRACTION)
    if pipelines.get_pipeline(spec).trains_head_only:
        # STA-LSTM's L1 regulariser produces denormal weights, which are slow on a CPU.
        torch.set_flush_denormal(True)
    task = tasks.create_task(manifest)
    output_count = task.get_output_count(manifest.classes)
    encoder = None
    if not trial.frozen:
        encoder = pipelines.build_encoder_with_weights(spec, stage.encoder_store.load_weights(spec))
        if trial.trained_share < 1 and isinstance(encoder, ImageEncoder):
            encoder.freeze_early_blocks(trial.trained_share)
    torch.manual_seed(trial.seed)
    network = pipelines.build_network(trial, spec, output_count, encoder)
    if record.start_from:
        network.load_state_dict(network.state_dict() | weights.from_bytes(storage.read(record.start_from)))
    trainer = Trainer(network, trial, output_count, stage.hardware, task.loss)
    if storage.exists(record.checkpoint_location):
        with storage.use_local_copy(record.checkpoint_location) as path:
            checkpoints.restore(trainer, path)
    return trainer


def run_epochs(
    stage: StageConfig, record: TrialRecord, trainer: Trainer, stream_batches: BatchStreamer
) -> Iterator[list[EpochResult]]:
    """Yield the epochs that `trainer` restored from a checkpoint as one list, then each new epoch in its own list.

    The weights of two epochs are kept: the current best, and the best at the time of the last checkpoint.
    """
    if trainer.history:
        yield list(trainer.history)
    last_checkpoint_time = time.monotonic()
    checkpoint_best_epoch = trainer.best_epoch
    saved_epochs = {trainer.best_epoch} if trainer.best_epoch else set()
    train_source, validation = batch_sources.build_trial_data(stage, record, trainer, stream_batches)
    deadline = stage.deadline
    if not stage.worker_count and record.number <= stage.concurrency:
        deadline = max(deadline, time.time() + MIN_FIRST_TRIAL_SECONDS)
    for epoch in trainer.run_epochs(train_source, validation, stage.metric, deadline, record.pruning_thresholds):
        if get_worker_info().rank == 0:
            if epoch.best:
                storage.write(record.get_weights_location(epoch.number), weights.to_bytes(trainer.network.state_dict()))
                saved_epochs.add(epoch.number)
            if stage.checkpoints_every_epoch or time.monotonic() - last_checkpoint_time > CHECKPOINT_INTERVAL_SECONDS:
                with storage.write_atomically(record.checkpoint_location) as path:
                    checkpoints.save(trainer, path)
                last_checkpoint_time = time.monotonic()
                checkpoint_best_epoch = trainer.best_epoch
            for obsolete_epoch in saved_epochs - {checkpoint_best_epoch, trainer.best_epoch}:
                storage.remove(record.get_weights_location(obsolete_epoch))
                saved_epochs.remove(obsolete_epoch)
        yield [epoch]
