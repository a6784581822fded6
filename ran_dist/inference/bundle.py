"""A trained model on disk: ``model.json``, ``weights.safetensors``, ``seen.json`` and optional perceptual hashes."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from safetensors import SafetensorError
from torch import Tensor, nn

from ran_dist import pipelines, storage, tasks
from ran_dist.config import Precision, Trial
from ran_dist.errors import UserError
from ran_dist.models import weights
from ran_dist.models.network import EncoderSpec
from ran_dist.runtime.model_runner import ModelRunner
from ran_dist.training.hardware import Hardware

FORMAT_VERSION = 1
REQUIRED_FILES = ("model.json", "weights.safetensors", "seen.json")
PERCEPTUAL_HASHES_FILE = "perceptual_hashes.parquet"


@dataclass(frozen=True, kw_only=True)
class ModelMetadata:
    """The contents of ``model.json``: everything about a model except its weights."""

    classes: list[str]
    trial: Trial
    encoder: EncoderSpec
    precision: Precision
    trained_on_boxes: bool
    scores: dict[str, float]
    demo: bool
    """Whether the scores are from generated data."""
    layout: str
    protocol: str | None
    val_fraction: float
    test_fraction: float
    lengths: Sequence[float] | None = None
    """A detector's short, typical and long action length, which determine the lengths of its proposals."""
    holdout: Sequence[str] = ()
    """The conditions, such as ``lighting=dark``, that were held out of training."""
    temperature: float = 1.0
    """The divisor of the logits that calibrates the probabilities."""

    @property
    def task(self) -> tasks.Task:
        """The task that the model was trained for."""
        return tasks.restore_task(self.lengths)


@dataclass(frozen=True)
class Bundle:
    """A trained model in memory: its metadata, its weights and the digests of its data."""

    metadata: ModelMetadata
    weights: Mapping[str, Tensor]
    seen_digests: dict[str, list[str]]
    """Digests of the samples that the model was trained on (``train``) and selected on (``val``)."""
    perceptual_hashes: bytes | None = None
    """The serialized `PerceptualHashes` of those samples. Only ``evaluate`` reads them."""

    def build_runner(self, hardware: Hardware, encoder: nn.Module | None) -> ModelRunner:
        """Return a runner for the model on `hardware`. If `encoder` is None, its inputs are cached features."""
        metadata = self.metadata
        output_count = metadata.task.get_output_count(metadata.classes)
        network = pipelines.build_network(metadata.trial, metadata.encoder, output_count, encoder)
        network.load_state_dict({key: self.weights[key] for key in network.state_dict()})
        runner_class = pipelines.get_pipeline(metadata.encoder).runner_class
        return runner_class(hardware.move_module(network), metadata.trial, hardware, metadata.task)

    def build_encoder(self) -> nn.Module:
        """Build the encoder with the stored weights."""
        encoder_weights = {
            key.removeprefix("encoder."): value for key, value in self.weights.items() if key.startswith("encoder.")
        }
        return pipelines.build_encoder_with_weights(self.metadata.encoder, encoder_weights)

    def save(self, directory: str) -> None:
        """Write the model's files to `directory`, with ``model.json`` last."""
        storage.write(f"{directory}/weights.safetensors", weights.to_bytes(self.weights))
        storage.write(f"{directory}/seen.json", json.dumps(self.seen_digests).encode())
        if self.perceptual_hashes is not None:
            storage.write(f"{directory}/{PERCEPTUAL_HASHES_FILE}", self.perceptual_hashes)
        fields = {"format": FORMAT_VERSION} | asdict(self.metadata)
        storage.write(f"{directory}/model.json", json.dumps(fields, indent=2).encode())

    @classmethod
    def load(cls, directory: str) -> "Bundle":
        """Load the files that prediction needs from `directory`."""
        return cls.from_files({name: storage.read(f"{directory}/{name}") for name in REQUIRED_FILES})

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "Bundle":
        """Parse `files`, which maps names to contents. Raise `UserError` if they are corrupt or of another format."""
        try:
            fields = json.loads(files["model.json"])
            format_version = fields.pop("format")
            if format_version != FORMAT_VERSION:
                raise UserError(
                    f"The model has format {format_version}, and this ran-dist reads {FORMAT_VERSION}. "
                    "Upgrade ran-dist."
                )
            fields |= {"trial": Trial(**fields["trial"]), "encoder": EncoderSpec(**fields["encoder"])}
            metadata = ModelMetadata(**fields)
            tensors = weights.from_bytes(files["weights.safetensors"])
            return cls(metadata, tensors, json.loads(files["seen.json"]), files.get(PERCEPTUAL_HASHES_FILE))
        except (KeyError, TypeError, ValueError, SafetensorError) as error:
            raise UserError(f"The model's files are corrupt, or from a later ran-dist: {error!r}") from error
