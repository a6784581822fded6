"""Compare steady-state training on two workers under Ray Train and Ray Data with torchrun and a DataLoader.

python -m benchmarks.torchrun STANFORD40

Both run the same training loop.
"""

import contextlib
import itertools
import os
import pickle
import statistics
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from benchmarks import common
from ran_dist import config_loader, datasets, environment, pipelines
from ran_dist.cache.decoding import Augmentation, Decoder
from ran_dist.cache.encoder_store import EncoderStore
from ran_dist.config import Trial
from ran_dist.datasets.manifest import Manifest
from ran_dist.executors.ray import capacity, cluster, ddp
from ran_dist.search.encoder_loader import EncoderLoader
from ran_dist.training import checkpoints
from ran_dist.training.epoch import EpochResult
from ran_dist.training.samplers import BatchSource
from ran_dist.trials import trial_runner
from ran_dist.trials.stage import StageConfig, TrialRecord

BACKBONE = f"{pipelines.RESNET_18}@128"
WORKER_COUNT = 2
EPOCH_COUNT = 3
ROUND_COUNT = 2


class EpochTiming(NamedTuple):
    """The training throughput of an epoch, and its duration including validation and checkpointing."""

    samples_per_second: float
    total_seconds: float


class BatchDataset(torch.utils.data.Dataset):
    """A dataset that is indexed with an array of row indices, and returns the decoded batch."""

    def __init__(self, decoder: Decoder, manifest: Manifest) -> None:
        self.decoder = decoder
        self.samples = manifest.table.to_pylist()

    def __getitem__(self, indices: np.ndarray) -> np.ndarray:
        return np.stack([self.decoder.decode_sample(self.samples[index])[0] for index in indices])


def create_data_loader_source(stage: StageConfig, split: str) -> BatchSource:
    """Return a batch source that decodes `split` of the first fold of `stage` with a DataLoader."""
    manifest = stage.folds[0].select_splits(split)
    decoder = Decoder("images", pipelines.build_preprocessor(stage.encoders[BACKBONE]))

    def load_batches(batches: list[np.ndarray], epoch: int | None) -> Iterator[np.ndarray]:
        augmentation = None if epoch is None else Augmentation(seed=0, epoch=epoch, flip=False)
        dataset = BatchDataset(replace(decoder, augmentation=augmentation), manifest)
        loader = torch.utils.data.DataLoader(
            dataset, None, sampler=batches, num_workers=stage.resource_request.thread_count
        )
        return (batch.numpy() for batch in loader)

    return BatchSource(manifest.get_targets(stage.folds[0].classes), load_batches)


def time_epochs(epochs: Iterable[EpochResult]) -> list[EpochTiming]:
    """Consume `epochs`, and return the timing of each one except the first."""
    throughputs = []
    end_times = []
    for epoch in epochs:
        throughputs.append(epoch.samples_per_second)
        end_times.append(time.perf_counter())
    durations = [end - start for start, end in itertools.pairwise(end_times)]
    return [EpochTiming(throughput, seconds) for throughput, seconds in zip(throughputs[1:], durations, strict=True)]


def run_worker(job_file: Path) -> None:
    """Train the job pickled in `job_file` as a torchrun worker. Rank 0 overwrites the file with the timings."""
    stage: StageConfig
    record: TrialRecord
    stage, record = pickle.loads(job_file.read_bytes())
    torch.distributed.init_process_group("gloo")
    trainer = trial_runner.build_trainer(stage, record)
    is_rank_zero = torch.distributed.get_rank() == 0

    def run_epochs() -> Iterator[EpochResult]:
        training_source = create_data_loader_source(stage, "train")
        validation_source = create_data_loader_source(stage, "val")
        for epoch in trainer.run_epochs(training_source, validation_source, stage.metric):
            if is_rank_zero:
                checkpoints.save(trainer, job_file.with_name("checkpoint"))
            yield epoch

    timings = time_epochs(run_epochs())
    if is_rank_zero:
        job_file.write_bytes(pickle.dumps(timings))


