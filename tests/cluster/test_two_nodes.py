"""Runs one job twice on two nodes that share only S3: without faults, and losing a worker, a node and its driver."""

import contextlib
import json
import re
import shlex
import shutil
from typing import NamedTuple

import numpy as np
import pytest
import requests
import torch
from pyarrow import fs

import ran_dist
from ran_dist import storage
from ran_dist.cache.feature_store import FeatureStore
from ran_dist.processes import get_free_port
from ran_dist.tracking import registry, store
from tests import helpers
from tests.cluster import local_cluster

pytestmark = pytest.mark.slow

EPOCH_COUNT = 8
TUNE_ATTEMPTS_SCRIPT = """
import json, os, sys, unittest.mock, ran_dist
for variables, overrides in json.loads(sys.argv[1]):
    with unittest.mock.patch.dict(os.environ, variables):
        try:
            ran_dist.tune(**{"data": "s3://people/photos.zip"} | overrides, name="no", config="s3://people/tiny.yaml")
        except ran_dist.UserError as error:
            print("Refused:", error)
"""


class FaultInjectedJob(NamedTuple):
    first_driver_log: str
    orphaned_run_names: list[str]
    second_driver_log: str


class ServingResult(NamedTuple):
    prediction: dict
    replicas: list
    error_messages: list[str] | str  # The script's whole output, if no sweep raised `UserError`.


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, tiny_backbone_settings):
    directory = tmp_path_factory.mktemp("head")
    with contextlib.ExitStack() as stack:
        s3_variables = stack.enter_context(local_cluster.run_s3_server(directory))
        cluster = local_cluster.Cluster(directory, s3_variables, stack)
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        for name in (*s3_variables, "RAN_DIST_HOME", "MLFLOW_TRACKING_URI"):
            patch.setenv(name, cluster.variables[name])
        patch.setenv("XDG_CACHE_HOME", str(directory / ".cache"))
        cluster.start_head()
        cluster.photos = helpers.write_colour_dataset(directory / "photos", {"train": 4, "val": 2, "test": 2})
        fs.copy_files(shutil.make_archive(cluster.photos, "zip", cluster.photos), "s3://people/photos.zip")
        fs.copy_files(tiny_backbone_settings["weights"], "s3://people/tiny.safetensors")
        settings = {"full": True, "trials": 1, "epochs": EPOCH_COUNT, "patience": 0, "lr": 1e-4}
        settings |= tiny_backbone_settings | {"weights": "s3://people/tiny.safetensors"}
        storage.write("s3://people/tiny.yaml", "\n".join(f"{key}: {value}" for key, value in settings.items()).encode())
        cluster.job_command = "python jobs/tune.py --data s3://people/photos.zip --config s3://people/tiny.yaml --name"
        yield cluster


@pytest.fixture(scope="module")
def reference_job_log(cluster):
    """Run the job without faults, and return its driver's log."""
    job = cluster.submit_job(f"{cluster.job_command} reference", "--working-dir .")
    helpers.wait_until(
        lambda: "Waiting for nodes with GPUs" in job.read_driver_log() or job.submitter.poll() is not None
    )
    cluster.start_worker()
    assert job.submitter.wait(400) == 0, job.read_driver_log()
    return job.read_driver_log()


@pytest.fixture(scope="module")
def fault_injected_job(cluster, reference_job_log):
    """Run the job while killing a DDP worker, the worker node and the driver. Then submit it again."""
    job = cluster.submit_job(f"{cluster.job_command} fault-injected")

    def count_epochs():
        assert job.submitter.poll() is None, job.read_driver_log()
        return len(re.findall(r": epoch \d+ of", job.read_driver_log()))

    def find_ddp_workers():
        return cluster.find_processes(cluster.worker, "RayTrainWorker")

    def wait_for_epoch_on_new_workers(previous_workers):
        helpers.wait_until(
            lambda: len(set(find_ddp_workers()) - set(previous_workers)) == 2 or job.submitter.poll() is not None
        )
        epoch_count = count_epochs()
        helpers.wait_until(lambda: count_epochs() > epoch_count)
        return find_ddp_workers()

    first_workers = wait_for_epoch_on_new_workers([])
    first_workers[0].kill()
    second_workers = wait_for_epoch_on_new_workers(first_workers)
    cluster.kill_worker()
    cluster.start_worker()
    wait_for_epoch_on_new_workers(second_workers)
    for driver in cluster.find_processes(cluster.head, "jobs/tune.py"):
        driver.kill()
    assert job.submitter.wait(60) != 0 and "The winner" not in job.read_driver_log()
    orphaned_run_names = [run.info.run_name for run in get_runs("fault-injected") if run.info.status == "RUNNING"]

    resumed_job = cluster.submit_job(f"{cluster.job_command} fault-injected")
    assert resumed_job.submitter.wait(400) == 0, resumed_job.read_driver_log()
    return FaultInjectedJob(job.read_driver_log(), orphaned_run_names, resumed_job.read_driver_log())


def get_runs(experiment_name):
    runs = store.create_client().search_runs([store.get_or_create_experiment(experiment_name)])
    return sorted(runs, key=lambda run: run.info.run_name)


def test_job_waits_for_the_gpus_and_trains_on_them_from_s3(reference_job_log):
    assert "0 of 1 are up" in reference_job_log
    assert "2 GPUs" in reference_job_log
    assert "Registered reference/1" in reference_job_log
    trial_run, sweep_run = get_runs("reference")
    assert trial_run.data.params["workers"] == "2"
    assert sweep_run.info.artifact_uri.startswith(f"{local_cluster.HOME_LOCATION}/artifacts/")


