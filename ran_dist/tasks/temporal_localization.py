"""Temporal localization: the class, start and end of each action in an untrimmed sequence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import median
from typing import Any, ClassVar

import numpy as np
import pyarrow as pa
import torch
from torch import Tensor, distributed
from torch.nn import functional as F

from ran_dist.config import Settings, Trial
from ran_dist.datasets.manifest import Manifest
from ran_dist.errors import UserError
from ran_dist.media import Entry, timeline
from ran_dist.models import MODELS
from ran_dist.models.network import Output
from ran_dist.runtime.model_runner import ModelRunner, SamplePrediction, group_spans_by_input, stack_logits
from ran_dist.runtime.sequence_runner import SequenceRunner
from ran_dist.tasks.base import LabelledPredictions, Task, ValidationData, build_label_schema
from ran_dist.tasks.classification import compute_classification_scores, format_classification
from ran_dist.tasks.detection import ActionLengths, Detections, detect_segments
from ran_dist.training import detection_metrics
from ran_dist.training.clips import Clips, UntrimmedClips
from ran_dist.training.detection_metrics import Segment
from ran_dist.training.losses import CrossEntropyLoss
from ran_dist.training.samplers import get_worker_info
from ran_dist.training.trainer import ValidationFunction

BACKGROUND_CLASS = "(no action)"


class LocalizationLoss(CrossEntropyLoss):
    """The cross-entropy, plus a term that trains the frame gate to tell actions from background."""

    extra_target_names = ("frame_labels",)

    def compute_sum(
        self, output: Output, targets: Tensor, extra_targets: Mapping[str, Tensor], class_weights: Tensor, trial: Trial
    ) -> Tensor:
        """Return the loss of `output`, summed over the samples. Without a frame gate, it is the cross-entropy."""
        loss = super().compute_sum(output, targets, extra_targets, class_weights, trial)
        if output.saliency is None:
            return loss
        frame_loss = F.binary_cross_entropy_with_logits(output.saliency.float(), extra_targets["frame_labels"])
        return loss + frame_loss * len(targets)


@dataclass(frozen=True)
class TemporalLocalization(Task):
    """Classifies proposed intervals of a sequence, with an additional background class."""

    action_lengths: ActionLengths
    """They determine the lengths of the proposals, and are in the unit of the sequences' times."""

    default_metric = "map"
    ablation_metric = "map"
    metric_titles: ClassVar[Mapping[str, str]] = {"map": "mAP at IoU 0.5", "accuracy": "Accuracy on ground-truth spans"}
    loss = LocalizationLoss()
    # Frequency-based class weights would give the background almost no weight.
    trial_defaults: ClassVar[Mapping[str, Any]] = {"class_weights": False}
    clips_per_sample = 2
    training_overhead = 1.7
    scans_sequences = True
    is_calibrated = False
    reports_missing_box = False

    def get_output_names(self, classes: Sequence[str]) -> list[str]:
        """Return `classes`, followed by the background class."""
        return [*classes, BACKGROUND_CLASS]

    def describe_data(self, manifest: Manifest) -> str:
        """Return a phrase for `manifest`, such as ``3 classes to detect in video``."""
        return f"{len(manifest.classes)} classes to detect in {manifest.kind}"

    def validate_settings(self, settings: Settings) -> None:
        """Raise `UserError` for dense sampling."""
        if settings.pinned.get("sampling") == "dense":
            raise UserError("--sampling dense cannot tell a detector how long an action is. Leave it out.")

    def select_initial_models(self, models: tuple[str, ...], initial_models: tuple[str, ...]) -> tuple[str, ...]:
        """Return all the models that the sweep tries."""
        return self.select_searched_models(models)

    def select_searched_models(self, models: tuple[str, ...]) -> tuple[str, ...]:
        """Return the `models` with a frame gate. The others detect with sliding windows, which is far slower."""
        return tuple(name for name in models if MODELS[name].has_frame_gate)

    def build_training_clips(
        self, clips: Clips, entries: Mapping[str, Entry], samples: Manifest, classes: Sequence[str]
    ) -> Clips:
        """Return `clips` with one background clip per action, and with a label for each frame."""
        frame_periods = [timeline.get_frame_duration(entries[key][1]) for key in samples.group_rows_by_input()]
        max_interval_length = self.action_lengths.max_window_length / median(frame_periods)
        return UntrimmedClips(**vars(clips), background_label=len(classes), max_interval_length=max_interval_length)

    def build_validation(self, data: ValidationData) -> ValidationFunction:
        """Return a function that runs the detector on the whole validation sequences."""
        return partial(self._validate_detector, data)

    def postprocess_output(self, runner: ModelRunner, entry: Entry, output: Output) -> SamplePrediction:
        """Return the segments that are detected in `entry`, and the logits of `output` without the background."""
        assert isinstance(runner, SequenceRunner)
        detections = self._detect_segments(runner, entry)
        starts, ends = timeline.convert_to_spans(entry[1], detections.intervals).T
        columns = (detections.labels, starts, ends, detections.scores)
        segments = list(zip(*(column.tolist() for column in columns), strict=True))
        return SamplePrediction(output.logits[:, :-1].numpy(), segments)

    def compute_scores(self, result: LabelledPredictions) -> dict[str, float]:
        """Compute the mAP of the segments, and the other metrics from the classification of the true spans."""
        scores = compute_classification_scores(result)
        if all(prediction.segments is None for prediction in result.predictions.values()):  # The model is a classifier.
            return scores
        return scores | _score_detections(result)

    def compute_validation_scores(self, result: LabelledPredictions) -> dict[str, float]:
        """Compute the metrics of `result`. No temperature is fitted, because segment scores are not probabilities."""
        return self.compute_scores(result)

    def predict_entries(
        self,
        runner: ModelRunner,
        entries: Sequence[Entry],
        classes: Sequence[str],
        temperature: float,
        *,
        attention: bool,
    ) -> list[dict[str, Any]]:
        """Return the ``segments`` of each of `entries`, which always include the attention."""
        assert isinstance(runner, SequenceRunner)
        return [_format_detections(runner, classes, entry, self._detect_segments(runner, entry)) for entry in entries]

    def build_output_schema(self, classes: Sequence[str]) -> pa.Schema:
        """Return a schema with the start, end and score of a segment."""
        return build_label_schema(["start", "end", "score"])

    def build_output_rows(self, prediction: dict[str, Any]) -> list[dict[str, Any]]:
        """Return one row for each segment, or one row without a label if there is none."""
        return prediction["segments"] or [prediction]

    def _detect_segments(self, runner: SequenceRunner, entry: Entry) -> Detections:
        """Detect the actions in `entry`. The intervals of the result index the entry's frames."""
        frames, times = entry
        frame_period = timeline.get_frame_duration(times)
        lengths_in_frames = ActionLengths(*(length / frame_period for length in self.action_lengths))
        return detect_segments(
            partial(runner.classify_intervals, frames),
            len(frames),
            lengths_in_frames,
            sliding=runner.trial.proposals == "windows",
        )

    def _validate_detector(self, data: ValidationData) -> dict[str, float]:
        """Run the detector on this worker's shard of the sequences, and score the predictions of all workers."""
        rank, world_size = get_worker_info()
        shard_spans = dict(list(group_spans_by_input(data.samples).items())[rank::world_size])
        shard_predictions = data.runner.predict_samples(data.entries, shard_spans)
        shards = [shard_predictions] * world_size
        if world_size > 1:
            distributed.all_gather_object(shards, shard_predictions)
        predictions = {key: prediction for shard in shards for key, prediction in shard.items()}
        logits = stack_logits(data.samples, len(data.classes), predictions)
        result = LabelledPredictions(data.samples, data.classes, predictions, temperature=1.0, logits=logits)
        return self.compute_validation_scores(result)


