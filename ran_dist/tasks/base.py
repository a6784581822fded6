"""The interface of a task."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import pyarrow as pa
from torch import Tensor

from ran_dist.config import Metric, Settings
from ran_dist.datasets.manifest import Manifest
from ran_dist.media import Entry
from ran_dist.models.network import Output
from ran_dist.runtime.model_runner import ModelRunner, SamplePrediction
from ran_dist.training.clips import Clips
from ran_dist.training.losses import Loss
from ran_dist.training.samplers import BatchSource
from ran_dist.training.trainer import ValidationFunction


@dataclass(frozen=True)
class LabelledPredictions:
    """Labelled samples, and one model's predictions for them."""

    samples: Manifest
    classes: Sequence[str]
    predictions: Mapping[str, SamplePrediction]
    temperature: float
    logits: Tensor
    """One row for each sample."""


class ValidationData(NamedTuple):
    """The validation samples of a trial, and the two ways to run its network on them."""

    samples: Manifest
    classes: Sequence[str]
    entries: Mapping[str, Entry]
    """The cached inputs by input key. It is empty if the trial reads files."""
    runner: ModelRunner
    build_source: Callable[[], BatchSource]


class Task(ABC):
    """What a model predicts, how it is trained and scored, and how its predictions are written."""

    default_metric: ClassVar[Metric]
    """The validation metric that selects the best model, unless ``--metric`` is given."""
    ablation_metric: ClassVar[Metric]
    """The metric that compares the cells of an ablation table."""
    metric_titles: ClassVar[Mapping[str, str]]
    """The columns of a report's summary table, by score name."""
    loss: ClassVar[Loss]
    trial_defaults: ClassVar[Mapping[str, Any]] = {}
    """Overrides of the defaults of the pipeline and the model."""
    clips_per_sample: ClassVar[int] = 1
    """The number of training clips for each sample and repeat."""
    training_overhead: ClassVar[float] = 1.25
    """The ratio of a sequence model's trial duration, with validation, to the duration of its training steps."""
    scans_sequences: ClassVar[bool] = False
    """Whether one prediction runs the network on many intervals of its input, in batches of its own."""
    is_calibrated: ClassVar[bool] = True
    """Whether the model's probabilities are calibrated by temperature scaling."""
    reports_missing_box: ClassVar[bool] = True
    """Whether a prediction has a ``note`` if the model was trained on boxes and gets none."""

    def get_output_names(self, classes: Sequence[str]) -> list[str]:
        """Return the name of each output of the network."""
        return list(classes)

    def get_output_count(self, classes: Sequence[str]) -> int:
        """Return the number of outputs of the network."""
        return len(self.get_output_names(classes))

    def describe_data(self, manifest: Manifest) -> str:
        """Return a phrase for `manifest`, such as ``3 classes of images``."""
        return f"{len(manifest.classes)} classes of {manifest.kind}"

    def validate_settings(self, settings: Settings) -> None:  # noqa: B027
        """Raise `UserError` if `settings` conflict with the task. By default, all are valid."""

    def select_initial_models(self, models: tuple[str, ...], initial_models: tuple[str, ...]) -> tuple[str, ...]:
        """Return the models that a sweep starts with, given a pipeline's `models` and `initial_models`."""
        return initial_models

    def select_searched_models(self, models: tuple[str, ...]) -> tuple[str, ...]:
        """Return those of a pipeline's `models` that a sweep tries unless ``--model`` is given."""
        return models

    def build_training_clips(
        self, clips: Clips, entries: Mapping[str, Entry], samples: Manifest, classes: Sequence[str]
    ) -> Clips:
        """Return the clips to train on, given the labelled `clips` of `samples`, whose sequences are in `entries`."""
        return clips

    @abstractmethod
    def build_validation(self, data: ValidationData) -> BatchSource | ValidationFunction:
        """Return what the trainer validates on after each epoch."""

    @abstractmethod
    def postprocess_output(self, runner: ModelRunner, entry: Entry, output: Output) -> SamplePrediction:
        """Return the prediction for `entry` that is scored, given the `output` for its samples."""

    @abstractmethod
    def compute_scores(self, result: LabelledPredictions) -> dict[str, float]:
        """Compute the metrics of `result` at its temperature."""

    @abstractmethod
    def compute_validation_scores(self, result: LabelledPredictions) -> dict[str, float]:
        """Compute the scores that a trial reports for its validation data."""

    @abstractmethod
    def predict_entries(
        self,
        runner: ModelRunner,
        entries: Sequence[Entry],
        classes: Sequence[str],
        temperature: float,
        *,
        attention: bool,
    ) -> list[dict[str, Any]]:
        """Return the JSON values of the prediction for each of `entries`. `attention` requests the attention."""

    @abstractmethod
    def build_output_schema(self, classes: Sequence[str]) -> pa.Schema:
        """Return the schema of the table that ``predict --output`` writes."""

    @abstractmethod
    def build_output_rows(self, prediction: dict[str, Any]) -> list[dict[str, Any]]:
        """Return the rows of that table for the JSON values of one `prediction`."""


def build_label_schema(float_columns: Sequence[str]) -> pa.Schema:
    """Return a schema with the columns ``file`` and ``label``, then `float_columns`, then ``error``."""
    string_fields = dict.fromkeys(("file", "label"), pa.string())
    return pa.schema(string_fields | dict.fromkeys(float_columns, pa.float64()) | {"error": pa.string()})
