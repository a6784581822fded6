import numpy as np
import pytest
import torch

from ran_dist import pipelines
from ran_dist.config import Trial
from ran_dist.explain import grad_cam
from ran_dist.models import backbones, backbones_3d
from ran_dist.runtime.model_runner import ImageRunner
from ran_dist.tasks import Classification
from ran_dist.training.hardware import Hardware
from ran_dist.training.trainer import Trainer
from tests import helpers

CPU = Hardware("cpu", bf16=False)


def build_seeded_network(trial, spec):
    torch.manual_seed(0)
    return pipelines.build_network(trial, spec, 2, pipelines.build_encoder(spec))


def test_grad_cam_localizes_the_discriminative_square():
    trial = Trial(model="base", frozen=False, epochs=4, batch_size=16, lr=3e-3, dropout=0)
    network = build_seeded_network(trial, backbones.build_spec("test_resnet@96", pretrained=False))
    pixels, labels, cells = helpers.create_marked_images(128, seed=0)
    pixels = pixels.repeat(2, 1).repeat(2, 2)
    list(Trainer(network, trial, 2, CPU).run_epochs(helpers.create_batch_source(pixels, labels), dict, "accuracy"))
    runner = ImageRunner(network, trial, CPU, Classification())

    heatmaps = np.array([grad_cam.compute_relevance(runner, pixels[index], labels[index]) for index in range(20)])

    expected_cell_indices = cells[:20] @ (3, 1)
    assert (heatmaps.reshape(20, 9).argmax(1) == expected_cell_indices).mean() > 0.6


@pytest.mark.parametrize(
    ("model", "describe_backbone", "backbone", "input_shape", "expected_shape"),
    [
        ("base", backbones.build_spec, "test_vit@64", (64, 64, 3), (4, 4)),
        ("sta-cnn", backbones_3d.build_spec, "test_resnet@64", (4, 64, 64, 3), (4, 2, 2)),
    ],
)
def test_grad_cam_supports_class_tokens_and_3d_cnns(model, describe_backbone, backbone, input_shape, expected_shape):
    trial = Trial(model=model, frozen=model == "base")
    spec = describe_backbone(backbone, pretrained=False)
    runner = pipelines.get_pipeline(spec).runner_class(build_seeded_network(trial, spec), trial, CPU, Classification())
    pixels = np.random.default_rng(0).integers(0, 256, input_shape, np.uint8)
    heatmaps = np.array([grad_cam.compute_relevance(runner, pixels, label) for label in (0, 1)])
    assert heatmaps.shape[1:] == expected_shape
    assert heatmaps.min() >= 0
    assert heatmaps.max() > 0
