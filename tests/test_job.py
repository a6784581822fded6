"""Tests of the Ray commands in the README, against a head node that these tests start."""

import contextlib
import subprocess
import tempfile
from typing import NamedTuple

import pytest
import requests
import yaml

from ran_dist.processes import get_free_port
from ran_dist.tracking import store
from tests import helpers

pytestmark = pytest.mark.slow


class ShellResult(NamedTuple):
    exit_code: int
    output: str


def build_shell_command(command):
    return ["bash", "-c", f". {helpers.CHECKOUT}/clusters/local.env; exec {command}"]


class HeadNode:
    """Runs commands in the environment of one Ray head node."""

    def __init__(self, user_home, socket_directory):
        self.home = user_home / "home"
        self.variables = helpers.get_shell_variables(
            HOME=user_home, RAN_DIST_HOME=self.home, RAY_TMPDIR=socket_directory
        )

    def run_command(self, command):
        process = subprocess.run(
            build_shell_command(command),
            env=self.variables,
            cwd=helpers.CHECKOUT,
            timeout=500,
            capture_output=True,
            text=True,
        )
        return ShellResult(process.returncode, process.stdout + process.stderr)

    @contextlib.contextmanager
    def run_server(self, directory):
        """Run `serve run` in `directory` with the checkout's config file on a free port, and yield the URL."""
        config = yaml.safe_load((helpers.CHECKOUT / "serve/config.yaml").read_text())
        port = get_free_port(0)
        config["http_options"]["port"] = port
        url = f"http://127.0.0.1:{port}"
        (directory / "config.yaml").write_text(yaml.safe_dump(config))

        def is_healthy():
            with contextlib.suppress(requests.ConnectionError):
                return requests.get(f"{url}/healthz").ok

        command_line = build_shell_command("serve run config.yaml")
        with helpers.run_in_background(command_line, directory / "log", env=self.variables, cwd=directory):
            helpers.wait_until(is_healthy)
            yield url

    @property
    def mlflow_client(self):
        return store.create_client(f"sqlite:///{self.home}/mlflow.db")


@contextlib.contextmanager
def start_head_node(user_home, working_directory):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as socket_directory:  # Socket paths must be short.
        head = HeadNode(user_home, socket_directory)
        log_file = user_home / "head.log"
        assert head.run_command("ray get-auth-token --generate").exit_code == 0
        port_flags = " ".join(
            f"--{name} {get_free_port(0)}"
            for name in ("port", "dashboard-port", "dashboard-agent-listen-port", "ray-client-server-port")
        )
        command = f"ray start --head --block --min-worker-port 0 --max-worker-port 0 {port_flags}"
        variables = head.variables | {"PYTHONUNBUFFERED": "1"}
        command_line = build_shell_command(command)
        with helpers.run_in_background(command_line, log_file, env=variables, cwd=working_directory) as process:
            head.process = process
            helpers.wait_until(lambda: "block forever" in log_file.read_text())
            yield head


@pytest.fixture(scope="module")
def head(tmp_path_factory):
    if (helpers.CHECKOUT / "data/ppmi").exists():
        pytest.skip("the job would find the real PPMI")
    with start_head_node(tmp_path_factory.mktemp("head"), helpers.CHECKOUT) as head_node:
        head_node.job_result = head_node.run_command("ray job submit -- python jobs/tune_ppmi.py")
        yield head_node


def test_documented_job_reports_missing_data_and_registers_a_demo_model(head):
    assert head.job_result.exit_code == 0, head.job_result.output
    assert "PPMI was not found" in head.job_result.output and "demo scores" in head.job_result.output
    assert [model.name for model in head.mlflow_client.search_registered_models()] == ["ppmi-demo"]
    experiment_id = head.mlflow_client.get_experiment_by_name("ppmi-demo").experiment_id
    run_filter = "params.stage = 'fine-tune' and tags.outcome != 'failed'"
    (finalist,) = head.mlflow_client.search_runs([experiment_id], run_filter)
    assert finalist.data.params["workers"] == "2"


def test_missing_data_directory_fails_the_job(head):
    exit_code, output = head.run_command("python jobs/tune_ucf101.py --data nowhere")
    assert exit_code == 2 and "'nowhere' does not exist" in output


def test_recipe_job_validates_the_recipe_against_the_data(head, skeleton_dataset):
    exit_code, output = head.run_command(f"python jobs/tune.py --recipe sta-cnn --data {skeleton_dataset}")
    assert exit_code == 2 and "Unknown model 'cnn' for skeletons" in output


def test_serve_run_serves_every_champion_on_loopback(head, tmp_path):
    with head.run_server(tmp_path) as url:
        predict_url = f"{url}/v1/models/ppmi-demo/predict"
        assert len(requests.post(predict_url, files={"file": helpers.create_image()}).json()["probabilities"]) == 24
        assert helpers.get_listening_addresses(head.process.children(recursive=True)) == {"127.0.0.1"}
