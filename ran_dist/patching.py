"""Changes an attribute or the environment for the duration of a block."""

import contextlib
import os
from collections.abc import Iterator, Mapping


@contextlib.contextmanager
def replace_attribute(owner: object, name: str, value: object) -> Iterator[None]:
    """Set the attribute `name` of `owner` to `value` inside the block. The attribute must exist."""
    original = getattr(owner, name)
    was_inherited = name not in vars(owner)
    setattr(owner, name, value)
    try:
        yield
    finally:
        if was_inherited:
            delattr(owner, name)
        else:
            setattr(owner, name, original)


@contextlib.contextmanager
def override_environment(variables: Mapping[str, str]) -> Iterator[None]:
    """Set `variables` inside the block. Changes to other variables persist."""
    originals = {name: os.environ.get(name) for name in variables}
    os.environ.update(variables)
    try:
        yield
    finally:
        _restore_variables(originals)


@contextlib.contextmanager
def preserve_environment() -> Iterator[None]:
    """Undo every change to the environment variables after the block."""
    originals = dict(os.environ)
    try:
        yield
    finally:
        _restore_variables(dict.fromkeys(os.environ) | originals)


def _restore_variables(originals: Mapping[str, str | None]) -> None:
    for name, value in originals.items():
        if value is None:
            os.environ.pop(name, None)
        elif os.environ.get(name) != value:
            os.environ[name] = value
