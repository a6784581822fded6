"""A test cluster on loopback, in which the tests act as the autoscaler.

It has an S3 server, an MLflow server and a head as gpu.yaml starts them, and a worker that sees none of their files.
"""

import contextlib
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import boto3
import psutil
import pytest
import yaml

from ran_dist.processes import get_free_port
from tests import helpers

CLUSTER_CONFIG = yaml.safe_load((helpers.CHECKOUT / "clusters/gpu.yaml").read_text())
HOME_LOCATION = "s3://people/ran-dist"
NODE_FLAGS = "--min-worker-port 0 --max-worker-port 0 --dashboard-agent-listen-port 0 --object-store-memory 200000000"
# By default, Ray takes twenty seconds to detect a dead node.
HEALTH_CHECK_VARIABLES = {"RAY_health_check_period_ms": 500, "RAY_health_check_initial_delay_ms": 500}


class ShellResult(NamedTuple):
    """The exit code of a command, and its stdout followed by its stderr."""

    exit_code: int
    output: str


class SubmittedJob(NamedTuple):
    """The log file of a job's driver, and the ``ray job submit`` process that waits for the job."""

    log_file: Path
    submitter: psutil.Popen

    def read_driver_log(self):
        """Return the driver's output so far."""
        return self.log_file.read_text() if self.log_file.exists() else ""


@contextlib.contextmanager
def run_s3_server(log_directory):
    """Run an S3 server with the bucket ``people``, and yield the environment variables that point to it."""
    port = get_free_port(0)
    url = f"http://127.0.0.1:{port}"
    command_line = [sys.executable, "-m", "moto.server", "--host", "127.0.0.1", "--port", str(port)]
    with helpers.run_in_background(command_line, log_directory / "s3.log") as server:
        helpers.wait_until(lambda: helpers.get_listening_addresses([server]))
        credentials = {"aws_access_key_id": "test", "aws_secret_access_key": "test"}
        boto3.client("s3", "us-east-1", endpoint_url=url, **credentials).create_bucket(Bucket="people")
        variables = {"AWS_ENDPOINT_URL": url, "AWS_DEFAULT_REGION": "us-east-1", "AWS_EC2_METADATA_DISABLED": "true"}
        yield {name.upper(): value for name, value in credentials.items()} | variables


class Cluster:
    """A head and a worker. `directory` is the head's HOME, and closing `exit_stack` stops all processes."""

    def __init__(self, directory, s3_variables, exit_stack):
        self.directory = directory
        self.exit_stack = exit_stack
        self.port = get_free_port(0)
        self.job_count = 0
        # Socket paths must be short.
        self.ray_directory = Path(exit_stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        self.tracking_uri = f"http://127.0.0.1:{get_free_port(0)}"
        self.variables = helpers.get_shell_variables(
            HOME=directory,
            RAY_TMPDIR=self.ray_directory,
            **s3_variables,
            RAN_DIST_HOME=HOME_LOCATION,
            MLFLOW_TRACKING_URI=self.tracking_uri,
            **HEALTH_CHECK_VARIABLES,
        )
        self.variables |= {"PYTHONUNBUFFERED": "1", "RAY_AUTH_TOKEN": "0123456789abcdef", "RAN_DIST_LOGICAL_GPUS": "1"}

    def start_head(self):
        """Start the head and the MLflow server, and wait until they are ready."""
        (self.directory / "ray_bootstrap_config.yaml").write_text(yaml.safe_dump(CLUSTER_CONFIG))
        port_flags = (
            f"--port {self.port} --dashboard-port {get_free_port(0)} --ray-client-server-port {get_free_port(0)}"
        )
        self.head = self.start_process(f"ray start --head --block --num-cpus 1 {NODE_FLAGS} {port_flags}", "head")
        self.exit_stack.callback(self._kill_mlflow_server)
        assert self.run_command("clusters/mlflow.sh").exit_code == 0
        helpers.wait_until(lambda: "block forever" in self.read_log("head"))

    def start_worker(self):
        """Start the worker in a mount namespace that hides the head's files and its copy of a job's files."""
        if subprocess.run("unshare --mount --map-root-user true", shell=True).returncode:
            pytest.skip("needs mount namespaces")
        worker_command = f"python tests/cluster/worker.py 127.0.0.1:{self.port}"
        hidden_directories = (self.directory, self.ray_directory / "ray/session_latest/runtime_resources")
        mount_commands = "".join(f"mount -t tmpfs none {directory} && " for directory in hidden_directories)
        command = f"unshare --mount --map-root-user sh -c '{mount_commands}exec {worker_command}'"
        self.worker = self.start_process(command, "worker")
        helpers.wait_until(lambda: "started" in self.read_log("worker") or self.worker.poll() is not None)
        assert self.worker.poll() is None, self.read_log("worker")

    def kill_worker(self):
        """Kill the worker and all its descendants."""
        for process in [self.worker, *self.worker.children(recursive=True)]:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()

    def submit_job(self, entrypoint, submit_flags=""):
        """Submit `entrypoint` as a Ray job, without waiting for it."""
        self.job_count += 1
        command = f"ray job submit --submission-id {self.job_count} {submit_flags} -- {entrypoint}"
        submitter = self.start_process(command, f"job-{self.job_count}")
        log_file = self.ray_directory / f"ray/session_latest/logs/job-driver-{self.job_count}.log"
        return SubmittedJob(log_file, submitter)

    def find_processes(self, node, substring):
        """Return the running descendants of the process `node` whose command line contains `substring`."""
        descendants = filter(helpers.is_alive, node.children(recursive=True))
        return [process for process in descendants if substring in " ".join(process.cmdline())]

    def start_process(self, command, log_name):
        """Start the shell `command` in the background, and write its output to the log `log_name`."""
        log_file = self.directory / f"{log_name}.log"
        return self.exit_stack.enter_context(
            helpers.run_in_background(_build_shell_command(command), log_file, env=self.variables, cwd=helpers.CHECKOUT)
        )

    def run_command(self, command):
        """Run the shell `command` to completion."""
        options = {"env": self.variables, "cwd": helpers.CHECKOUT, "timeout": 300}
        process = subprocess.run(_build_shell_command(command), capture_output=True, text=True, **options)
        return ShellResult(process.returncode, process.stdout + process.stderr)

    def read_log(self, log_name):
        """Return the output so far of the process that was started with `log_name`."""
        return (self.directory / f"{log_name}.log").read_text()

    def _kill_mlflow_server(self):
        """Kill the server that mlflow.sh leaves running. Its working directory identifies it as this cluster's."""
        for process in psutil.process_iter(["cwd"]):
            if process.info["cwd"] == str(self.directory / "mlflow"):
                process.kill()


def _build_shell_command(command):
    return ["bash", "-c", f". clusters/local.env; exec {command}"]
