"""Readers that convert a directory, an archive or a table into a manifest."""

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from ran_dist import storage
from ran_dist.datasets import (
    afew,
    class_directories,
    distracted_v1,
    distracted_v2,
    fer2013,
    frame_directories,
    hmdb51,
    jhmdb,
    labels,
    leaks,
    manifest_file,
    mtfl,
    ntu,
    oulu_casia,
    pku_mmd,
    ppmi,
    pyskl,
    sbu,
    stanford40,
    thumos14,
    ucf101,
    utkinect,
)
from ran_dist.datasets.inspection import inspect_files
from ran_dist.datasets.manifest import Manifest
from ran_dist.datasets.source import Source, open_source
from ran_dist.errors import PATH_ERRORS, UserError, format_list
from ran_dist.media import MODALITIES
from ran_dist.progress import log_progress


class Reader(Protocol):
    """A module that reads one layout."""

    @property
    def PROTOCOLS(self) -> tuple[str, ...]:  # noqa: N802 - A constant of the reader's module.
        """The official protocols of the layout. The first is the default."""

    def recognises(self, source: Source) -> bool:
        """Return whether the files of `source` have this layout."""

    def read(self, source: Source, protocol: str | None) -> Manifest:
        """Return the samples of `source`, labelled and split according to `protocol`."""


# In order of priority: the first reader that recognises the files is used.
READERS: dict[str, Reader] = {
    "fer2013": fer2013,
    "manifest": manifest_file,
    "stanford40": stanford40,
    "ppmi": ppmi,
    "mtfl": mtfl,
    "distracted-driver-v2": distracted_v2,
    "distracted-driver-v1": distracted_v1,
    "sbu": sbu,
    "utkinect": utkinect,
    "pku-mmd": pku_mmd,
    "ntu": ntu,
    "pyskl": pyskl,
    "ucf101": ucf101,
    "jhmdb": jhmdb,
    "hmdb51": hmdb51,
    "oulu-casia": oulu_casia,
    "afew": afew,
    "thumos14": thumos14,
    "frames": frame_directories,
    "folders": class_directories,
}


def read(
    data: str | Path,
    dataset: str | None = None,
    protocol: str | None = None,
    *,
    joints: str | None = None,
    coordinates: str | None = None,
    fps: float | None = None,
    defaults: Mapping[str, str | None] | None = None,
    model: tuple[str, dict[str, Any]] | None = None,
) -> Manifest:
    """Return the manifest of `data`, with its files hashed and the unreadable ones skipped.

    `defaults` maps a layout to the protocol that replaces its default. `model` holds the kind and the preprocessor
    arguments of a model that the files must match. Without `fps`, video gets its frame rate when it is partitioned.
    """
    if dataset is not None and dataset.lower() not in READERS:
        raise UserError(f"Unknown --dataset {dataset!r}. Choose from: {', '.join(READERS)}.")
    source = open_source(data)
    layout = _select_layout(source, dataset, model_kind=model[0] if model else None)
    protocol = _select_protocol(layout, protocol, defaults or {})

    manifest = replace(READERS[layout].read(source, protocol), layout=layout, protocol=protocol)
    infer_schema = None if manifest.preprocessor_arguments else MODALITIES[manifest.kind].infer_schema
    if (joints or coordinates) and not infer_schema:
        raise UserError("--joints and --coordinates are for skeletons in class folders or a manifest. Leave them out.")
    if fps and manifest.kind != "video":
        raise UserError(f"--fps is for video, and {data} holds {manifest.kind}. Leave it out.")
    if model:
        model_kind, preprocessor_arguments = model
        if model_kind != manifest.kind:
            raise UserError(f"The model takes {model_kind}, but {data} holds {manifest.kind}.")
        manifest = replace(manifest, preprocessor_arguments=preprocessor_arguments)
    elif infer_schema:
        manifest = replace(manifest, preprocessor_arguments=infer_schema(_read_files(manifest), joints, coordinates))
    manifest = _validate_files(manifest, data)
    if fps:
        manifest = replace(manifest, preprocessor_arguments={"rate": fps})
    return manifest


def _select_layout(source: Source, dataset: str | None, model_kind: str | None) -> str:
    layout = dataset.lower() if dataset else next(name for name, reader in READERS.items() if reader.recognises(source))
    if layout == "frames" and not dataset and model_kind == "images":
        return "folders"
    if layout == "ntu" and pyskl.recognises(source):  # pyskl repackages the same data set.
        return "pyskl"
    return layout


def _select_protocol(layout: str, requested: str | None, defaults: Mapping[str, str | None]) -> str | None:
    protocols = READERS[layout].PROTOCOLS
    first_protocol = protocols[0] if protocols else None
    protocol = requested.lower() if requested else defaults.get(layout, first_protocol)
    if protocol and protocol not in protocols:
        hint = f"Choose from: {', '.join(protocols)}." if protocols else "It has none: leave the flag out."
        raise UserError(f"The layout {layout} has no --protocol {protocol!r}. {hint}")
    return protocol


def _read_files(manifest: Manifest) -> Iterator[bytes]:
    for location in dict.fromkeys(manifest.get_column("location")):
        with contextlib.suppress(*PATH_ERRORS):  # The inspection reports the file as unreadable.
            yield storage.read(location)


def _validate_files(manifest: Manifest, data: str | Path) -> Manifest:
    """Inspect the files of `manifest`, require a readable one in every class, and note conflicting labels."""
    readable = inspect_files(manifest)
    if not len(readable):
        reasons = format_list((f"{entry['file']} ({entry['reason']})" for entry in readable.unreadable), max_count=3)
        raise UserError(f"No file in {data} can be read: {reasons or 'none has a label'}.")
    labels.require_no_lost_class(manifest, readable)
    if conflicts := leaks.find_label_conflicts(readable):
        examples = format_list(map(" = ".join, conflicts), max_count=3)
        return readable.with_note(f"Identical files have different labels: {examples}.")
    return readable


def describe_format(manifest: Manifest) -> str | None:
    """Describe the format of the files of `manifest`, or return `None` if it does not depend on the data."""
    return (
        str(MODALITIES[manifest.kind].preprocessor_class(**manifest.preprocessor_arguments))
        if manifest.preprocessor_arguments
        else None
    )


def log_unreadable_files(unreadable: list[dict[str, str]], max_count: int = 20) -> None:
    """Log the first `max_count` entries of `unreadable`, and the number of remaining ones."""
    for entry in unreadable[:max_count]:
        log_progress(f"Left out {entry['file']}: {entry['reason']}")
    if len(unreadable) > max_count:
        log_progress(f"Left out {len(unreadable) - max_count} more. --json lists them all.")
