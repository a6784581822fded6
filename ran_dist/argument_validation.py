"""Validation of names and paths, which runs before the slow imports of torch, Ray and MLflow."""

import re
from collections.abc import Iterable
from pathlib import Path

from ran_dist.errors import UserError


def require_name(name: str) -> None:
    """Raise `UserError` unless the model `name` is safe to use in a URL."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,99}", name):
        raise UserError(
            f"The name {name!r} is used in URLs. Use letters, digits, '.', '_' and '-', "
            "and start with a letter or a digit."
        )


def require_data(data: str | Path) -> None:
    """Raise `UserError` if the location `data` is empty or does not exist."""
    if not str(data) or not _exists(data):
        raise UserError(f"{str(data)!r} does not exist. Give a directory, a zip or tar archive, or a manifest.")


def require_files(inputs: Iterable[object]) -> None:
    """Raise `UserError` if a path among `inputs` does not exist. Inputs of other types are ignored."""
    for item in inputs:
        if isinstance(item, str | Path) and not _exists(item):
            raise UserError(f"{item} does not exist.")


def require_output(file: str | Path, *suffixes: str, overwrite: bool) -> None:
    """Raise `UserError` if `file` has none of `suffixes`, or if it exists and `overwrite` is false."""
    if not str(file).lower().endswith(suffixes):
        raise UserError(f"The output is {file}, but must end in {' or '.join(suffixes)}.")
    if not overwrite and _exists(file):
        raise UserError(f"{file} exists. Name another file, or add --overwrite.")


def _exists(location: str | Path) -> bool:
    from ran_dist import storage  # It imports pyarrow, which --help does not need.

    return storage.exists(storage.get_absolute_location(location))
