"""The public Python API. Each function imports its dependencies lazily, so that ``import ran_dist`` is fast."""

import time
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ran_dist import argument_validation
from ran_dist.config import Coordinates, Settings
from ran_dist.patching import preserve_environment
from ran_dist.storage_errors import explain_storage_errors

if TYPE_CHECKING:
    from ran_dist.inference.inputs import Input
    from ran_dist.inference.predictor import Predictor
    from ran_dist.tracking.model_loader import LoadedModel
    from ran_dist.workflows.sweep import Result


@explain_storage_errors()
def check(
    data: str | Path,
    *,
    dataset: str | None = None,
    protocol: str | None = None,
    joints: str | int | None = None,
    coordinates: Coordinates | None = None,
) -> dict[str, Any]:
    """Return a summary of `data`: its classes, splits, unreadable files and leaks.

    The key ``errors`` lists the reasons why `tune` cannot split it.
    """
    from ran_dist.workflows import check

    return check.check_dataset(data, dataset, protocol, str(joints) if joints else None, coordinates)


def tune(data: str | Path, name: str, **settings: Any) -> "Result":
    """Search for the best model on `data`, and register it under `name`. `settings` are the command's flags."""
    from ran_dist import config_loader

    return _run_sweep("tune", data, name, config_loader.build_tune_settings(settings))


def train(data: str | Path, name: str, **settings: Any) -> "Result":
    """Train one model on `data`, and register it under `name`. `settings` are the command's flags."""
    from ran_dist import config_loader

    return _run_sweep("train", data, name, config_loader.build_train_settings(settings))


@explain_storage_errors()
def _run_sweep(command: str, data: str | Path, name: str, settings: Settings) -> "Result":
    start_time = time.time()
    argument_validation.require_name(name)
    argument_validation.require_data(data)
    with preserve_environment():
        from ran_dist.workflows import sweep

        return sweep.run_sweep(command, data, name, settings, start_time)


@explain_storage_errors()
def evaluate(
    model: str,
    data: str | Path,
    *,
    split: str | None = None,
    workers: int | None = None,
    dataset: str | None = None,
    protocol: str | None = None,
) -> dict[str, Any]:
    """Evaluate `model` on the samples of `data` that it has not seen. Ray is used only if `workers` is set."""
    argument_validation.require_data(data)
    fetched_model = _fetch_model(model)
    from ran_dist.workflows import evaluation

    return evaluation.evaluate_model(fetched_model, data, split, workers, dataset, protocol)


@explain_storage_errors()
def load(model: str) -> "Predictor":
    """Load `model`, which is ``NAME`` (its champion), ``NAME/VERSION`` or an MLflow model URI.

    This needs neither Ray nor the model hub.
    """
    fetched_model = _fetch_model(model)
    from ran_dist.inference.predictor import Predictor

    return Predictor(*fetched_model)


def _fetch_model(model: str) -> "LoadedModel":
    from ran_dist.tracking import model_loader

    return model_loader.load_model(model)


@explain_storage_errors()
def predict(
    model: str,
    *inputs: "Input",
    box: Sequence[float] | None = None,
    start: float | None = None,
    end: float | None = None,
    attention: bool = True,
) -> list[dict[str, Any]]:
    """Return the predictions of `model` for `inputs`. This is shorthand for ``load(model).predict(...)``."""
    argument_validation.require_files(inputs)
    return load(model).predict(*inputs, box=box, start=start, end=end, attention=attention)


@explain_storage_errors()
def predict_to(
    output: str | Path,
    model: str,
    *files: str | Path,
    box: Sequence[float] | None = None,
    start: float | None = None,
    end: float | None = None,
    workers: int | None = None,
    overwrite: bool = False,
) -> dict[str, Any]:
    """Stream the predictions for `files` into `output`, a ``.csv`` or ``.parquet`` file.

    `files` may include directories.
    """
    argument_validation.require_output(output, ".csv", ".parquet", overwrite=overwrite)
    argument_validation.require_files(files)
    bundle = _fetch_model(model).bundle
    from ran_dist.workflows import batch_prediction

    return batch_prediction.write_predictions(bundle, files, output, {"box": box, "start": start, "end": end}, workers)


@explain_storage_errors()
def report(model: str, output: str | Path | None = None) -> dict[str, str]:
    """Write the report of the sweep that produced `model`, which is ``NAME`` or ``NAME/VERSION``.

    Return the output paths by format: ``html``, and for the table of a grid also ``csv`` and ``tex``.
    """
    if output:
        argument_validation.require_output(output, ".html", overwrite=True)
    from ran_dist.workflows import report

    return report.write_report(model, output)


@explain_storage_errors()
def promote(name: str, version: int) -> None:
    """Make `version` the champion of the model `name`. Promote an older version to roll back."""
    from ran_dist.tracking import registry

    registry.promote_version(name, version)


@explain_storage_errors()
def export(model: str, file: str | Path, *, overwrite: bool = False) -> dict[str, Any]:
    """Export `model` to the ONNX `file`, which is written only if its outputs match those of torch."""
    argument_validation.require_output(file, ".onnx", overwrite=overwrite)
    from ran_dist.workflows import export

    return export.export_model(model, file)


@explain_storage_errors()
def clean(*, dry_run: bool = False, interrupted: bool = False) -> dict[str, Any]:
    """Delete the caches and the checkpoints of finished sweeps, and return the disk usage of the home directory."""
    from ran_dist.workflows import cleaning

    return cleaning.clean_home(dry_run=dry_run, interrupted=interrupted)


def serve(*models: str, port: int = 8000, host: str = "127.0.0.1", **settings: Any) -> AbstractContextManager[str]:
    """Return a context manager that serves `models` and yields the URL: ``with ran_dist.serve("name") as url:``.

    If `models` is empty, every champion is served. `settings` are the command's flags.
    """
    from ran_dist import config_loader

    serving_settings = config_loader.build_serve_settings(settings)
    from ran_dist.serving import server

    return server.run_server(models, port, host, serving_settings)
