import pytest
from hypothesis import given
from hypothesis import strategies as st

from ran_dist import UserError
from ran_dist.executors.resources import Resources
from ran_dist.training.hardware import Hardware
from ran_dist.trials.stage import ResourceRequest

CPU = Hardware("cpu", bf16=False)


@pytest.mark.parametrize(
    ("node_cpu_counts", "gpu_count", "worker_count", "expected_request"),
    [
        ((2,), 0, 1, ResourceRequest(2, 0)),
        ((2,), 0, 2, ResourceRequest(1, 0)),
        ((8, 8), 0, 3, ResourceRequest(4, 0)),
        ((48,), 4, 4, ResourceRequest(12, 1)),
    ],
)
def test_node_resources_are_divided_among_the_workers(node_cpu_counts, gpu_count, worker_count, expected_request):
    assert Resources(node_cpu_counts, gpu_count, CPU).get_worker_request(worker_count) == expected_request


def test_a_worker_count_above_the_cluster_capacity_is_rejected():
    with pytest.raises(UserError, match="only 4 GPUs"):
        Resources((64,), 4, CPU).get_worker_request(5)


@pytest.mark.parametrize(
    ("trial_count", "expected_request", "expected_concurrency"),
    [(4, ResourceRequest(12, 1), 4), (40, ResourceRequest(3, 0.25), 16)],
)
def test_screening_trials_share_gpus_only_if_they_outnumber_them(trial_count, expected_request, expected_concurrency):
    assert Resources((48,), 4, CPU).plan_screening(trial_count) == (expected_request, expected_concurrency)


@given(cpus_per_gpu=st.integers(1, 24), gpu_count=st.integers(1, 8), trial_count=st.integers(1, 200))
def test_screening_requests_stay_within_the_cluster_capacity(cpus_per_gpu, gpu_count, trial_count):
    cpu_count = cpus_per_gpu * gpu_count
    request, concurrency = Resources((cpu_count,), gpu_count, CPU).plan_screening(trial_count)
    assert gpu_count * 0.98 < request.gpu_count * concurrency <= gpu_count
    assert concurrency <= request.thread_count * concurrency <= cpu_count
