import math
from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st
from ray.tune.schedulers import ASHAScheduler

from ran_dist.config import Trial
from ran_dist.training.epoch import EpochResult
from ran_dist.trials import pruner
from ran_dist.trials.stage import TrialRecord

CURVES = st.lists(st.integers(0, 8).map(lambda count: count / 8), min_size=1, max_size=20)


def create_record(curve):
    epochs = [
        EpochResult(number, 0, {"accuracy": score}, best=True, last=False, samples_per_second=0, data_wait=0)
        for number, score in enumerate(curve, 1)
    ]
    return TrialRecord(0, Trial(), "screen", None, "", epochs=epochs)


def report_to_asha(scheduler, trial_id, curve):
    """Return for each epoch of `curve` whether Ray's scheduler stops the trial."""
    trial = SimpleNamespace(trial_id=trial_id)
    scheduler.on_trial_add(None, trial)
    results = ({"training_iteration": epoch, "accuracy": score} for epoch, score in enumerate(curve, 1))
    return [scheduler.on_trial_result(None, trial, result) == ASHAScheduler.STOP for result in results]


@given(earlier_curves=st.lists(CURVES, max_size=8), curve=CURVES, epoch_count=st.integers(1, 20))
def test_thresholds_stop_a_trial_exactly_where_rays_asha_does(earlier_curves, curve, epoch_count):
    scheduler = ASHAScheduler(
        metric="accuracy", mode="max", max_t=epoch_count, grace_period=max(epoch_count // 4, 1), reduction_factor=2
    )
    for trial_id, earlier_curve in enumerate(earlier_curves):
        report_to_asha(scheduler, trial_id, earlier_curve)
    curve = curve[: epoch_count - 1]

    thresholds = pruner.compute_thresholds(list(map(create_record, earlier_curves)), "accuracy", epoch_count)

    actual = [score < thresholds.get(epoch, -math.inf) for epoch, score in enumerate(curve, 1)]
    assert actual == report_to_asha(scheduler, "new", curve)
