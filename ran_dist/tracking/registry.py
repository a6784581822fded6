"""Registers model versions, manages the champion alias, and resolves model names and URIs."""

import re
import tempfile
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING

import mlflow
from mlflow.entities.model_registry import ModelVersion, RegisteredModel
from mlflow.exceptions import MlflowException
from mlflow.models import ModelSignature
from mlflow.types import ColSpec, ParamSchema, ParamSpec, Schema

from ran_dist.errors import UserError, format_list, summarize_error
from ran_dist.storage_errors import describe_storage_error
from ran_dist.tracking import store

if TYPE_CHECKING:  # It imports torch, which polling the registry does not need.
    from ran_dist.inference.bundle import Bundle

CHAMPION_ALIAS = "champion"
PACKAGE_DIRECTORY = Path(__file__).parents[1]
REQUIREMENTS = (
    "av",
    "decord2",
    "joblib",
    "mlflow",
    "numpy",
    "opencv-python-headless",
    "openvino",
    "pandas",
    "pillow",
    "platformdirs",
    "psutil",
    "pyarrow",
    "safetensors",
    "timm",
    "torch",
    "torchvision",
)
SIGNATURE = ModelSignature(
    inputs=Schema([ColSpec("binary", "file")]),
    params=ParamSchema([ParamSpec(name, "double", [], (-1,)) for name in ("box", "span")]),
)


@dataclass(frozen=True)
class ModelReference:
    """Identifies a stored model. `version` is None if the model is not registered."""

    source: str
    name: str
    version: int | None
    run_id: str | None = None

    def load_bundle(self) -> Bundle:
        """Download and load the model's bundle."""
        from ran_dist.inference.bundle import Bundle

        return Bundle.from_files(self.download_files())

    def download_files(self) -> dict[str, bytes]:
        """Download the bundle's data files, keyed by name. The code stored with them is only for MLflow's loader."""
        store.configure_mlflow()
        uri = f"{self.source}/artifacts/bundle"
        with tempfile.TemporaryDirectory() as directory:
            try:
                path = mlflow.artifacts.download_artifacts(
                    uri,
                    dst_path=directory,
                    tracking_uri=store.get_tracking_uri(),
                    registry_uri=store.get_registry_uri(),
                )
                return {file.name: file.read_bytes() for file in Path(path).iterdir()}
            except (MlflowException, OSError) as error:
                message = describe_storage_error(error) or f"There is no ran-dist model at {self.source}: {error}"
                raise UserError(message) from error


def register_version(name: str, bundle: Bundle, run_id: str, tags: dict[str, str]) -> int:
    """Register `bundle` as a version of the model `name`, and return the version number.

    The version is created only after all its files are uploaded. If the run `run_id` was resumed and already has a
    version, return that one.
    """
    client = store.create_client()
    if existing_versions := client.search_model_versions(f"name = '{name}' and run_id = '{run_id}'"):
        return int(existing_versions[0].version)
    # MLflow warns that there is no input example. An example would copy one of the user's files into the model.
    with tempfile.TemporaryDirectory() as directory, warnings.catch_warnings(action="ignore"):
        bundle.save(f"{directory}/bundle")
        mlflow.pyfunc.save_model(
            f"{directory}/model",
            python_model=str(Path(__file__).with_name("pyfunc.py")),
            artifacts={"bundle": f"{directory}/bundle"},
            code_paths=[str(PACKAGE_DIRECTORY)],
            signature=SIGNATURE,
            pip_requirements=[f"{package}=={metadata.version(package).partition('+')[0]}" for package in REQUIREMENTS],
        )
        client.log_artifacts(run_id, f"{directory}/model", "model")
    try:
        client.create_registered_model(name)
    except MlflowException as error:
        if error.error_code != "RESOURCE_ALREADY_EXISTS":
            raise
    source = f"{client.get_run(run_id).info.artifact_uri}/model"
    return int(client.create_model_version(name, source, run_id, tags).version)


def get_champion(name: str) -> ModelVersion | None:
    """Return the version of the model `name` that has the champion alias, if any."""
    client = store.create_client()
    version = _get_registered_model(name).aliases.get(CHAMPION_ALIAS)
    return client.get_model_version(name, version) if version else None


