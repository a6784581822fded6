import copy

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from ran_dist.config import Trial
from ran_dist.models import IMAGE_MODELS, MODELS, regions
from ran_dist.models.averaged_heads import AveragedHeads
from ran_dist.models.network import Network
from ran_dist.training.hardware import Hardware
from ran_dist.training.trainer import Trainer
from tests import helpers
from tests.models.reference_ran import run_reference_ran


@pytest.mark.parametrize("region_count", [8, 35, 50])
def test_the_region_count_is_that_of_the_paper_plus_the_whole_image(region_count):
    assert len(set(regions.list_region_boxes(region_count))) == region_count + 1


@pytest.mark.parametrize("model", sorted(set(IMAGE_MODELS) - {"base"}))
@given(
    trial=st.builds(
        Trial,
        regions=st.sampled_from([8, 35, 50]),
        se_weights=st.sampled_from(["shared", "per-region"]),
        softmax=st.sampled_from(["rows", "pairs"]),
        layer_norm=st.booleans(),
        image_vector=st.booleans(),
        seed=st.integers(0, 99),
    ),
    map_size=st.tuples(st.integers(1, 17), st.integers(1, 17)),
)
def test_the_matrix_form_equals_the_reference_implementation(model, trial, map_size):
    torch.manual_seed(trial.seed)
    head = IMAGE_MODELS[model].build(trial, 32, 5).eval()
    for parameter in head.parameters():  # Biases start at zero, which would hide a misplaced one.
        parameter.data += 0.2 * torch.randn_like(parameter)
    feature_map = torch.randn(2, 32, *map_size)
    image_vector = torch.randn(2, 32)

    logits, attention, *_ = head(torch.cat([regions.pool_cells(feature_map), image_vector[:, None]], 1))

    expected_logits, expected_attention = run_reference_ran(head, feature_map, image_vector)
    torch.testing.assert_close(logits, expected_logits, atol=2e-4, rtol=1e-4)
    torch.testing.assert_close(attention, expected_attention, atol=1e-5, rtol=1e-4)


@pytest.mark.parametrize("model", IMAGE_MODELS)
def test_every_parameter_gets_a_gradient(model):
    head = IMAGE_MODELS[model].build(Trial(se_weights="per-region"), 64, 3)
    head(torch.randn(8, 30, 64)).logits.square().sum().backward()
    assert all(parameter.grad.abs().sum() > 0 for parameter in head.parameters())


def test_attention_is_described_in_the_pixels_of_the_window():
    head = IMAGE_MODELS["ran"].build(Trial(), 16, 2)
    weights = torch.zeros(36)
    weights[regions.list_region_boxes(35).index((1, 0, 3, 1))] = 1

    description = head.describe(weights, (30, 10, 330, 100))

    assert description["window"] == [30, 10, 330, 100]
    assert max(description["regions"], key=lambda region: region["weight"])["box"] == [130, 10, 330, 40]
    assert description["map"] == [[0, 0.5, 0.5], [0, 0, 0], [0, 0, 0]]


def test_averaged_heads_train_independently_and_predict_their_mean():
    trial = Trial(regions=8, dropout=0, epochs=2)
    features = torch.randn(16, 30, 8)
    labels = torch.arange(16) % 2
    heads = [MODELS["ran"].build(trial, 8, 2) for _ in range(2)]
    separate_heads = copy.deepcopy(heads)
    ensemble = AveragedHeads(heads)
    for head in (*separate_heads, ensemble):
        trainer = Trainer(Network(None, head, frozen=True), trial, 2, Hardware("cpu", bf16=False))
        list(trainer.run_epochs(helpers.create_batch_source(features.numpy(), labels), dict, "accuracy"))
    expected_logits = sum(head.eval()(features).logits for head in separate_heads) / 2
    torch.testing.assert_close(ensemble.eval()(features).logits, expected_logits, atol=1e-4, rtol=0)
