"""Implements ``report``, which writes a sweep's HTML report to disk and to its MLflow run."""

from pathlib import Path

from ran_dist import environment, storage
from ran_dist.errors import UserError
from ran_dist.inference.predictor import Predictor
from ran_dist.progress import log_progress
from ran_dist.reports import page
from ran_dist.tracking import registry, runs
from ran_dist.tracking.run_reader import RunReader


def write_report(model: str, output: str | Path | None) -> dict[str, str]:
    """Write the report of `model` to `output`, with any ablation tables beside it. Return the paths by file type."""
    reference = registry.find_model(model)
    if not reference.run_id:
        raise UserError(f"{model} comes from no sweep in this MLflow store. Give NAME or NAME/VERSION.")
    if model == reference.name:
        latest = registry.find_model(f"{model}/latest")
        if latest.version != reference.version:
            log_progress(f"This is the champion's sweep. For the latest: ran-dist report {model}/{latest.version}")
    location = storage.get_absolute_location(
        output or f"{environment.get_home()}/reports/{reference.name}-{reference.version}.html"
    )
    stem = location[: -len(".html")]
    predictor = Predictor(reference.load_bundle(), reference.name, reference.version)
    paths = {}
    for extension, content in page.render_report(RunReader(reference.run_id), predictor).items():
        suffix = extension if extension == ".html" else f"-ablation{extension}"
        storage.write(stem + suffix, content)
        runs.log_artifact(reference.run_id, f"report{suffix}", content)
        paths[extension.removeprefix(".")] = stem + suffix
    return paths
