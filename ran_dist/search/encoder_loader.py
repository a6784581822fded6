"""Validates a sweep's backbones, downloads each one once, and stores it for the workers."""

from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import Any

from ran_dist import storage
from ran_dist.cache.encoder_store import EncoderStore
from ran_dist.config import Settings, get_architecture_name
from ran_dist.datasets.manifest import compute_digest
from ran_dist.errors import StorageError, UserError
from ran_dist.models.network import EncoderSpec
from ran_dist.pipelines import Pipeline, get_backbones
from ran_dist.progress import log_progress


@dataclass
class EncoderLoader:
    """Resolves backbone names to encoder specs whose initial weights are in the encoder store."""

    pipeline: Pipeline
    settings: Settings
    encoder_store: EncoderStore
    preprocessor_options: dict[str, Any] = field(default_factory=dict)
    """The options that the data set adds to each encoder's preprocessor."""
    loaded_specs: dict[str, EncoderSpec] = field(default_factory=dict)
    unavailable_networks: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    """The reason why each unavailable network was skipped."""

    def find_stored_spec(self, name: str) -> EncoderSpec | None:
        """Return the spec of the backbone `name` if it is already stored, without downloading it.

        A pipeline without backbones has one encoder, with an empty name, which only preprocesses.
        """
        if not name:
            return EncoderSpec(
                kind=self.pipeline.modality, name="", options={}, preparation=self.preprocessor_options, width=0, lr=0
            )
        spec = self.loaded_specs.get(name) or self.encoder_store.find_encoder(self._get_lookup_key(name))
        return spec and self._add_preprocessor_options(spec)

    def load_spec(self, name: str) -> EncoderSpec:
        """Return the spec of the backbone `name`, after storing its initial weights if they are missing."""
        spec = self.find_stored_spec(name) or self._store_encoder(name)
        self.loaded_specs[name] = spec
        return spec

    def _store_encoder(self, name: str) -> EncoderSpec:
        backbones = get_backbones(self.pipeline)
        weights_file = self.settings.weights
        spec = backbones.create_spec(name, pretrained=self.settings.pretrained)
        with (
            storage.use_local_copy(storage.get_absolute_location(weights_file))
            if weights_file
            else nullcontext() as path
        ):
            tensors = backbones.load_initial_weights(spec, str(path) if path else None)
        stored_spec = self.encoder_store.add_encoder(self._get_lookup_key(name), spec, tensors)
        return self._add_preprocessor_options(stored_spec)

    def _add_preprocessor_options(self, spec: EncoderSpec) -> EncoderSpec:
        return replace(spec, preparation=spec.preparation | self.preprocessor_options)

    def is_available(self, name: str) -> bool:
        """Try to load the automatically selected backbone `name`. If that fails, add a note and return False."""
        network = get_architecture_name(name)
        if network not in self.unavailable_networks:
            try:
                self.load_spec(name)
            except StorageError:
                raise
            except UserError as error:
                self.unavailable_networks.add(network)
                note = f"Skipped the backbone {network}. {error}"
                self.notes.append(note)
                log_progress(note)
        return network not in self.unavailable_networks

    def create_unavailable_error(self) -> UserError:
        """Return the error to raise if no backbone can be loaded."""
        return UserError(
            "No backbone's weights are on this machine, and none can be downloaded. Connect to the model hub once, "
            "or give --backbone with --weights FILE, or train from scratch with --no-pretrained --full."
        )

    def _get_lookup_key(self, name: str) -> list[object]:
        key = self.pipeline.get_encoder_key(name)
        weights_file = self.settings.weights
        if not weights_file:
            return [*key, self.settings.pretrained]
        location = storage.get_absolute_location(weights_file)
        if not storage.get_file_info(location).is_file:
            raise UserError(f"--weights is {weights_file}, which is not a file.")
        return [*key, compute_digest(storage.read(location))]
