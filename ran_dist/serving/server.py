"""Starts the application, logs the registry watcher's events, and shuts the application down."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

from ray import serve

from ran_dist import processes
from ran_dist.config import Serving
from ran_dist.errors import UserError, get_last_line
from ran_dist.executors.ray import cluster
from ran_dist.progress import log_progress
from ran_dist.serving import app, auth

APPLICATION_NAME = "ran-dist"
EVENT_POLL_INTERVAL_SECONDS = 1


@contextlib.contextmanager
def run_server(
    models: Sequence[str], port: int, host: str = processes.LOOPBACK, settings: Serving | None = None
) -> Iterator[str]:
    """Serve `models` until the block ends, and yield the URL. If `port` is 0, any free port is used."""
    if not auth.get_token_digest() and not auth.is_loopback(host):
        raise UserError(f"Anyone who reaches --host {host} could use the models. {auth.TOKEN_HINT}")
    references = app.resolve_models(models)
    port = processes.get_free_port(port, host)
    with cluster.connect():
        # Ray Serve has one address for a whole cluster. A running instance could expose the models on a public one.
        if serve.status().proxies:
            raise UserError(
                "Ray Serve already runs on this cluster. End it with `serve shutdown`, or unset RAY_ADDRESS."
            )
        try:
            serve.start(
                proxy_location="HeadOnly", http_options={"host": host, "port": port}, logging_config=app.LOGGING_CONFIG
            )
            _deploy_application(app.create_application(models, settings or Serving()))
            watcher = serve.get_deployment_handle(app.WATCHER_DEPLOYMENT, APPLICATION_NAME)
            if models and (load_errors := watcher.get_load_errors.remote().result()):
                version, cause = load_errors.popitem()
                raise UserError(f"Cannot load {version}: {cause}")
            url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
            _log_events(watcher)
            with processes.run_periodically(lambda: _log_events(watcher), EVENT_POLL_INTERVAL_SECONDS):
                log_progress(f"Drop a file on {url}, or post it to {url}/v1/models/{references[0].name}/predict")
                yield url
        finally:
            serve.shutdown()


def _deploy_application(application: serve.Application) -> None:
    try:
        serve.run(application, name=APPLICATION_NAME)
    except RuntimeError as error:
        deployments = serve.status().applications[APPLICATION_NAME].deployments.values()
        cause = get_last_line("".join(deployment.message for deployment in deployments).strip() or error)
        raise UserError(f"The server did not start: {cause.removeprefix('ran_dist.errors.UserError: ')}") from error


def _log_events(watcher: Any) -> None:
    with contextlib.suppress(Exception):  # The watcher may be restarting.
        for message in watcher.drain_events.remote().result(timeout_s=5):
            log_progress(message)
