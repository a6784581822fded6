"""Entry points of the scripts in ``jobs/``. They locate the data, or fall back to generated data with a notice."""

import time
from dataclasses import asdict
from pathlib import Path

import cyclopts

from ran_dist import api, argument_validation, config_loader, environment
from ran_dist.cli import formatters, runner
from ran_dist.cli.flags import Json, TuneFlags, get_overrides
from ran_dist.progress import log_progress


def tune(script: str, title: str, layout: str) -> None:
    """Run ``tune`` with the flags of `script` on the data set `title`, whose reader is named `layout`."""
    app = cyclopts.App(name=Path(script).name, help=f"Sweep models on {title}, and register the best one.")

    @app.default
    def main(*, data: str | None = None, name: str = layout, flags: TuneFlags = None, json: Json = False) -> None:
        """Run the sweep.

        Args:
            data: The data set's directory or archive. Default: in data/ of the checkout, else of RAN_DIST_HOME.
            name: Name of the MLflow experiment and of the registered model. Generated data uses a separate name.
            flags: The settings, one flag each.
            json: Print one JSON document.
        """
        start_time = time.time()
        overrides = get_overrides(flags)
        checkout_location = f"{Path(script).resolve().parents[1]}/data/{layout}"
        home_location = f"{environment.get_home()}/data/{layout}"
        if data is None:
            data = _find_data([checkout_location, home_location])
        if data is not None:
            log_progress(f"Reading {title} from {data}")
            result = api.tune(data, name, **({"dataset": layout} | overrides))
        else:
            log_progress(
                f"{title} was not found: there is no --data, "
                f"and neither {checkout_location} nor {home_location} exists.\n"
                f"This job runs a small sweep on GENERATED data in its layout instead, and registers {layout}-demo."
            )
            from ran_dist.workflows import demo

            run_sweep, base_settings = demo.SYNTHETIC_SWEEPS[layout]
            result = run_sweep(config_loader.build_tune_settings(overrides, base_settings), start_time)
        formatters.print_result(asdict(result), formatters.format_sweep_result, as_json=json)

    runner.run_app(app)


def _find_data(locations: list[str]) -> str | None:
    """Return the first of `locations` that exists, or else the first that is a symbolic link, or else None."""
    from ran_dist import storage

    existing_locations = [location for location in locations if storage.exists(location)]
    # A dangling link is reported as missing data, and does not start a sweep on generated data.
    symbolic_links = [location for location in locations if Path(location).is_symlink()]
    return next(iter(existing_locations + symbolic_links), None)


def tune_recipe(script: str) -> None:
    """Run ``tune`` with the flags of `script`, which select the recipe and the data."""
    app = cyclopts.App(name=Path(script).name, help="Run a recipe on any data, and register the best model.")

    @app.default
    def main(*, data: str | None = None, name: str | None = None, flags: TuneFlags = None, json: Json = False) -> None:
        """Run the recipe.

        Args:
            data: A directory, an archive or a manifest. Default: generated data that suits the recipe.
            name: Name of the MLflow experiment and of the registered model. Default: the recipe's.
            flags: The settings, one flag each.
            json: Print one JSON document.
        """
        start_time = time.time()
        overrides = get_overrides(flags)
        if not name:
            recipe = overrides.get("recipe", "default").lower()
            name = f"{recipe}-demo" if data is None else recipe
        if data is not None:
            result = api.tune(data, name, **overrides)
        else:
            settings = config_loader.build_tune_settings(overrides)
            log_progress(
                f"There is no --data. This job runs the recipe on GENERATED data instead, and registers {name}."
            )
            argument_validation.require_name(name)
            from ran_dist.workflows import demo

            result = demo.tune_recipe(name, settings, start_time, keep_backbone="backbone" in overrides)
        formatters.print_result(asdict(result), formatters.format_sweep_result, as_json=json)

    runner.run_app(app)
