"""The code of Ray Data's decoding tasks. It does not import torch, so that the tasks start quickly."""

import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from ran_dist.cache.feature_store import FeatureStore
from ran_dist.datasets.manifest import compute_digest
from ran_dist.errors import UnreadableError, UserError
from ran_dist.media import MODALITIES, Entry


@dataclass(frozen=True)
class Augmentation:
    """The settings that, together with a sample's id, determine its random augmentation."""

    seed: int
    epoch: int
    flip: bool


@dataclass(frozen=True)
class Decoder:
    """Reads the files of manifest rows and preprocesses them into model inputs."""

    kind: str
    preprocessor: Any
    """A `Preprocessor`. If `augmentation` is set, it must be an `ImagePreprocessor`."""
    augmentation: Augmentation | None = None

    def decode_batch(self, rows: pa.Table, thread_count: int = 1) -> dict[str, Any]:
        """Return the stacked inputs of `rows`. Only for images, whose inputs all have the same shape."""
        with self.create_thread_pool(rows, thread_count) as pool:
            inputs, windows = zip(*pool.map(self.decode_sample, rows.to_pylist()), strict=True)
        return {
            "row": rows["row"].to_numpy(),
            "key": rows["key"].to_numpy(),
            "input": np.stack(inputs),
            "window": np.array(windows, np.float64),
        }

    def decode_to_store(self, rows: pa.Table, feature_store: FeatureStore, thread_count: int = 1) -> dict[str, Any]:
        """Write the inputs of `rows` directly to the feature store, bypassing Ray's object store.

        The returned ``problem`` column holds the error message of each unreadable file, and "" for the others.
        """
        samples = rows.to_pylist()
        errors_by_key: dict[str, str] = {}

        def try_decode(sample: dict[str, Any]) -> tuple[str, Entry] | None:
            try:
                return sample["key"], self.decode_sample(sample)
            except UnreadableError as error:
                errors_by_key[sample["key"]] = str(error)
                return None

        with self.create_thread_pool(rows, thread_count) as pool:
            feature_store.add_entries(filter(None, pool.map(try_decode, samples)))
        return {"row": rows["row"].to_numpy(), "problem": [errors_by_key.get(sample["key"], "") for sample in samples]}

    def create_thread_pool(self, rows: pa.Table, core_count: int) -> ThreadPoolExecutor:
        """Return a pool that keeps `core_count` CPUs busy with the files of `rows`."""
        return ThreadPoolExecutor(MODALITIES[self.kind].get_thread_count(rows["location"][0].as_py(), core_count))

    def decode_sample(self, sample: dict[str, Any]) -> Entry:
        """Return the input of the manifest row `sample`. Raise `UserError` if its file's digest has changed."""
        content = MODALITIES[self.kind].fetch_file(sample["location"])
        if (
            compute_digest(content) != sample["digest"]
        ):  # Its features would be cached under the key of the old content.
            raise UserError(f"{sample['location']} changed during the run. Run the command again.")
        augmentation = self.augmentation
        if augmentation is None:
            entry: Entry = self.preprocessor.prepare(content, sample["box"])
            return entry
        rng = np.random.default_rng([augmentation.seed, augmentation.epoch, zlib.crc32(sample["id"].encode())])
        return self.preprocessor.prepare_augmented(content, sample["box"], rng, flip=augmentation.flip), np.zeros(1)
