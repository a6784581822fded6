"""The commands. Each calls the Python function of the same name and prints its result."""

import contextlib
import threading
import time
from dataclasses import asdict
from typing import Annotated, Any, Literal

import cyclopts

from ran_dist import api
from ran_dist.cli import formatters
from ran_dist.cli.flags import Json, ServeFlags, TrainFlags, TuneFlags, get_overrides
from ran_dist.config import Coordinates, parse_box
from ran_dist.errors import UserError

BooleanFlag = Annotated[bool, cyclopts.Parameter(negative="", show_default=False)]

app = cyclopts.App(
    name="ran-dist", help="Tune, evaluate and serve attention models for human actions, gestures and expressions."
)


@app.command(sort_key=0)
def demo(kind: Literal["images", "skeletons", "video"] = "images", /, *, json: Json = False) -> None:
    """Run a sweep on generated data, register and serve the best model, and request a prediction."""
    start_time = time.time()
    from ran_dist.workflows import demo

    result, prediction = demo.DEMOS[kind](start_time)
    formatters.print_result(asdict(result) | {"prediction": prediction}, formatters.format_demo_result, as_json=json)


@app.command(sort_key=1)
def check(
    data: str,
    /,
    *,
    dataset: str | None = None,
    protocol: str | None = None,
    joints: str | None = None,
    coordinates: Coordinates | None = None,
    json: Json = False,
) -> None:
    """Show the classes, splits, unreadable files and leaks of a data set.

    Args:
        data: A directory, a zip or tar archive, or a manifest in CSV or Parquet.
        dataset: Layout of the data, if it is not detected automatically.
        protocol: Official protocol of the data set to read.
        joints: For custom skeletons: the joint layout, such as coco, or the number of joints.
        coordinates: For custom skeletons: the values of each joint; c is a confidence.
        json: Print one JSON document.
    """
    summary = api.check(data, dataset=dataset, protocol=protocol, joints=joints, coordinates=coordinates)
    formatters.print_result(summary, formatters.format_check_summary, as_json=json)
    if summary["errors"]:
        raise UserError("With its default settings, tune would refuse this data. " + " ".join(summary["errors"]))


@app.command(sort_key=2)
def tune(data: str, /, *, name: str, flags: TuneFlags = None, json: Json = False) -> None:
    """Search for the best model and register it. Without --budget or --trials, the budget is ten minutes.

    Args:
        data: A directory, a zip or tar archive, or a manifest in CSV or Parquet.
        name: Name of the MLflow experiment and of the registered model.
        flags: The settings, one flag each.
        json: Print one JSON document.
    """
    formatters.print_result(
        asdict(api.tune(data, name, **get_overrides(flags))), formatters.format_sweep_result, as_json=json
    )


@app.command(sort_key=3)
def train(data: str, /, *, name: str, flags: TrainFlags = None, json: Json = False) -> None:
    """Train one model and register it.

    Args:
        data: A directory, a zip or tar archive, or a manifest in CSV or Parquet.
        name: Name of the MLflow experiment and of the registered model.
        flags: The settings, one flag each.
        json: Print one JSON document.
    """
    formatters.print_result(
        asdict(api.train(data, name, **get_overrides(flags))), formatters.format_sweep_result, as_json=json
    )


@app.command(sort_key=4)
def evaluate(
    model: str,
    data: str,
    /,
    *,
    split: str | None = None,
    workers: int | None = None,
    dataset: str | None = None,
    protocol: str | None = None,
    json: Json = False,
) -> None:
    """Evaluate a model on the samples that it has not seen.

    Args:
        model: NAME (its champion), NAME/VERSION or an MLflow model URI.
        data: A directory, a zip or tar archive, or a manifest in CSV or Parquet.
        split: train, val, test, holdout or all. Default: test if the data has it, else all.
        workers: Number of Ray workers. Default: evaluate in this process.
        dataset: Layout of the data, if it is not detected automatically.
        protocol: Official protocol of the data set to evaluate. Default: the model's.
        json: Print one JSON document.
    """
    scores = api.evaluate(model, data, split=split, workers=workers, dataset=dataset, protocol=protocol)
    formatters.print_result(scores, formatters.format_evaluation, as_json=json)