def train_with_torchrun(stage: StageConfig, record: TrialRecord) -> list[EpochTiming]:
    """Train the trial of `record` under torchrun, and return its epoch timings."""
    job_file = Path(stage.run_directory, "job")
    job_file.write_bytes(pickle.dumps((stage, record)))
    launcher = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node", str(WORKER_COUNT)]
    variables = os.environ | environment.PERFORMANCE_VARIABLES | {"OMP_NUM_THREADS": "1"}
    subprocess.run([*launcher, "-m", __spec__.name, job_file], env=variables, check=True)
    return pickle.loads(job_file.read_bytes())


def train_with_ray(stage: StageConfig, record: TrialRecord) -> list[EpochTiming]:
    """Train the trial of `record` under Ray Train, and return its epoch timings."""
    with cluster.connect(), contextlib.closing(ddp.build_trial_function(stage)(record)) as epochs:
        return time_epochs(next(epochs)[0] for _ in range(EPOCH_COUNT))


def compute_median_timing(timings: list[EpochTiming]) -> EpochTiming:
    """Return the median of each field of `timings`."""
    return EpochTiming(
        statistics.median(timing.samples_per_second for timing in timings),
        statistics.median(timing.total_seconds for timing in timings),
    )


def main() -> None:
    """Alternate between both launchers for `ROUND_COUNT` rounds, and print the timings and their ratios."""
    files = common.list_training_images(common.get_stanford40_directory())[::8]
    with common.create_temporary_home() as home:
        manifest = datasets.read(common.create_class_directories(files, home / "data"))
        manifest = manifest.with_column("split", ["train" if index % 7 else "val" for index in range(len(manifest))])
        encoders = EncoderLoader(
            pipelines.PIPELINES["images"], config_loader.build_tune_settings({}), EncoderStore.from_home_directory()
        )
        with cluster.connect():
            resources = capacity.detect_resources("auto")
        stage = StageConfig(
            name="train",
            folds=[manifest],
            encoders={BACKBONE: encoders.load_spec(BACKBONE)},
            metric="accuracy",
            encoder_store=encoders.encoder_store,
            run_directory=str(home),
            hardware=resources.hardware,
            checkpoints_every_epoch=True,
            resource_request=resources.get_worker_request(WORKER_COUNT),
            worker_count=WORKER_COUNT,
            concurrency=1,
        )
        settings = Trial(backbone=BACKBONE, frozen=False, epochs=EPOCH_COUNT, batch_size=16, backbone_lr=1e-4)
        launchers = [("Ray Train", train_with_ray), ("torchrun", train_with_torchrun)]
        timings_by_launcher: dict[str, list[EpochTiming]] = {name: [] for name, _ in launchers}
        for trial_index, (name, train) in enumerate(launchers * ROUND_COUNT):
            record = TrialRecord(trial_index, settings, "train", WORKER_COUNT, f"{home}/trial-{trial_index}")
            timings_by_launcher[name] += train(stage, record)
    print(f"{manifest.split_counts} on {resources}")
    for name, timings in timings_by_launcher.items():
        print(f"{name}:", "; ".join(f"{throughput:.1f} samples/s, {seconds:.1f} s" for throughput, seconds in timings))
    ray_median = compute_median_timing(timings_by_launcher["Ray Train"])
    torchrun_median = compute_median_timing(timings_by_launcher["torchrun"])
    training_ratio = ray_median.samples_per_second / torchrun_median.samples_per_second
    epoch_ratio = torchrun_median.total_seconds / ray_median.total_seconds
    print(f"Of torchrun's speed: {training_ratio:.1%} in training, {epoch_ratio:.1%} over whole epochs")


if __name__ == "__main__":
    if "RANK" in os.environ:
        run_worker(Path(sys.argv[1]))
    else:
        main()
