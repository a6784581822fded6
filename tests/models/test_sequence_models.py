from typing import NamedTuple

import pytest
import torch

from ran_dist.config import Trial
from ran_dist.models import SEQUENCE_MODELS
from ran_dist.models.sequence import SequenceModel
from tests.models import reference_lstms

PENALTIES = {"joint_penalty": 0.3, "frame_penalty": 0.2, "weight_penalty": 0.01}


class ModelCase(NamedTuple):
    model: SequenceModel
    x_BTKF: torch.Tensor
    present_BTK: torch.Tensor


def build_model_case(name, **settings):
    torch.manual_seed(0)
    model = SEQUENCE_MODELS[name].build(Trial(hidden=6, dropout=0, noise=0, **settings), 5, 3, 4).double()
    for weight in model.parameters():  # Some are initialised to zero, which would hide an error.
        weight.data += 0.3 * torch.randn_like(weight)
    return ModelCase(model, torch.randn(3, 7, 5, 3, dtype=torch.double), torch.ones(3, 7, 5, dtype=torch.bool))


def compute_gradients(model, output):
    return torch.autograd.grad(output.logits.square().sum() + output.penalty.sum(), list(model.parameters()))


@pytest.mark.parametrize("skips", [True, False])
@pytest.mark.parametrize("name", ["sta-lstm", "sa-lstm", "ta-lstm", "lstm"])
def test_sta_lstm_equals_its_equations_step_by_step(name, skips):
    model, x_BTKF, present_BTK = build_model_case(name, skips=skips, **PENALTIES)
    actual = model(x_BTKF, present_BTK)
    expected = reference_lstms.run_sta_lstm(model, x_BTKF)
    torch.testing.assert_close((actual.logits, actual.penalty), (expected.logits, expected.penalty))
    if name == "lstm":
        assert actual.attention is None
    else:
        expected_attention = expected.alpha * expected.beta / expected.beta.sum(1, keepdim=True)
        torch.testing.assert_close(actual.attention, expected_attention, atol=1e-6, rtol=0)
    torch.testing.assert_close(compute_gradients(model, actual), compute_gradients(model, expected))


@pytest.mark.parametrize("name", ["amv-lstm", "eleatt"])
def test_amv_lstm_equals_its_equations_step_by_step(name):
    model, x_BTKF, present_BTK = build_model_case(name)
    actual = model(x_BTKF, present_BTK)
    expected = reference_lstms.run_amv_lstm(model, x_BTKF)
    torch.testing.assert_close(actual.logits, expected.logits)
    fractions_BTK = expected.separators.view_as(x_BTKF).mean(-1)
    torch.testing.assert_close(actual.attention, fractions_BTK / fractions_BTK.sum((1, 2), keepdim=True))


def test_joint_training_runs_its_eight_phases_in_order_and_inference_always_uses_the_full_model():
    model, x_BTKF, present_BTK = build_model_case("sta-lstm", joint_training=True, **PENALTIES)
    full_model_logits = model.eval()(x_BTKF, present_BTK).logits
    modules = {"joints": model.joint_gate, "frames": model.frame_gate, "deep": model.deeper}
    trained_modules = []
    for phase_index in range(8):
        model.train().set_progress((phase_index + 0.5) / 8)
        model.zero_grad()
        output = model(x_BTKF, present_BTK)
        (output.logits.sum() + output.penalty.sum()).backward()
        trained_modules.append({name for name, module in modules.items() if next(module.parameters()).grad is not None})
        assert torch.equal(output.logits, full_model_logits) == (phase_index >= 6)
        assert torch.equal(model.eval()(x_BTKF, present_BTK).logits, full_model_logits)
    assert trained_modules == [
        {"frames"}, {"deep"}, {"frames", "deep"},
        {"joints"}, {"deep"}, {"joints", "deep"},
        {"deep"}, {"joints", "frames", "deep"},
    ]  # fmt: skip