@app.command(sort_key=5)
def predict(
    model: str,
    /,
    *files: str,
    box: str | None = None,
    start: float | None = None,
    end: float | None = None,
    output_file: Annotated[str | None, cyclopts.Parameter(name="--output")] = None,
    workers: int | None = None,
    overwrite: BooleanFlag = False,
    json: Json = False,
) -> None:
    """Predict the labels of files, or of all files in directories.

    Args:
        model: NAME (its champion), NAME/VERSION or an MLflow model URI.
        files: Files or directories.
        box: Use only this region of the input: left,top,right,bottom in pixels.
        start: Start of the interval to use: seconds for a video, or a zero-based frame index for a skeleton.
        end: End of the interval to use, exclusive.
        output_file: Stream the predictions into this .csv or .parquet file.
        workers: Number of Ray workers, with --output. Default: as many as fit in the cluster.
        overwrite: Replace the --output file if it exists.
        json: Print one JSON document.
    """
    crop_options: dict[str, Any] = {"box": parse_box(box), "start": start, "end": end}
    if output_file is not None:
        summary = api.predict_to(output_file, model, *files, **crop_options, workers=workers, overwrite=overwrite)
        formatters.print_result(summary, formatters.format_batch_summary, as_json=json)
    elif workers is not None:
        raise UserError(
            "--workers applies only to predictions that are written to a file. Add --output predictions.csv."
        )
    else:
        predictions = api.predict(model, *files, **crop_options, attention=json)
        formatters.print_result(predictions, formatters.format_predictions, as_json=json)


@app.command(sort_key=5.5)
def report(
    model: str, /, *, output_file: Annotated[str | None, cyclopts.Parameter(name="--output")] = None, json: Json = False
) -> None:
    """Write a sweep's report as one HTML file, and store it with its MLflow run.

    Args:
        model: NAME (its champion's sweep) or NAME/VERSION.
        output_file: The file to write. Default: in reports/ under RAN_DIST_HOME.
        json: Print one JSON document.
    """
    formatters.print_result(api.report(model, output_file), lambda paths: iter(paths.values()), as_json=json)


@app.command(sort_key=6)
def promote(name: str, version: int, /, *, json: Json = False) -> None:
    """Make a version the champion. Promote an older version to roll back.

    Args:
        name: Name of a registered model.
        version: Version number that becomes the champion.
        json: Print one JSON document.
    """
    api.promote(name, version)
    formatters.print_result(
        {"name": name, "version": version}, lambda _: iter([f"{name}/{version} is the champion."]), as_json=json
    )


@app.command(sort_key=6.5)
def export(
    model: str,
    file: str,
    /,
    *,
    overwrite: BooleanFlag = False,
    json: Json = False,
) -> None:
    """Export a model to ONNX, with its classes and preprocessing, and check it against torch.

    Args:
        model: NAME (its champion), NAME/VERSION or an MLflow model URI.
        file: The .onnx file to write.
        overwrite: Replace the file if it exists.
        json: Print one JSON document.
    """
    formatters.print_result(
        api.export(model, file, overwrite=overwrite), formatters.format_export_summary, as_json=json
    )


@app.command(sort_key=7)
def serve(*models: str, port: int = 8000, host: str = "127.0.0.1", flags: ServeFlags = None) -> None:
    """Serve predictions over HTTP until Ctrl-C, and load each newly promoted champion.

    Args:
        models: NAME, NAME/VERSION or MLflow model URIs. Default: every champion.
        port: Port to listen on.
        host: Address to listen on. A non-loopback address requires a token in RAN_DIST_TOKEN.
        flags: The settings, one flag each.
    """
    with api.serve(*models, port=port, host=host, **get_overrides(flags)), contextlib.suppress(KeyboardInterrupt):
        threading.Event().wait()


@app.command(sort_key=8)
def ui(*, port: int = 5000) -> None:
    """Run MLflow's UI on the tracking store that ran-dist uses, until Ctrl-C.

    Args:
        port: Port to listen on.
    """
    from ran_dist.tracking import ui

    with contextlib.suppress(KeyboardInterrupt):
        ui.serve_ui(port)


@app.command(sort_key=9)
def clean(*, dry_run: BooleanFlag = False, interrupted: BooleanFlag = False, json: Json = False) -> None:
    """Show the disk usage, and delete the caches and the checkpoints of finished sweeps.

    Args:
        dry_run: Only show what would be deleted.
        interrupted: Also delete the checkpoints of interrupted sweeps, which then cannot be resumed.
        json: Print one JSON document.
    """
    formatters.print_result(
        api.clean(dry_run=dry_run, interrupted=interrupted), formatters.format_clean_summary, as_json=json
    )
