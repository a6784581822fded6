"""Stratified subsamples of a data set. They depend on the files' content, and not on the seed."""

from collections import defaultdict

import numpy as np

from ran_dist.datasets.manifest import Manifest, compute_digest


def subsample(manifest: Manifest, fraction: float) -> Manifest:
    """Return about `fraction` of each split, with at least one sample of each of its classes."""
    return manifest.filter_rows((compute_ranks(manifest) < fraction).tolist())


def compute_ranks(manifest: Manifest) -> np.ndarray:
    """Return a rank in [0, 1) for each row. The rows below any positive rank include every class of every split.

    All spans of a recording have the same rank. A detector would take a dropped span for background, and dropping a
    span saves no decoding.
    """
    return _rank_recordings(manifest) if any(manifest.get_column("span")) else _rank_rows(manifest)


def _rank_rows(manifest: Manifest) -> np.ndarray:
    strata = defaultdict(list)
    columns = map(manifest.get_column, ("digest", "split", "label"))
    for row, (file_digest, split, label) in enumerate(zip(*columns, strict=True)):
        strata[split, label].append((_get_shuffle_key(file_digest), row))
    ranks = np.zeros(len(manifest))
    for members in strata.values():
        ranks[[row for _, row in sorted(members)]] = np.arange(len(members)) / len(members)
    return ranks


def _rank_recordings(manifest: Manifest) -> np.ndarray:
    labels = manifest.get_column("label")
    rows_by_split = defaultdict[str, dict[str, list[int]]](lambda: defaultdict(list))
    for row, (split, input_key) in enumerate(zip(manifest.get_column("split"), manifest.get_input_keys(), strict=True)):
        rows_by_split[split][input_key].append(row)
    ranks = np.zeros(len(manifest))
    for rows_by_recording in rows_by_split.values():
        covered_classes: set[str] = set()
        optional_recordings = []
        for input_key in sorted(rows_by_recording, key=_get_shuffle_key):
            rows = rows_by_recording[input_key]
            classes = {labels[row] for row in rows}
            if classes <= covered_classes:
                optional_recordings.append(rows)
            covered_classes |= classes
        required_count = len(rows_by_recording) - len(optional_recordings)
        for index, rows in enumerate(optional_recordings, required_count):
            ranks[rows] = index / len(rows_by_recording)
    return ranks


def _get_shuffle_key(name: str) -> str:
    return compute_digest(f"sample {name}".encode())
