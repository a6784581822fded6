import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from ran_dist import pipelines
from ran_dist.config import Trial
from ran_dist.models import MODELS, backbones
from ran_dist.models.network import Network
from ran_dist.training import checkpoints
from ran_dist.training.hardware import Hardware
from ran_dist.training.samplers import sample_training_batches, split_evaluation_batches
from ran_dist.training.trainer import Trainer, predict
from tests.helpers import create_batch_source, create_marked_images

CPU = Hardware("cpu", bf16=False)


def build_head_trainer(**settings) -> Trainer:
    torch.manual_seed(0)
    trial = Trial(**{"model": "base", "dropout": 0, "batch_size": 16} | settings)
    network = Network(None, MODELS[trial.model].build(trial, 8, 2), frozen=True)
    return Trainer(network, trial, 2, CPU)


def build_image_trainer(hardware=CPU, backbone="test_resnet@48", **settings) -> Trainer:
    torch.manual_seed(0)
    trial = Trial(frozen=False, batch_size=16, **settings)
    spec = backbones.build_spec(backbone, pretrained=False)
    network = pipelines.build_network(trial, spec, 2, pipelines.build_encoder(spec))
    return Trainer(network, trial, 2, hardware)


def build_noise_source(labels):
    return create_batch_source(np.random.default_rng(0).normal(size=(len(labels), 30, 8)).astype(np.float16), labels)


@given(
    sample_count=st.integers(4, 300),
    batch_size=st.integers(1, 70),
    worker_count=st.integers(1, 4),
    epoch=st.integers(0, 9),
)
def test_every_sample_is_in_one_batch_of_one_worker(sample_count, batch_size, worker_count, epoch):
    ranks = range(worker_count)
    training_shards = [
        sample_training_batches(sample_count, batch_size, 0, epoch, rank, worker_count) for rank in ranks
    ]
    scoring_shards = [split_evaluation_batches(sample_count, batch_size, rank, worker_count) for rank in ranks]
    for shards in (training_shards, scoring_shards):
        assert sorted(row for shard in shards for batch in shard for row in batch) == list(range(sample_count))
    assert len({len(shard) for shard in training_shards}) == 1
    assert all(len(batch) for shard in training_shards for batch in shard)


def test_sample_order_is_determined_by_the_seed_and_the_epoch():
    def get_sample_order(seed, epoch):
        return np.concatenate(sample_training_batches(101, 16, seed, epoch, 0, 1)).tolist()

    assert get_sample_order(0, 0) == get_sample_order(0, 0)
    assert get_sample_order(0, 1) != get_sample_order(0, 0) != get_sample_order(1, 0)


def test_class_weights_compensate_for_class_imbalance():
    constant_source = create_batch_source(np.ones((100, 30, 8), np.float16), [0] * 90 + [1] * 10)
    for use_class_weights, expected_probability in ((True, 0.5), (False, 0.1)):
        trainer = build_head_trainer(class_weights=use_class_weights, lr=0.1, epochs=40, patience=0, batch_size=100)
        list(trainer.run_epochs(constant_source, constant_source, "accuracy"))
        probabilities = predict(trainer.network, constant_source, 2, 64, CPU).softmax(1)
        assert probabilities[0, 1] == pytest.approx(expected_probability, abs=0.04)


def test_training_stops_early_if_the_validation_score_does_not_improve():
    trainer = build_head_trainer(lr=0, patience=2)
    epochs = list(trainer.run_epochs(build_noise_source([0, 1] * 20), build_noise_source([0, 1] * 5), "accuracy"))
    assert [(epoch.best, epoch.last) for epoch in epochs] == [(True, False), (False, False), (False, True)]


def test_deadline_ends_training_with_a_scored_epoch():
    trainer = build_head_trainer()
    (epoch,) = trainer.run_epochs(
        build_noise_source([0, 1] * 50), build_noise_source([0, 1] * 5), "accuracy", deadline=0
    )
    assert epoch.last
    assert epoch.best


def test_divergence_raises_floating_point_error():
    trainer = build_head_trainer(lr=1e30)
    with pytest.raises(FloatingPointError, match="diverged"):
        list(trainer.run_epochs(build_noise_source([0, 1] * 50), build_noise_source([0, 1] * 5), "accuracy"))


def test_resumed_run_ends_with_the_weights_of_an_uninterrupted_run(tmp_path):
    source = create_batch_source(*create_marked_images(32, 0)[:2])
    uninterrupted, interrupted, resumed = (build_image_trainer(epochs=3) for _ in range(3))
    list(uninterrupted.run_epochs(source, source, "accuracy"))
    next(interrupted.run_epochs(source, source, "accuracy"))
    checkpoints.save(interrupted, tmp_path / "checkpoint")

    checkpoints.restore(resumed, tmp_path / "checkpoint")

    assert [epoch.number for epoch in resumed.run_epochs(source, source, "accuracy")] == [2, 3]
    torch.testing.assert_close(resumed.network.state_dict(), uninterrupted.network.state_dict(), atol=0, rtol=0)


def test_gradient_accumulation_matches_the_full_batch_step():
    source = build_noise_source([0, 1, 1] * 5)
    full_batch_trainer = build_head_trainer(model="ran")
    micro_batch_trainer = build_head_trainer(model="ran")
    micro_batch_trainer.micro_batch_size = 4
    for trainer in (full_batch_trainer, micro_batch_trainer):
        trainer.optimizer = torch.optim.SGD([{"params": trainer.network.parameters(), "peak": 1}])
    actual_loss, *_ = micro_batch_trainer.train_epoch(source)
    expected_loss, *_ = full_batch_trainer.train_epoch(source)
    assert actual_loss == pytest.approx(expected_loss)
    torch.testing.assert_close(micro_batch_trainer.network.state_dict(), full_batch_trainer.network.state_dict())


@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_training_converges_in_bfloat16(device):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("needs a GPU")
    source = create_batch_source(*create_marked_images(64, 0)[:2])
    trainer = build_image_trainer(Hardware(device, bf16=True), "test_vit@48", epochs=6, lr=2e-3, dropout=0)
    assert max(epoch.scores["accuracy"] for epoch in trainer.run_epochs(source, source, "accuracy")) > 0.9


def test_precision_follows_the_hardware_unless_it_is_set():
    capabilities = torch.cpu.get_capabilities()
    has_native_bf16 = any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16"))
    uses_bf16 = [Hardware.detect(precision, gpu=False).bf16 for precision in ("auto", "fp32", "bf16")]
    assert uses_bf16 == [has_native_bf16, False, True]
    assert Hardware.detect().device == ("cuda" if torch.cuda.is_available() else "cpu")
