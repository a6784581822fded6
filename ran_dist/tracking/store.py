"""Opens the MLflow store: ``MLFLOW_TRACKING_URI`` and ``MLFLOW_REGISTRY_URI``, or SQLite in the home directory."""

import contextlib
import logging
import os
from collections.abc import Iterator
from pathlib import Path

from mlflow import MlflowClient

from ran_dist import environment, leases, storage
from ran_dist.errors import UserError, summarize_error
from ran_dist.storage_errors import describe_storage_error, explain_storage_errors
from ran_dist.tracking import migration, relocation

logging.getLogger("mlflow").setLevel(logging.ERROR)
# It logs a traceback for each database error, and then raises that error.
logging.getLogger("mlflow.store.db.utils").setLevel(logging.CRITICAL)
logging.getLogger("alembic").setLevel(logging.ERROR)

MLFLOW_DEFAULT_VARIABLES = {
    "MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR": "false",
    # MLflow's default of 7 retries takes four minutes if the server is unreachable.
    "MLFLOW_HTTP_REQUEST_MAX_RETRIES": "3",
    "MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT": "true",
}
# The query string for links to the UI, which otherwise opens on its pages for language models.
TRAINING_VIEW_QUERY = "workflowType=machine_learning"
SERVER_HINT = "Start `mlflow server`, and set MLFLOW_TRACKING_URI to its URL."


def get_tracking_uri() -> str:
    """Return ``MLFLOW_TRACKING_URI``, or by default the URI of the SQLite database in the home directory."""
    if configured_uri := os.environ.get("MLFLOW_TRACKING_URI"):
        return configured_uri
    home = environment.get_home()
    if storage.is_remote(home):
        raise UserError(f"RAN_DIST_HOME is {home}, which cannot hold MLflow's database. {SERVER_HINT}")
    return _get_home_uri()


def get_registry_uri() -> str:
    """Return ``MLFLOW_REGISTRY_URI``, or by default the tracking URI."""
    return os.environ.get("MLFLOW_REGISTRY_URI") or get_tracking_uri()


def _get_home_uri() -> str:
    return f"sqlite:///{_get_home_database().as_posix()}"


def _get_home_database() -> Path:
    return Path(environment.get_home(), "mlflow.db")


def resolve_artifact_uri(stored_uri: str) -> str:
    """Return the current location of an artifact whose URI is stored in the registry."""
    if get_registry_uri() != _get_home_uri():
        return stored_uri
    return relocation.resolve_artifact_uri(_get_home_database(), stored_uri)


def require_shared_store() -> None:
    """Raise `UserError` if the tracking store or the registry is a SQLite file, which nodes cannot share."""
    if get_tracking_uri().startswith("sqlite") or get_registry_uri().startswith("sqlite"):
        raise UserError(f"The cluster has several nodes, and they cannot share MLflow's SQLite file. {SERVER_HINT}")


def is_server_uri(store_uri: str) -> bool:
    """Return whether `store_uri` refers to an MLflow server, as opposed to a database or a directory."""
    return store_uri.startswith(("http", "databricks"))


def get_artifact_root() -> str:
    """Return the URI of the ``artifacts`` directory in the home directory."""
    root = f"{environment.get_home()}/artifacts"
    return root if storage.is_remote(root) else Path(root).as_uri()


def configure_mlflow() -> None:
    """Set MLflow's environment variables. It reads them at each call, and a sweep restores its caller's values."""
    environment.disable_telemetry()
    for name, value in MLFLOW_DEFAULT_VARIABLES.items():
        os.environ.setdefault(name, value)


def create_client(store_uri: str | None = None) -> MlflowClient:
    """Return a client of the store at `store_uri`, by default of the configured tracking store and registry."""
    configure_mlflow()
    tracking_uri = store_uri or get_tracking_uri()
    registry_uri = store_uri or get_registry_uri()
    if _get_home_uri() in (tracking_uri, registry_uri):
        _prepare_home_database()
    with _explain_store_errors("MLFLOW_TRACKING_URI"):
        mlflow_client = MlflowClient(tracking_uri, registry_uri)
        mlflow_client.search_experiments(max_results=1)
    if registry_uri != tracking_uri:
        with _explain_store_errors("MLFLOW_REGISTRY_URI"):
            mlflow_client.search_registered_models(max_results=1)
    return mlflow_client


@explain_storage_errors()
def _prepare_home_database() -> None:
    database = _get_home_database()
    database.parent.mkdir(parents=True, exist_ok=True)
    migration.upgrade_schema(database)
    relocation.relocate_artifacts(database)


@contextlib.contextmanager
def _explain_store_errors(variable: str) -> Iterator[None]:
    """Raise `UserError` for any failure to open the store that the environment `variable` names."""
    try:
        yield
    except ImportError as error:
        raise UserError(
            f"The database in {variable} needs the Python driver {error.name!r}, which cannot be imported. "
            f"Install it, or correct or unset {variable}."
        ) from error
    except Exception as error:  # MLflow, SQLAlchemy and each driver raise their own types.
        message = (
            f"Cannot use the MLflow store: {summarize_error(error)}.\nStart its server, or correct or unset {variable}."
        )
        raise UserError(describe_storage_error(error) or message) from error


def get_or_create_experiment(name: str) -> str:
    """Return the ID of the experiment `name`, creating it if it does not exist."""
    with leases.get_host_lock("store"):
        return _find_or_create_experiment(create_client(), name)


def _find_or_create_experiment(mlflow_client: MlflowClient, name: str) -> str:
    if existing := mlflow_client.get_experiment_by_name(name):
        if existing.lifecycle_stage != "active":
            raise UserError(
                f"The MLflow experiment {name!r} was deleted. Choose another --name, or restore it with: "
                f"mlflow experiments restore --experiment-id {existing.experiment_id}"
            )
        return str(existing.experiment_id)
    # Without a location, a database store writes artifacts to the working directory.
    location = None if is_server_uri(get_tracking_uri()) else f"{get_artifact_root()}/{name}"
    tags = {"mlflow.experimentKind": "custom_model_development"}
    return str(mlflow_client.create_experiment(name, location, tags))
