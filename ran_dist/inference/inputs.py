"""Expands the inputs of ``predict`` to single files."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from ran_dist import argument_validation, storage
from ran_dist.datasets.source import open_source
from ran_dist.errors import UserError
from ran_dist.media import Modality

type Input = str | Path | bytes | np.ndarray


def expand_inputs(inputs: Iterable[Any], modality: Modality) -> Iterator[str | bytes]:
    """Yield the path or the bytes of each file in `inputs`, expanding directories and nested iterables."""
    for item in inputs:
        if isinstance(item, bytes):
            yield item
        elif isinstance(item, np.ndarray) and item.dtype.kind in "fiu":
            buffer = io.BytesIO()
            np.save(buffer, item)
            yield buffer.getvalue()
        elif not isinstance(item, Iterable | Path):
            raise UserError(f"Cannot predict on {item!r}. Give paths, files' bytes, or skeletons as numpy arrays.")
        elif not isinstance(item, str | Path):
            yield from expand_inputs(item, modality)
        elif storage.get_file_info(storage.get_absolute_location(item)).is_file:
            yield str(item)
        else:
            argument_validation.require_files([item])
            files = modality.find_inputs(open_source(item).files)
            yield from (f"{str(item).rstrip('/')}/{file}".removesuffix("/") for file in files)
