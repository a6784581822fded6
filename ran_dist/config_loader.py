"""Builds `Settings` from a recipe, a ``--config`` file, and flags or keyword arguments.

Third-party libraries are imported lazily, because ``--help`` does not need them.
"""

import difflib
from collections.abc import Mapping
from dataclasses import Field, replace
from pathlib import Path
from typing import Any, get_args

from ran_dist import config
from ran_dist.config import Serving, Settings, Trial
from ran_dist.errors import UserError
from ran_dist.recipes import RECIPES

TUNE_FIELDS: dict[str, Field[Any]] = config.get_user_fields(Settings) | config.get_user_fields(Trial)
SEARCH_FIELD_NAMES = ("trials", "seeds", "full", "finalists", "finalist_epochs")
TRAIN_FIELDS = {name: setting for name, setting in TUNE_FIELDS.items() if name not in SEARCH_FIELD_NAMES}
SERVE_FIELDS = config.get_user_fields(Serving)
DEFAULT_BUDGET = "10m"


def build_tune_settings(overrides: Mapping[str, Any], base: Settings | None = None) -> Settings:
    """Return the settings of ``tune``: `overrides` on top of `base`. An unbounded sweep gets `DEFAULT_BUDGET`."""
    settings = _merge_settings(overrides, TUNE_FIELDS, base)
    if not (settings.budget or settings.trials or settings.grid):
        return replace(settings, budget=DEFAULT_BUDGET)
    return settings


def build_train_settings(overrides: Mapping[str, Any]) -> Settings:
    """Return the settings of ``train`` with `overrides`. It is a sweep of one trial that uses Ray Train."""
    settings = _merge_settings(overrides, TRAIN_FIELDS, None)
    if max(len(settings.model), len(settings.backbone), len(settings.grid)) > 1:
        raise UserError("train accepts one model and one backbone. Use tune to compare several.")
    return replace(settings, full=True, trials=1)


def build_serve_settings(overrides: Mapping[str, Any]) -> Serving:
    """Return the settings of ``serve`` with `overrides`. Values of None are ignored."""
    values = {_normalize_key(name): value for name, value in overrides.items() if value is not None}
    return Serving(**{name: _convert_value(name, value, SERVE_FIELDS) for name, value in values.items()})


def _normalize_key(name: object) -> str:
    return str(name).lower().lstrip("-").replace("-", "_")


def _merge_settings(
    overrides: Mapping[str, Any], allowed_fields: Mapping[str, Field[Any]], base: Settings | None
) -> Settings:
    """Apply `overrides` on top of the config file, and both on top of the recipe or, if there is none, `base`."""
    values = {name: value for name, value in overrides.items() if value is not None}
    if config_file := values.pop("config", None):
        values = _read_config(str(config_file)) | values
    recipe = values.pop("recipe", None)
    if recipe is not None:
        if str(recipe).lower() not in RECIPES:
            raise UserError(f"Unknown --recipe {recipe!r}. Choose from: {', '.join(RECIPES)}.")
        base = RECIPES[recipe.lower()]()
    base = base or Settings()
    values = {name: _convert_value(name, value, allowed_fields) for name, value in values.items()}
    pinned = {name: values.pop(name) for name in config.get_user_fields(Trial) if name in values}
    models = values.get("model")
    if models and (base.grid or "seeds" in values):
        variants = base.grid or ({},)
        values["grid"] = tuple({**variant, "model": model} for variant in variants for model in models)
    return replace(base, **values, pinned={**base.pinned, **pinned})


def _convert_value(name: str, value: Any, allowed_fields: Mapping[str, Field[Any]]) -> Any:
    """Convert `value` to the type of the setting `name`. Raise `UserError` if either is invalid."""
    if name not in allowed_fields:
        close_matches = difflib.get_close_matches(name, allowed_fields, n=1)
        hint = f"Did you mean {close_matches[0]}?" if close_matches else "--help lists the settings."
        raise UserError(f"Unknown setting {name!r}. {hint}")
    field_type: Any = allowed_fields[name].type
    if isinstance(value, Path):
        value = str(value)
    elif isinstance(value, str) and field_type == tuple[str, ...]:
        value = [value]
    # For a Literal, which may be a member of a union, "35" means 35 and "FP32" means "fp32".
    for type_argument in get_args(field_type):
        for choice in get_args(type_argument) or [type_argument]:
            if str(choice) == str(value).lower():
                return choice
    import pydantic

    try:
        return pydantic.TypeAdapter(field_type, config={"coerce_numbers_to_str": True}).validate_python(value)
    except pydantic.ValidationError as error:
        raise UserError(f"{config.format_flag(name)} is {value!r}. {error.errors()[0]['msg']}.") from None


def _read_config(file: str) -> dict[str, Any]:
    import yaml

    from ran_dist import storage

    # Every value is read as a string, which avoids YAML's implicit typing (1e-3 as a string, 010 as 8).
    try:
        root_node = yaml.compose(storage.read(storage.get_absolute_location(file)), yaml.BaseLoader)
    except (OSError, yaml.YAMLError) as error:
        raise UserError(f"Cannot read --config {file}: {' '.join(str(error).split())}") from error
    if root_node is None:
        return {}
    if not isinstance(root_node, yaml.MappingNode):
        raise UserError(f"--config {file} must be a mapping with one setting per line, such as 'budget: 10m'.")
    values: dict[str, Any] = {}
    for key_node, value_node in root_node.value:
        name = _normalize_key(key_node.value)
        if name in values:
            line_number = key_node.start_mark.line + 1
            raise UserError(f"--config {file} sets {name} twice, the second time on line {line_number}.")
        values[name] = yaml.constructor.BaseConstructor().construct_document(value_node)
    return {name: value for name, value in values.items() if value not in ("", "~", "null")}
