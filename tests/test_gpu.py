"""Tests of the models, the trainer and the predictor on a GPU. None of them needs Ray."""

import io
from dataclasses import replace

import numpy as np
import pytest
import torch
from PIL import Image
from torch import distributed
from torch.nn.parallel import DistributedDataParallel

from ran_dist import UserError, pipelines
from ran_dist.config import Trial
from ran_dist.inference import explanation
from ran_dist.inference.predictor import Predictor
from ran_dist.models import backbones
from ran_dist.training import checkpoints
from ran_dist.training.clips import Clips, UntrimmedClips
from ran_dist.training.hardware import Hardware
from ran_dist.training.trainer import Trainer
from tests import helpers

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")

GPU_HARDWARE = Hardware("cuda", bf16=True)
MODEL_CASES = [(model, pipeline.modality) for pipeline in pipelines.PIPELINES.values() for model in pipeline.models]
SKELETON_FILE = helpers.encode_npy(np.random.default_rng(0).normal(size=(60, 2, 20, 3)))


def get_example_input(predictor):
    return SKELETON_FILE if predictor.metadata.encoder.kind == "skeletons" else predictor.preprocessor.create_example()


def build_fine_tuning_trainer(backbone, **settings):
    torch.manual_seed(0)
    trial = Trial(frozen=False, **settings)
    spec = backbones.build_spec(backbone, pretrained=False)
    return Trainer(pipelines.build_network(trial, spec, 2, pipelines.build_encoder(spec)), trial, 2, GPU_HARDWARE)


def get_top_segment_score(predictor):
    return max(segment["score"] for segment in predictor.predict(SKELETON_FILE)[0]["segments"])


@pytest.fixture
def limit_gpu_memory():
    def set_limit(gigabytes):
        _, total_bytes = torch.cuda.mem_get_info()
        torch.cuda.set_per_process_memory_fraction(gigabytes * 1e9 / total_bytes)

    torch.cuda.empty_cache()
    yield set_limit
    torch.cuda.set_per_process_memory_fraction(1.0)


@pytest.mark.parametrize(("precision", "tolerance"), [("fp32", 2e-3), ("bf16", 3e-2)])
@pytest.mark.parametrize(("model", "modality"), MODEL_CASES)
def test_prediction_matches_the_cpu_and_has_an_explanation(model, modality, precision, tolerance):
    cpu_predictor = Predictor(helpers.build_untrained_bundle(model, modality), gpu=False)
    gpu_predictor = Predictor(helpers.build_untrained_bundle(model, modality, precision=precision))
    file = get_example_input(cpu_predictor)
    (actual,) = gpu_predictor.predict(file)
    (expected,) = cpu_predictor.predict(file)
    for key in ("probabilities", "attention"):
        assert helpers.flatten_json(actual[key]) == pytest.approx(helpers.flatten_json(expected[key]), abs=tolerance)
    assert Image.open(io.BytesIO(explanation.render_explanation(gpu_predictor, file, None, None, None))).format == "PNG"
    assert explanation.create_explainer(gpu_predictor, file, None).compute_relevance(0).any()


@pytest.mark.parametrize(("model", "modality"), MODEL_CASES)
def test_model_trains_and_resumes_from_its_checkpoint(model, modality, tmp_path):
    settings = {
        "epochs": 4,
        "repeats": 8,
        "batch_size": 8,
        "lr": 3e-3,
        "dropout": 0,
        "augment": modality == "skeletons",
        "patience": 0,
        "frozen": model not in ("ran", "cnn", "sta-cnn"),
    }
    bundle = helpers.build_untrained_bundle(model, modality, trial=settings)
    trial = bundle.metadata.trial
    predictors = [Predictor(bundle) for _ in range(2)]
    sample = predictors[0].prepare(get_example_input(predictors[0])).entry[0]
    if modality == "images":
        data = helpers.create_batch_source(np.stack([sample] * 64), [0] * 64)
    else:
        data = Clips(["a"], np.zeros(1, int), [sample], np.array([(0.0, len(sample))]), trial).build_training_source()
    first_trainer = Trainer(predictors[0].runner.network, trial, 3, GPU_HARDWARE)
    resumed_trainer = Trainer(predictors[1].runner.network, trial, 3, GPU_HARDWARE)

    first_epoch = next(first_trainer.run_epochs(data, dict, "accuracy"))
    checkpoints.save(first_trainer, tmp_path / "checkpoint")
    checkpoints.restore(resumed_trainer, tmp_path / "checkpoint")
    *_, last_epoch = resumed_trainer.run_epochs(data, dict, "accuracy")

    assert last_epoch.number == 4 and last_epoch.train_loss < first_epoch.train_loss


