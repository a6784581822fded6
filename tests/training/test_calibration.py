import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from ran_dist.training import calibration, metrics


@given(true_temperature=st.floats(0.3, 5), seed=st.integers(0, 99))
def test_known_temperature_is_recovered_with_a_low_calibration_error(true_temperature, seed):
    torch.manual_seed(seed)
    calibrated_logits = 2 * torch.randn(4000, 5)
    labels = calibrated_logits.softmax(1).multinomial(1)[:, 0]
    scores = metrics.compute_validation_scores(true_temperature * calibrated_logits, labels)
    assert scores["temperature"] == pytest.approx(true_temperature, rel=0.1)
    assert scores["calibration_error"] < 0.04


def test_confidence_is_bounded_on_a_small_validation_set_without_errors():
    labels = torch.arange(8) % 2
    logits = 9 * torch.eye(2)[labels]
    assert (logits / calibration.fit_temperature(logits, labels)).softmax(1).max() == pytest.approx(0.95, abs=1e-3)


def test_calibration_error_weights_each_confidence_bin_by_its_sample_count():
    probabilities = torch.tensor([[0.9, 0.1]] * 4 + [[0.45, 0.55]])
    assert calibration.compute_calibration_error(probabilities, torch.tensor([0, 0, 1, 1, 1])) == pytest.approx(
        0.8 * 0.4 + 0.2 * 0.45
    )
