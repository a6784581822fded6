import contextlib
from typing import NamedTuple

import psutil
import pytest
import safetensors.torch
import torch

from ran_dist import datasets
from ran_dist.cache.encoder_store import EncoderStore
from ran_dist.config import Trial
from ran_dist.executors import local
from ran_dist.executors.ray import ddp
from ran_dist.training.epoch import EpochResult
from ran_dist.training.hardware import Hardware
from ran_dist.trials import trial_runner
from ran_dist.trials.stage import ResourceRequest, StageConfig, TrialRecord
from tests import helpers

CPU = Hardware("cpu", bf16=False)


class LocalStep(NamedTuple):
    epoch: EpochResult
    first_moments: dict[int, torch.Tensor]
    weights: dict[str, torch.Tensor]


class DistributedStep(NamedTuple):
    epoch: EpochResult
    checkpoint: dict[str, torch.Tensor]


class DistributedRun(NamedTuple):
    steps: list[DistributedStep]
    worker_count: int
    listening_hosts: set[str]


@pytest.fixture(scope="module")
def build_stage_and_record(ray_cluster, spec, tmp_path_factory):
    """Return a factory for a trial of two epochs with one step each.

    The batch of 15 and the 101 validation samples do not divide by two, and the classes have unequal weights.
    """
    data_directory = helpers.write_colour_dataset(tmp_path_factory.mktemp("uneven"), {"train": 6, "val": 34})
    for file in ("train/red/000", "train/red/001", "train/red/002", "val/red/000"):
        (data_directory / f"{file}.png").unlink()
    settings = Trial(backbone=spec.name, frozen=False, epochs=2, batch_size=15, dropout=0, lr=1e-4)

    def build(worker_count):
        run_directory = str(tmp_path_factory.mktemp("run"))
        stage = StageConfig(
            name="train",
            folds=[datasets.read(data_directory)],
            encoders={spec.name: spec},
            metric="accuracy",
            encoder_store=EncoderStore.from_home_directory(),
            run_directory=run_directory,
            hardware=CPU,
            resource_request=ResourceRequest(1, 0),
            worker_count=worker_count,
            checkpoints_every_epoch=True,
            concurrency=1,
        )
        return stage, TrialRecord(1, settings, "train", worker_count, f"{run_directory}/trial-1")

    return build


@pytest.fixture(scope="module")
def local_steps(build_stage_and_record):
    stage, record = build_stage_and_record(None)
    trainer = trial_runner.build_trainer(stage, record)
    steps = []
    for (epoch,) in trial_runner.run_epochs(stage, record, trainer, local.stream_batches):
        optimizer_state = trainer.optimizer.state_dict()["state"]
        first_moments = {index: state["exp_avg"].clone() for index, state in optimizer_state.items()}
        weights = {name: value.clone() for name, value in trainer.network.state_dict().items()}
        steps.append(LocalStep(epoch, first_moments, weights))
    return steps


@pytest.fixture(scope="module")
def distributed_run(build_stage_and_record):
    stage, record = build_stage_and_record(2)
    steps = []
    with contextlib.closing(ddp.build_trial_function(stage)(record)) as epoch_generator:
        for _ in range(2):
            (epoch,) = next(epoch_generator)
            steps.append(DistributedStep(epoch, safetensors.torch.load_file(record.checkpoint_location)))
        descendants = [process for process in psutil.Process().children(recursive=True) if helpers.is_alive(process)]
        workers = [process for process in descendants if "RayTrainWorker" in " ".join(process.cmdline())]
        return DistributedRun(steps, len(workers), helpers.get_listening_addresses(descendants))


@pytest.mark.parametrize("step_index", [0, 1], ids=["first step", "second step"])
def test_a_step_on_two_workers_equals_a_local_step_on_the_combined_batch(local_steps, distributed_run, step_index):
    expected = local_steps[step_index]
    actual = distributed_run.steps[step_index]
    assert distributed_run.worker_count == 2
    assert actual.epoch.number == step_index + 1
    assert actual.epoch.train_loss == pytest.approx(expected.epoch.train_loss, abs=1e-4)
    # Adam's first moment is proportional to the gradient. The weights alone would not reveal a wrong gradient scale.
    for index, moment in expected.first_moments.items():
        torch.testing.assert_close(actual.checkpoint[f"optimizer/{index}/exp_avg"], moment, atol=2e-5, rtol=1e-2)
    for name, value in expected.weights.items():
        assert (actual.checkpoint[f"network/{name}"] - value).abs().float().mean() < 2e-6, name


def test_101_samples_on_two_workers_are_each_scored_once(local_steps, distributed_run):
    scores = distributed_run.steps[0].epoch.scores
    assert scores == pytest.approx(local_steps[0].epoch.scores, abs=1e-3)
    assert scores["accuracy"] * 101 == pytest.approx(round(scores["accuracy"] * 101))


def test_ray_and_torch_listen_on_loopback_only(distributed_run):
    assert distributed_run.listening_hosts == {"127.0.0.1"}
