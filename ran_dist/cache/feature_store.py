"""The cached features of one encoder. It does not import torch, so that decoding tasks can write to it."""

import functools
import itertools
import uuid
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from filelock import FileLock

from ran_dist import environment, storage
from ran_dist.datasets.manifest import Manifest
from ran_dist.media import Entry

# Entries are grouped into record batches of up to this size. A larger entry is written alone, without a copy.
MAX_BATCH_BYTES = 16 * 2**20


@dataclass(frozen=True)
class FeatureStore:
    """An append-only directory of Arrow files, with entries keyed by the content of the samples."""

    directory: str

    def add_entries(self, entries: Iterable[tuple[str, Entry]]) -> None:
        """Write `entries`, pairs of input key and entry, to one new file. Only a few are in memory at a time."""
        batches = _group_into_batches(entries)
        first_batch = next(batches, None)
        if first_batch is None:
            return
        location = f"{self.directory}/{uuid.uuid4().hex}.arrow"
        with storage.open_output_stream(location) as sink, pa.ipc.new_file(sink, first_batch.schema) as writer:
            for batch in itertools.chain([first_batch], batches):
                writer.write(batch)

    def get_cached_mask(self, manifest: Manifest) -> np.ndarray:
        """Return a boolean mask of the samples of `manifest` whose features are stored."""
        stored_keys = set[str]().union(*self._read_keys_by_file().values())
        return np.array([key in stored_keys for key in manifest.get_input_keys()], dtype=bool)

    def load_entries(self, input_keys: Iterable[str]) -> dict[str, Entry]:
        """Return memory-mapped views of all entries of the files that contain any of `input_keys`."""
        requested_keys = set(input_keys)
        locations = [
            location
            for location, stored_keys in self._read_keys_by_file().items()
            if not stored_keys.isdisjoint(requested_keys)
        ]
        with ThreadPoolExecutor(storage.MAX_CONCURRENT_REQUESTS) as pool:
            local_paths = list(pool.map(_ensure_local_copy, locations))
        entries: dict[str, Entry] = {}
        for batch in itertools.chain.from_iterable(map(_read_batches, local_paths)):
            arrays = map(np.reshape, _split_list_array(batch["array"]), batch["shape"].to_pylist(), strict=False)
            windows = _split_list_array(batch["window"])
            entries |= zip(batch["key"].to_pylist(), zip(arrays, windows, strict=True), strict=True)
        return entries

    def _read_keys_by_file(self) -> dict[str, frozenset[str]]:
        locations = [
            f"{self.directory}/{name}" for name in storage.list_files(self.directory) if name.endswith(".arrow")
        ]
        with ThreadPoolExecutor(storage.MAX_CONCURRENT_REQUESTS) as pool:
            return dict(zip(locations, pool.map(_read_keys, locations), strict=True))


@functools.cache
def _read_keys(location: str) -> frozenset[str]:
    batches = _read_batches(location, column_indices=[0])
    return frozenset(key for batch in batches for key in batch["key"].to_pylist())


def _read_batches(location: str, column_indices: list[int] | None = None) -> Iterator[pa.RecordBatch]:
    with storage.open_random_access(location) as mapped_file:
        # In a memory-mapped local file, selecting columns would copy data that is otherwise never read.
        options = pa.ipc.IpcReadOptions(included_fields=column_indices if storage.is_remote(location) else None)
        reader = pa.ipc.open_file(mapped_file, options=options)
        yield from map(reader.get_batch, range(reader.num_record_batches))


def _ensure_local_copy(location: str) -> str:
    """Return the local path of `location`. A remote file is downloaded once for all processes of a machine."""
    local_path = environment.get_local_path(location)
    if storage.is_remote(location):
        with FileLock(f"{local_path}.lock"):
            if not local_path.exists():
                with storage.write_atomically(str(local_path)) as temporary_path:
                    storage.download(location, temporary_path)
    return str(local_path)


def _group_into_batches(entries: Iterable[tuple[str, Entry]]) -> Iterator[pa.RecordBatch]:
    pending_rows: list[tuple[str, np.ndarray, np.ndarray]] = []
    pending_bytes = 0
    for key, (array, window) in entries:
        if pending_rows and pending_bytes + array.nbytes > MAX_BATCH_BYTES:
            yield _build_batch(pending_rows)
            pending_rows = []
            pending_bytes = 0
        pending_rows.append((key, array, np.asarray(window, np.float64)))
        pending_bytes += array.nbytes
    if pending_rows:
        yield _build_batch(pending_rows)


def _build_batch(rows: Sequence[tuple[str, np.ndarray, np.ndarray]]) -> pa.RecordBatch:
    keys, arrays, windows = zip(*rows, strict=True)
    shapes = [array.shape for array in arrays]
    return pa.record_batch(
        {"key": keys, "shape": shapes, "array": _build_list_array(arrays), "window": _build_list_array(windows)}
    )


def _build_list_array(arrays: Sequence[np.ndarray]) -> pa.LargeListArray:
    offsets = np.cumsum([0, *(array.size for array in arrays)])
    values = np.concatenate(arrays, axis=None) if len(arrays) > 1 else arrays[0].ravel()
    return pa.LargeListArray.from_arrays(offsets, values)


def _split_list_array(column: pa.LargeListArray) -> list[np.ndarray]:
    return np.split(column.values.to_numpy(), column.offsets.to_numpy()[1:-1])
