"""The cache that sweeps share: the initial weights of encoders, and the features of frozen encoders."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from torch import Tensor

from ran_dist import environment, storage
from ran_dist.cache.feature_store import FeatureStore
from ran_dist.datasets.manifest import compute_digest
from ran_dist.models import backbones, weights
from ran_dist.models.network import EncoderSpec

# Increment it whenever a change to decoding, preprocessing or an encoder changes the features.
FORMAT_VERSION = 3


@dataclass(frozen=True)
class EncoderStore:
    """Stores encoder specifications, weights and features under `root`, keyed by content digest."""

    root: str

    @classmethod
    def from_home_directory(cls) -> EncoderStore:
        """Return the store in the ``cache`` subdirectory of the home directory."""
        return cls(storage.get_absolute_location(f"{environment.get_home()}/cache"))

    def find_encoder(self, cache_key: Sequence[object]) -> EncoderSpec | None:
        """Return the specification that `add_encoder` stored under `cache_key`, if its weights still exist."""
        spec_location = self._get_spec_location(cache_key)
        if not storage.exists(spec_location):
            return None
        spec = EncoderSpec(**json.loads(storage.read(spec_location)))
        return spec if storage.exists(self._get_weights_location(spec)) else None

    def add_encoder(self, cache_key: Sequence[object], spec: EncoderSpec, tensors: dict[str, Tensor]) -> EncoderSpec:
        """Store `tensors` for all workers, so that only the driver needs the model hub. Return `spec` with a digest."""
        serialized_weights = weights.to_bytes(tensors)
        # An interrupted sweep is looked up by this digest, so it covers the unused weights too.
        spec = replace(spec, digest=compute_digest(serialized_weights))
        used_tensors = backbones.drop_unused_weights(spec, tensors)
        if len(used_tensors) < len(tensors):
            serialized_weights = weights.to_bytes(used_tensors)
        storage.write(self._get_weights_location(spec), serialized_weights)
        storage.write(self._get_spec_location(cache_key), json.dumps(asdict(spec)).encode())
        return spec

    def load_weights(self, spec: EncoderSpec) -> dict[str, Tensor]:
        """Load the initial weights that `add_encoder` stored for `spec`."""
        return weights.from_bytes(storage.read(self._get_weights_location(spec)))

    def get_feature_store(self, spec: EncoderSpec, *, bf16: bool) -> FeatureStore:
        """Return the store for the outputs of the encoder `spec`.

        Unless `spec.caches_features`, it holds the preprocessed inputs, which all encoders of one input size share.
        """
        weights_digest = spec.digest if spec.caches_features else ""
        options = spec.options if spec.caches_features else {}
        cache_key = [weights_digest, options, spec.preparation, bf16 and spec.caches_features]
        return FeatureStore(self._get_location("features", cache_key))

    def _get_spec_location(self, cache_key: Sequence[object]) -> str:
        return self._get_location("encoders", cache_key) + ".json"

    def _get_weights_location(self, spec: EncoderSpec) -> str:
        return f"{self.root}/v{FORMAT_VERSION}/weights/{spec.digest}.safetensors"

    def _get_location(self, subdirectory: str, cache_key: Sequence[object]) -> str:
        key_digest = compute_digest(json.dumps(cache_key, sort_keys=True).encode())
        return f"{self.root}/v{FORMAT_VERSION}/{subdirectory}/{key_digest}"