def _score_detections(result: LabelledPredictions) -> dict[str, float]:
    manifest = result.samples
    labels = manifest.get_targets(result.classes)
    annotations = zip(manifest.get_input_keys(), labels.tolist(), manifest.get_column("span"), strict=True)
    # Duplicates count once.
    ground_truth = list(dict.fromkeys(Segment(key, label, *span) for key, label, span in annotations))
    detections = [
        Segment(key, *segment)
        for key in manifest.group_rows_by_input()
        for segment in result.predictions[key].segments or ()
    ]
    locations = dict(zip(manifest.get_input_keys(), manifest.get_column("location"), strict=True))
    ambiguous_detections = set()
    for segment in detections:
        ambiguous_spans = manifest.ambiguous_spans.get(locations[str(segment.sequence)], ())
        if any(start < segment.end and segment.start < end for start, end in ambiguous_spans):
            ambiguous_detections.add(segment)
    return detection_metrics.compute_scores(detections, ground_truth, ambiguous_detections)


def _format_detections(
    runner: SequenceRunner, classes: Sequence[str], entry: Entry, detections: Detections
) -> dict[str, Any]:
    """Return the JSON values of the `detections` in `entry`, with the ``segments`` in chronological order.

    The ``label`` and ``probabilities`` are those of the segment with the highest score.
    """
    frames, times = entry
    # Without a detection, the attention over the whole sequence is reported.
    intervals = detections.intervals if len(detections.scores) else np.array([(0, len(frames))])
    output = runner.classify_intervals(frames, intervals)
    prediction: dict[str, Any] = {"label": None, "probabilities": {}, "attention": None}
    spans = runner.format_times(timeline.convert_to_spans(times, detections.intervals))
    segments = [
        {"label": classes[label], "start": start, "end": end, "score": score}
        for label, (start, end), score in zip(
            detections.labels.tolist(), spans, detections.scores.tolist(), strict=True
        )
    ]
    if segments:
        prediction |= format_classification(classes, output.logits[0]) | {"label": segments[0]["label"]}
    if output.attention is not None:
        head = runner.network.head
        for segment, attention in zip(segments, output.attention, strict=False):
            segment["attention"] = head.describe(attention, None)
        segment_weights = output.attention.new_tensor(detections.scores if segments else [1.0])
        mean_attention = torch.tensordot(segment_weights / segment_weights.sum(), output.attention, 1)
        saliency = _get_frame_saliency(detections, len(frames))
        prediction["attention"] = runner.format_frame_weights(times, saliency) | head.describe(mean_attention, None)
    return prediction | {"segments": sorted(segments, key=lambda segment: (segment["start"], segment["end"]))}


def _get_frame_saliency(detections: Detections, frame_count: int) -> np.ndarray:
    """Return the frame gate's saliency or, with sliding windows, the summed scores of the segments at each frame."""
    if detections.saliency is not None:
        return detections.saliency
    score_sums = np.full(frame_count, 1e-9)
    for (start, end), score in zip(detections.intervals, detections.scores, strict=True):
        score_sums[start:end] += score
    return score_sums
