"""The behaviour that the pipelines for skeletons and video share: they train on clips of cached sequences."""

import math
from abc import abstractmethod
from collections.abc import Mapping
from typing import Any

import numpy as np

from ran_dist.config import Settings, Trial
from ran_dist.datasets.manifest import Manifest
from ran_dist.media import Entry, timeline
from ran_dist.models.network import EncoderSpec
from ran_dist.pipelines.base import (
    CachedSamples,
    Pipeline,
)
from ran_dist.runtime.model_runner import ModelRunner
from ran_dist.runtime.sequence_runner import SequenceRunner
from ran_dist.tasks import Task
from ran_dist.training.clips import Clips
from ran_dist.training.samplers import BatchSource

CLIP_BATCH_SIZE = 32
# The batch size for more than LARGE_CLIP_COUNT training clips.
LARGE_CLIP_BATCH_SIZE = 128
LARGE_CLIP_COUNT = 10_000

_SAMPLING_INSTRUCTIONS = {
    "even": "Take so many steps, evenly spaced from the first frame to the last.",
    "segments": "Cut the frames into so many steps of equal length, and take one frame of each.",
    "dense": "Take so many steps of consecutive frames.",
}
_MULTI_CLIP_INSTRUCTION = (
    "With several clips, clip i of n takes its frames (i + 0.5) / n of the way through its room to choose. "
    "Average the logarithms of their probabilities, and normalise."
)


class SequencePipeline(Pipeline):
    """Caches whole sequences, and samples clips from them in every epoch."""

    explained_example_count = 4
    suspect_example_count = 8

    def get_data_defaults(self, train_count: int, settings: Settings, available_seconds: float) -> dict[str, Any]:
        """Return the batch size, and the repeats that give about `target_clip_count` clips."""
        min_pass_count, max_pass_count = self.pass_count_range
        pass_count = min(max(self.target_clip_count / train_count, min_pass_count), max_pass_count)
        epoch_count = max(settings.pinned.get("epochs", 0), Trial.epochs)
        return {
            "repeats": math.ceil(pass_count / epoch_count),
            "batch_size": LARGE_CLIP_BATCH_SIZE if train_count > LARGE_CLIP_COUNT else CLIP_BATCH_SIZE,
        }

    def reads_cache(self, *, frozen: bool) -> bool:
        """Return True, because a sequence is decoded only once."""
        return True

    def can_augment(self, *, frozen: bool) -> bool:
        """Return True, because clips are augmented after the cache."""
        return True

    def build_training_source(self, samples: CachedSamples, trial: Trial, task: Task) -> BatchSource:
        """Return the augmented clips that `task` trains on."""
        clips = build_clips(samples.entries, trial, samples.manifest, samples.classes)
        return task.build_training_clips(
            clips, samples.entries, samples.manifest, samples.classes
        ).build_training_source()

    def build_evaluation_source(self, samples: CachedSamples, trial: Trial) -> BatchSource:
        """Return one clip for each of `samples`."""
        return build_clips(samples.entries, trial, samples.manifest, samples.classes).build_evaluation_source()

    def get_frames_per_input(self, trial: Trial) -> int:
        """Return the number of steps of a clip."""
        return trial.frames

    def describe_preprocessing(self, spec: EncoderSpec, runner: ModelRunner, task: Task) -> dict[str, Any]:
        """Describe how a sequence is decoded, and how its clips are sampled."""
        assert isinstance(runner, SequenceRunner)
        trial = runner.trial
        clip_count = 1 if task.scans_sequences else runner.clip_count
        sampling_instructions = [_SAMPLING_INSTRUCTIONS[trial.sampling]]
        if clip_count > 1:
            sampling_instructions.append(_MULTI_CLIP_INSTRUCTION)
        sampling_parameters = {"steps": trial.frames, "sampling": trial.sampling, "clips": clip_count}
        return {
            "kind": spec.kind,
            **spec.preparation,
            **sampling_parameters,
            **self._describe_decoding(sampling_instructions),
        }

    @abstractmethod
    def _describe_decoding(self, sampling_instructions: list[str]) -> dict[str, Any]:
        """Return the ``method``, which includes `sampling_instructions`, and any further parameters that it names."""


def build_clips(entries: Mapping[str, Entry], trial: Trial, manifest: Manifest, classes: list[str]) -> Clips:
    """Return one labelled frame interval for each sample of `manifest`, over the sequences in `entries`."""
    sequences, frame_times = zip(*(entries[key] for key in manifest.get_input_keys()), strict=True)
    spans = manifest.get_column("span")
    intervals = [timeline.get_frame_interval(times, span) for times, span in zip(frame_times, spans, strict=True)]
    return Clips(
        manifest.get_column("id"), manifest.get_targets(classes), sequences, np.array(intervals, dtype=float), trial
    )