def test_weights_after_losing_a_worker_a_node_and_the_driver_match_the_reference_job(fault_injected_job):
    actual = registry.find_model("fault-injected").load_bundle()
    expected = registry.find_model("reference").load_bundle()
    assert actual.metadata.scores == expected.metadata.scores
    assert (
        store.create_client().get_run(registry.find_model("fault-injected").run_id).data.metrics["best_epoch"]
        == EPOCH_COUNT
    )
    torch.testing.assert_close(actual.weights, expected.weights, atol=0, rtol=0)


def test_second_driver_resumes_the_same_runs_and_leaves_none_running(fault_injected_job):
    first_driver_log, orphaned_run_names, second_driver_log = fault_injected_job
    assert "is gone" in first_driver_log and len(orphaned_run_names) == 2
    assert "Resuming" in second_driver_log and "epoch 1 of" not in second_driver_log
    assert [run.info.status for run in get_runs("fault-injected")] == ["FINISHED"] * 2
    loss_history = store.create_client().get_metric_history(
        get_runs("fault-injected")[0].info.run_id, "epoch/train_loss"
    )
    assert [point.step for point in loss_history] == list(range(1, EPOCH_COUNT + 1))


@pytest.fixture(scope="module")
def serving_result(cluster, reference_job_log):
    """Serve the model, request one prediction, and attempt five invalid sweeps while the server runs."""
    port = get_free_port(0)
    url = f"http://127.0.0.1:{port}"
    photo = cluster.photos / "test/red/000.png"
    server = cluster.start_process(f"env RAY_ADDRESS=auto ran-dist serve reference --port {port}", "serve")
    helpers.wait_until(lambda: "Drop a file" in cluster.read_log("serve") or server.poll() is not None)
    prediction = requests.post(f"{url}/v1/models/reference/predict", files={"file": photo.read_bytes()}).json()
    cases = [
        ({}, {"workers": 2}),
        ({"RAN_DIST_HOME": f"{cluster.directory}/home"}, {}),
        ({}, {"data": str(cluster.photos)}),
        ({"MLFLOW_TRACKING_URI": f"sqlite:///{cluster.directory}/own.db"}, {}),
        ({"RAN_DIST_LOGICAL_GPUS": "0"}, {}),
    ]
    command = f"env RAY_ADDRESS=auto python -c {shlex.quote(TUNE_ATTEMPTS_SCRIPT)} {shlex.quote(json.dumps(cases))}"
    output = cluster.run_command(command).output
    replicas = cluster.find_processes(cluster.worker, "GpuReplica")
    server.terminate()
    server.wait(60)
    return ServingResult(prediction, replicas, re.findall(r"Refused: (.*)", output) or output)


def test_server_reserves_a_gpu_that_a_sweep_then_cannot_use(cluster, serving_result):
    (expected,) = ran_dist.predict("reference", cluster.photos / "test/red/000.png")
    assert serving_result.prediction["probabilities"] == pytest.approx(expected["probabilities"], abs=1e-3)
    assert len(serving_result.replicas) == 1 and "only 1 GPUs" in serving_result.error_messages[0]


def test_locations_that_the_nodes_do_not_share_are_rejected_with_a_hint(serving_result):
    _, home_error, data_error, tracking_error, _ = serving_result.error_messages
    assert "Set RAN_DIST_HOME to an s3:// location" in home_error
    assert "Put the data in an s3:// location" in data_error
    assert "Start `mlflow server`" in tracking_error


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without a GPU")
def test_a_sweep_stops_if_torch_cannot_use_the_gpus_of_the_cluster(serving_result):
    assert "offers a GPU that cannot be used" in serving_result.error_messages[-1]
    assert "RAN_DIST_LOGICAL_GPUS=1" in serving_result.error_messages[-1]


def test_a_server_without_gpus_stays_off_the_gpu_worker(cluster, serving_result):
    command = f"env RAY_ADDRESS=auto ran-dist serve reference --no-gpu --port {get_free_port(0)}"
    server = cluster.start_process(command, "cpu-serve")
    helpers.wait_until(lambda: "Drop a file" in cluster.read_log("cpu-serve") or server.poll() is not None)
    replica_counts = [len(helpers.find_replicas(node)) for node in (cluster.head, cluster.worker)]
    server.terminate()
    server.wait(60)
    assert replica_counts == [1, 0], cluster.read_log("cpu-serve")


def test_feature_store_on_s3_downloads_only_the_requested_files(cluster):
    features = FeatureStore(f"{local_cluster.HOME_LOCATION}/cache/v3/features/some")
    for index, key in enumerate("ab"):
        features.add_entries([(key, (np.full((2, 3), index), [0]))])
    assert features.load_entries(["b"])["b"][0].tolist() == [[1] * 3] * 2
    assert len(list(cluster.directory.glob(".cache/**/some/*.arrow"))) == 1


def test_clean_frees_s3_and_keeps_the_model(cluster, fault_injected_job):
    assert ran_dist.clean()["freed"] > 0
    assert not storage.list_files(f"{local_cluster.HOME_LOCATION}/runs") + storage.list_files(
        f"{local_cluster.HOME_LOCATION}/cache"
    )
    assert ran_dist.evaluate("reference", "s3://people/photos.zip")["samples"] == 6