def test_detector_trains_and_its_top_score_matches_the_cpu():
    bundle = helpers.build_untrained_bundle("sta-lstm", "skeletons", trial={"repeats": 8}, lengths=(5, 10, 20))
    gpu_predictor = Predictor(bundle)
    trial = bundle.metadata.trial
    frames = gpu_predictor.prepare(SKELETON_FILE).entry[0]
    clips = UntrimmedClips(
        ["a"], np.zeros(1, int), [frames], np.array([(10.0, 20)]), trial, background_label=3, max_interval_length=30
    )
    network = gpu_predictor.runner.network
    list(
        Trainer(network, trial, 4, GPU_HARDWARE, gpu_predictor.task.loss).run_epochs(
            clips.build_training_source(), dict, "accuracy"
        )
    )
    cpu_predictor = Predictor(replace(bundle, weights=network.state_dict()), gpu=False)
    assert get_top_segment_score(gpu_predictor) == pytest.approx(get_top_segment_score(cpu_predictor), abs=1e-2)


def test_batch_that_exceeds_the_memory_is_split_into_micro_batches(limit_gpu_memory):
    data = helpers.create_batch_source(np.zeros((512, 224, 224, 3), np.uint8), [0, 1] * 256)
    trainer = build_fine_tuning_trainer("resnet50", batch_size=256, epochs=2)
    limit_gpu_memory(3)
    assert [epoch.number for epoch in trainer.run_epochs(data, data, "accuracy")] == [1, 2]
    assert 8 <= trainer.micro_batch_size < 256


def test_model_that_exceeds_the_memory_raises_user_error(limit_gpu_memory):
    trainer = build_fine_tuning_trainer("resnet50", batch_size=2)
    limit_gpu_memory(torch.cuda.memory_reserved() / 1e9 + 0.2)
    with pytest.raises(UserError, match="Not even one sample"):
        trainer.train_epoch(helpers.create_batch_source(np.zeros((2, 224, 224, 3), np.uint8), [0, 1]))


def test_micro_batches_under_ddp_and_nccl_match_a_run_without_them(monkeypatch, tmp_path):
    monkeypatch.setenv("NCCL_SOCKET_IFNAME", "lo")
    images = helpers.create_marked_images(32, 0)
    data = helpers.create_batch_source(images.pixels, images.labels)
    reference_trainer = build_fine_tuning_trainer("test_vit@48", batch_size=16, epochs=2, dropout=0)
    ddp_trainer = build_fine_tuning_trainer("test_vit@48", batch_size=16, epochs=2, dropout=0)
    for trainer in (reference_trainer, ddp_trainer):
        trainer.hardware = Hardware("cuda", bf16=False)
        trainer.optimizer = torch.optim.SGD([{"params": trainer.network.parameters(), "peak": 0.01}])
    list(reference_trainer.run_epochs(data, data, "accuracy"))
    distributed.init_process_group("nccl", f"file://{tmp_path}/group", rank=0, world_size=1)
    try:
        ddp_trainer.parallel_network = DistributedDataParallel(ddp_trainer.network, find_unused_parameters=True)
        epochs = ddp_trainer.run_epochs(data, data, "accuracy", deadline=1e12)
        next(epochs)
        ddp_trainer.micro_batch_size = 5
        list(epochs)
    finally:
        distributed.destroy_process_group()
    expected_weights = reference_trainer.network.state_dict()
    torch.testing.assert_close(ddp_trainer.network.state_dict(), expected_weights, atol=1e-3, rtol=0)
