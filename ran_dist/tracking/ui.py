"""Runs MLflow's UI on the configured store."""

import os
import subprocess
import sys
import time
from socket import create_connection

import psutil
from mlflow import MlflowClient

from ran_dist import environment, processes
from ran_dist.errors import UserError
from ran_dist.progress import log_progress
from ran_dist.tracking import store


def serve_ui(port: int) -> None:
    """Serve the UI on `port` of the loopback interface until interrupted."""
    tracking_uri = store.get_tracking_uri()
    if store.is_server_uri(tracking_uri):
        log_progress(f"MLFLOW_TRACKING_URI names a server, which has its own UI: {tracking_uri}")
        return
    port = processes.get_free_port(port)
    client = store.create_client()
    variables = {
        "MLFLOW_BACKEND_STORE_URI": tracking_uri,  # Not an argument, because it may contain a password.
        "MLFLOW_REGISTRY_STORE_URI": store.get_registry_uri(),
        "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",  # It starts several more processes, for language models only.
    }
    options = ["--host", processes.LOOPBACK, "--port", str(port), "--workers", "1", "--no-serve-artifacts"]
    command = [sys.executable, "-m", "mlflow", "server", *options, "--default-artifact-root", store.get_artifact_root()]
    log_path = environment.create_log_path()
    with log_path.open("a") as log_file:
        server = psutil.Popen(command, env=os.environ | variables, stdout=log_file, stderr=subprocess.STDOUT)
    try:
        while server.poll() is None and not _is_listening(port):
            time.sleep(0.2)
        if server.poll() is None:
            _print_links(client, f"http://{processes.LOOPBACK}:{port}")
        server.wait()
        raise UserError(f"MLflow's server exited. Its log is {log_path}.")
    finally:
        processes.kill_processes(processes.get_process_tree([server]))


def _print_links(client: MlflowClient, base_url: str) -> None:
    log_progress(f"MLflow's UI is at {base_url}/#/experiments?{store.TRAINING_VIEW_QUERY}. Press Ctrl-C to stop it.")
    for experiment in client.search_experiments(max_results=10, order_by=["last_update_time DESC"]):
        if experiment.name != "Default":
            fragment = f"#/experiments/{experiment.experiment_id}/runs?{store.TRAINING_VIEW_QUERY}"
            log_progress(f"  {experiment.name}: {base_url}/{fragment}")


def _is_listening(port: int) -> bool:
    try:
        create_connection((processes.LOOPBACK, port)).close()
    except OSError:
        return False
    return True
