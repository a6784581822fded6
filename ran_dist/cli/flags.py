"""The flags of ``tune``, ``train`` and ``serve``, generated from the fields of the settings classes."""

from collections.abc import Mapping
from dataclasses import Field, make_dataclass
from typing import Annotated, Any, NamedTuple

from cyclopts import Parameter

from ran_dist import config, config_loader
from ran_dist.recipes import RECIPES

Json = Annotated[bool, Parameter(name="--json", negative="", help="Print one JSON document.", show_default=False)]


class _Flag(NamedTuple):
    name: str
    value_type: Any
    help_text: str
    group: str


_SETTINGS_SOURCE_FLAGS = (
    _Flag("recipe", str, f"Named settings to start from: {', '.join(RECIPES)}.", "Settings"),
    _Flag("config", str, "YAML file of settings. Flags override it.", "Settings"),
)


def _create_flag(name: str, setting: Field[Any]) -> _Flag:
    default_text = "" if setting.default in (None, ()) else f" Default: {str(setting.default).lower()}."
    group = "Settings of a trial (fixed, if given)" if name in config.get_user_fields(config.Trial) else "Settings"
    value_type = list[str] if setting.type == tuple[str, ...] else setting.type
    return _Flag(name, value_type, setting.metadata["help"] + default_text, group)


def _create_flags_type(settings: Mapping[str, Field[Any]], *leading_flags: _Flag) -> Any:
    """Return a dataclass type whose fields all default to None, so that only explicit flags override a recipe."""
    flags = [*leading_flags, *(_create_flag(name, setting) for name, setting in settings.items())]
    fields = []
    for name, value_type, help_text, group in flags:
        parameter = Parameter(help=help_text, group=group, negative_iterable="")
        fields.append((name, Annotated[value_type | None, parameter], None))
    flags_class = make_dataclass("Flags", fields, kw_only=True)
    flags_class.__module__ = __name__  # Cyclopts does not inspect classes that seem to be from the standard library.
    return Annotated[flags_class | None, Parameter(name="*")]


TuneFlags: Any = _create_flags_type(config_loader.TUNE_FIELDS, *_SETTINGS_SOURCE_FLAGS)
TrainFlags: Any = _create_flags_type(config_loader.TRAIN_FIELDS, *_SETTINGS_SOURCE_FLAGS)
ServeFlags: Any = _create_flags_type(config_loader.SERVE_FIELDS)


def get_overrides(flags: object) -> dict[str, Any]:
    """Return the values of `flags` that the user set, by name."""
    return {name: value for name, value in vars(flags).items() if value is not None} if flags else {}
