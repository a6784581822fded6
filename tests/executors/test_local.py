"""Sweeps in this process: their results, their effect on the caller, and their recovery from faults."""

import json
import subprocess
import sys

import pytest
import torch

import ran_dist
from ran_dist import UserError
from ran_dist.executors.resources import Resources
from ran_dist.search.trial_logger import TrialLogger
from ran_dist.tracking import registry, store
from tests import helpers

SKELETON_SETTINGS = {"trials": 8, "epochs": 4, "repeats": 2, "hidden": 8, "frames": 4, "precision": "fp32"}
STATE_SCRIPT = """
import json, os, random, sys, numpy, torch
import ran_dist

def get_state():
    denormals = torch.full((2**20,), torch.finfo(torch.float32).smallest_normal) / 2
    return {
        "threads": torch.get_num_threads(),
        "torch generator": torch.get_rng_state().tolist(),
        "numpy generator": numpy.random.get_state()[1].tolist(),
        "python generator": random.getstate(),
        "denormals": int(denormals.view(torch.int32).count_nonzero()),
        "environment": dict(os.environ),
    }

torch.set_num_threads(3)
before = get_state()
executors = [ran_dist.tune(data, "state", **settings).executor for data, settings in json.loads(sys.argv[1])]
changed = [name for name, value in get_state().items() if value != before[name]]
print(json.dumps({"executors": executors, "changed": changed, "imported_ray": "ray" in sys.modules}))
"""


def describe_trials(result):
    runs = helpers.get_trial_runs(result)
    return [(run.data.params, run.data.metrics["epoch/train_loss"], run.data.tags["outcome"]) for run in runs]


def assert_same_sweep(actual, expected):
    assert describe_trials(actual) == describe_trials(expected)
    actual_bundle, expected_bundle = (
        registry.find_model(f"{result.name}/{result.version}").load_bundle() for result in (actual, expected)
    )
    assert actual_bundle.metadata.trial == expected_bundle.metadata.trial
    torch.testing.assert_close(actual_bundle.weights, expected_bundle.weights, atol=0, rtol=0)


@pytest.fixture(scope="module", autouse=True)
def use_all_cores():
    """Give the local executor the threads that Ray's workers have. Other tests run worker code, which reduces them."""
    thread_count = torch.get_num_threads()
    torch.set_num_threads(Resources.from_this_machine("fp32").cpu_count)
    yield
    torch.set_num_threads(thread_count)


@pytest.fixture(scope="module")
def local_skeleton_sweep(skeleton_dataset):
    return ran_dist.tune(skeleton_dataset, "local-skeletons", executor="local", **SKELETON_SETTINGS)


@pytest.fixture
def require_cpu_training():
    if Resources.from_this_machine("fp32").gpu_count:
        pytest.skip("training on a GPU is not deterministic")


def test_a_skeleton_sweep_is_the_same_on_both_executors(
    ray_cluster, require_cpu_training, local_skeleton_sweep, skeleton_dataset
):
    ray_sweep = ran_dist.tune(skeleton_dataset, "ray-skeletons", executor="ray", **SKELETON_SETTINGS)
    assert (local_skeleton_sweep.executor, ray_sweep.executor) == ("local", "ray")
    assert "stopped early" in [outcome for _, _, outcome in describe_trials(ray_sweep)]
    assert_same_sweep(local_skeleton_sweep, ray_sweep)


def test_a_fine_tuned_image_sweep_is_the_same_on_both_executors(
    ray_cluster, require_cpu_training, colour_dataset, tiny_backbone_settings
):
    settings = tiny_backbone_settings | {"trials": 3, "epochs": 2, "batch_size": 8}
    local_sweep, ray_sweep = (
        ran_dist.tune(colour_dataset, f"{executor}-images", executor=executor, **settings)
        for executor in ("local", "ray")
    )
    assert describe_trials(local_sweep)[-1][0]["stage"] == "fine-tune"
    assert_same_sweep(local_sweep, ray_sweep)


def test_a_small_sweep_imports_no_ray_and_leaves_its_caller_unchanged(
    skeleton_dataset, colour_dataset, tiny_backbone_settings
):
    sweeps = [
        (str(skeleton_dataset), SKELETON_SETTINGS | {"trials": 4, "epochs": 1}),
        (str(colour_dataset), tiny_backbone_settings | {"trials": 1, "epochs": 1}),
    ]
    process = subprocess.run([sys.executable, "-c", STATE_SCRIPT, json.dumps(sweeps)], capture_output=True, text=True)
    assert process.returncode == 0, process.stderr
    assert json.loads(process.stdout) == {"executors": ["local", "local"], "changed": [], "imported_ray": False}
    assert process.stderr.startswith("Executor: local")


def test_an_interrupted_sweep_resumes_and_ends_as_an_undisturbed_one(
    local_skeleton_sweep, skeleton_dataset, monkeypatch
):
    log_epochs = TrialLogger.on_epoch_ended

    def interrupt_in_sixth_trial(logger, record):
        log_epochs(logger, record)
        if record.number == 6:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(TrialLogger, "on_epoch_ended", interrupt_in_sixth_trial)
        ran_dist.tune(skeleton_dataset, "resumed", executor="local", **SKELETON_SETTINGS)
    runs = store.create_client().search_runs([store.get_or_create_experiment("resumed")])
    assert sorted(run.info.status for run in runs) == ["FINISHED"] * 5 + ["KILLED"] * 2

    result = ran_dist.tune(skeleton_dataset, "resumed", **SKELETON_SETTINGS)

    assert result.run_id in [run.info.run_id for run in runs]
    assert_same_sweep(result, local_skeleton_sweep)


def test_a_storage_failure_in_a_trial_ends_the_sweep(skeleton_dataset, monkeypatch):
    log_start = TrialLogger.on_trial_started

    def block_trial_directory(logger, record):
        log_start(logger, record)
        ran_dist.storage.write(record.folder, b"")

    monkeypatch.setattr(TrialLogger, "on_trial_started", block_trial_directory)
    with pytest.raises(UserError, match=r"Cannot write .*trial-1"):
        ran_dist.tune(skeleton_dataset, "blocked", executor="local", **SKELETON_SETTINGS)


def test_a_budgeted_sweep_measures_its_throughput_and_refits(skeleton_dataset, capsys):
    result = ran_dist.tune(skeleton_dataset, "budgeted", budget="2s", trials=1, hidden=256)
    assert (result.executor, result.refitted, result.trials) == ("local", True, 2)
    assert "To fit the budget, a trial makes" in capsys.readouterr().err
