"""Opens every file once to hash it, to skip it if it is unreadable, and to find its near-duplicates."""

import collections
import contextlib
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import numpy as np

from ran_dist import processes
from ran_dist.datasets import duplicate_detection
from ran_dist.datasets.manifest import Manifest, compute_digest, get_file_id
from ran_dist.datasets.perceptual_hashes import PerceptualHashes
from ran_dist.errors import UNREADABLE_FILE_ERRORS, UnreadableError
from ran_dist.media import MODALITIES, timeline, video_process
from ran_dist.progress import ProgressCounter


def inspect_files(manifest: Manifest) -> Manifest:
    """Return `manifest` with digests, lengths, originals and perceptual hashes, and without its unreadable files."""
    modality = MODALITIES[manifest.kind]
    rows = manifest.table.to_pylist()
    rows_by_input = collections.defaultdict(list)
    for row in rows:
        rows_by_input[row["location"], str(row["box"])].append(row)
    failure_reasons = {}
    hash_by_digest = {}

    def inspect_input(samples: list[dict[str, Any]]) -> None:
        try:
            data = modality.fetch_file(samples[0]["location"])
            timestamps, hash_values = modality.verify_file(manifest.preprocessor_arguments, data, samples[0]["box"])
            file_digest = compute_digest(data)
        except UNREADABLE_FILE_ERRORS as error:
            failure_reasons[get_file_id(samples[0])] = str(error)
            return
        hash_by_digest[file_digest] = hash_values
        for sample in samples:
            try:
                if sample["span"]:
                    assert timestamps is not None
                    timeline.get_frame_interval(timestamps, sample["span"])  # Validates the span.
                sample["length"] = None if timestamps is None else timestamps[-1]
                sample["digest"] = file_digest
            except UnreadableError as error:
                failure_reasons[sample["id"]] = str(error)

    thread_count = modality.get_thread_count(rows[0]["location"] if rows else "", processes.get_cpu_count())
    _run_in_threads("Checked", inspect_input, rows_by_input.values(), thread_count)
    unreadable = [{"file": file, "reason": reason} for file, reason in sorted(failure_reasons.items())]
    for column in ("digest", "length"):
        manifest = manifest.with_column(column, [row[column] for row in rows])
    manifest = manifest.filter_rows([bool(row["digest"]) for row in rows])
    manifest = replace(manifest, unreadable=manifest.unreadable + unreadable)
    return _mark_near_duplicates(manifest, hash_by_digest)


def compute_detailed_hashes(manifest: Manifest, digests: Collection[str]) -> dict[str, duplicate_detection.HashedFile]:
    """Decode the files of `manifest` that have these `digests` in full, and return their perceptual hashes."""
    modality = MODALITIES[manifest.kind]
    locations = dict(zip(manifest.get_column("digest"), manifest.get_column("location"), strict=True))
    hash_by_digest: dict[str, np.ndarray | None] = {}

    def compute_hash(file_digest: str) -> None:
        assert modality.compute_precise_hash
        with contextlib.suppress(*UNREADABLE_FILE_ERRORS):  # The file is reported when it is decoded for the model.
            hash_by_digest[file_digest] = modality.compute_precise_hash(modality.fetch_file(locations[file_digest]))

    _run_in_threads("Compared", compute_hash, digests, processes.get_cpu_count())
    return _describe_files(manifest, hash_by_digest)


def _mark_near_duplicates(manifest: Manifest, hash_by_digest: Mapping[str, np.ndarray | None]) -> Manifest:
    """Return `manifest` with its perceptual hashes and the column ``original``."""
    digests = manifest.get_column("digest")
    hashes = PerceptualHashes(primary=_describe_files(manifest, hash_by_digest))
    if MODALITIES[manifest.kind].compute_precise_hash:
        candidates = {
            file_digest
            for cluster in duplicate_detection.find_near_duplicates(hashes.primary)
            for file_digest in cluster
        }
        candidates |= set(digests) - hashes.primary.keys()
        hashes = replace(hashes, detailed=compute_detailed_hashes(manifest, candidates))
        originals = duplicate_detection.find_originals(hashes.detailed)
    else:
        originals = duplicate_detection.find_originals(hashes.primary)
    manifest = manifest.with_column("original", [originals.get(file_digest) for file_digest in digests])
    return replace(manifest, perceptual_hashes=hashes)


def _describe_files(
    manifest: Manifest, hash_by_digest: Mapping[str, np.ndarray | None]
) -> dict[str, duplicate_detection.HashedFile]:
    files = {}
    columns = [manifest.get_column(name) for name in ("digest", "length", "label")]
    for file_digest, length, label in zip(*columns, strict=True):
        hash_values = hash_by_digest.get(file_digest)
        if hash_values is not None:
            files[file_digest] = duplicate_detection.HashedFile(hash_values, length or 1, label)
    return files


def _run_in_threads(
    description: str, function: Callable[[Any], None], items: Collection[Any], thread_count: int
) -> None:
    pool = ThreadPoolExecutor(thread_count)
    counter = ProgressCounter(description, len(items), quiet=True)
    try:
        for _ in pool.map(function, items):
            counter.add(1)
    finally:
        pool.shutdown(cancel_futures=True)
        video_process.kill_idle_decoders()  # Each thread has its own decoder process.