def promote_version(name: str, version: int) -> None:
    """Move the champion alias of the model `name` to `version`."""
    store.create_client().set_registered_model_alias(name, CHAMPION_ALIAS, _get_model_version(name, version).version)


def list_champions() -> list[ModelReference]:
    """Return the champion of every model that ran-dist registered. The store may contain other programs' models."""
    client = store.create_client()
    references = []
    for model in _iterate_registered_models():
        if CHAMPION_ALIAS not in model.aliases:
            continue
        version = client.get_model_version(model.name, model.aliases[CHAMPION_ALIAS])
        if "ran_dist.data" in version.tags:
            references.append(_create_reference(version))
    return references


def resolve_local_path(model: str) -> str:
    """Return the absolute path of `model` if it is a local MLflow model directory, and otherwise `model` unchanged."""
    return str(Path(model).resolve()) if Path(model, "MLmodel").is_file() else model


def find_model(model: str) -> ModelReference:
    """Resolve `model`: ``NAME``, ``NAME/VERSION``, an MLflow model URI, or the directory of an MLflow model."""
    if Path(model, "MLmodel").is_file():
        directory = resolve_local_path(model)
        return ModelReference(directory, Path(directory).name, None)
    if ":/" in model and not model.startswith("models:/"):
        if model.startswith("runs:/"):
            store.create_client()  # It migrates and relocates the database, which MLflow is about to read.
        uri = model.rstrip("/")
        return ModelReference(uri, uri.rpartition("/")[2], None)
    return _find_registered_version(model)


def _find_registered_version(model: str) -> ModelReference:
    match = re.fullmatch(r"(?:models:/)?([^/@]+)(?:/(\d+|(?i:latest))|@(.+))?/?", model)
    if match is None:
        raise UserError(f"{model!r} names no model. Give NAME, NAME/VERSION or an MLflow model URI.")
    name, version, alias = match.groups()
    registered_model = _get_registered_model(name)
    if (version or alias or "").lower() == "latest":
        version = max((int(latest.version) for latest in registered_model.latest_versions), default=1)
    alias = alias or CHAMPION_ALIAS
    version = version or registered_model.aliases.get(alias)
    if not version:
        raise UserError(f"{name} has no {alias}. Name a version, as in {name}/1, or promote one.")
    return _create_reference(_get_model_version(name, int(version)))


def _create_reference(version: ModelVersion) -> ModelReference:
    source = version.source
    if source.startswith("models:/"):  # "Promote model" in MLflow's UI creates a version that refers to another.
        source = store.create_client().get_model_version_download_uri(version.name, version.version)
    return ModelReference(store.resolve_artifact_uri(source), version.name, int(version.version), version.run_id)


def _get_model_version(name: str, version: int) -> ModelVersion:
    _get_registered_model(name)  # An unknown name has its own error message.
    try:
        return store.create_client().get_model_version(name, str(version))
    except MlflowException as error:
        _raise_unless_missing(error)
        raise UserError(f"{name} has no version {version}. `ran-dist ui` shows its versions.") from error


def _get_registered_model(name: str) -> RegisteredModel:
    try:
        return store.create_client().get_registered_model(name)
    except MlflowException as error:
        _raise_unless_missing(error)
        names = (
            format_list(model.name for model in _iterate_registered_models()) or "none yet; `ran-dist tune` creates one"
        )
        raise UserError(f"No model is named {name!r}. Registered: {names}.") from error


def _raise_unless_missing(error: MlflowException) -> None:
    """Report a failure of the registry as such, and not as an unknown name or version."""
    if error.error_code not in ("RESOURCE_DOES_NOT_EXIST", "INVALID_PARAMETER_VALUE"):
        message = describe_storage_error(error) or f"Cannot read MLflow's registry: {summarize_error(error)}."
        raise UserError(message) from error


def _iterate_registered_models() -> Iterator[RegisteredModel]:
    client = store.create_client()
    page = client.search_registered_models()
    yield from page
    while page.token:
        page = client.search_registered_models(page_token=page.token)
        yield from page
