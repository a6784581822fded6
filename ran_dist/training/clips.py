"""Batch sources of clips, which are resampled from whole sequences in every epoch."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ran_dist.config import Trial
from ran_dist.media import timeline
from ran_dist.training.samplers import BatchSource

BACKGROUND_CANDIDATE_COUNT = 8
# The columns of a clip's random numbers: for the model's own augmentation, then two for each candidate interval.
# The columns for the frame offsets follow.
MODEL_RANDOM_COLUMNS = range(8)
INTERVAL_RANDOM_COLUMNS = range(8, 8 + 2 * BACKGROUND_CANDIDATE_COUNT)
HEAD_FIT_SAMPLE_COUNT = 512
# The maximum fraction that is cropped from each end of a trimmed action.
MAX_CROP_FRACTION = 0.2
# For a detector, the maximum shift of each end of an action, as a fraction of its length.
MAX_JITTER_FRACTION = 0.15
# For a detector, a clip is background if its IoU with every action is below this value.
MAX_BACKGROUND_IOU = 0.4


@dataclass(frozen=True)
class Clips:
    """Labelled frame intervals of sequences. Training row r is repeat ``r // len(ids)`` of clip ``r % len(ids)``."""

    ids: Sequence[str]
    labels: np.ndarray
    sequences: Sequence[np.ndarray]
    intervals: np.ndarray
    trial: Trial

    def build_evaluation_source(self) -> BatchSource:
        """Return a batch source with every clip once, without augmentation."""
        positions = timeline.sample_positions(self.intervals, self.trial.frames, self.trial.sampling)

        def load(batches: list[np.ndarray], epoch: int | None) -> Iterator[np.ndarray]:
            return (self._extract_clips(rows, positions[rows]) for rows in batches)

        return BatchSource(self.labels, load)

    def build_training_source(self) -> BatchSource:
        """Return a batch source with every clip `trial.repeats` times per epoch, each augmented independently."""
        return self._build_augmented_source(np.tile(self.labels, self.trial.repeats))

    def _build_augmented_source(self, labels: np.ndarray) -> BatchSource:
        def load(batches: list[np.ndarray], epoch: int | None) -> Iterator[np.ndarray]:
            return (
                self._extract_clips(rows % len(self.ids), self._sample_positions(rows, epoch or 0)) for rows in batches
            )

        return BatchSource(labels, load, self._get_extras, HEAD_FIT_SAMPLE_COUNT if self.trial.frozen else 0)

    def _get_extras(self, rows: np.ndarray, epoch: int) -> dict[str, np.ndarray]:
        return {"draws": self._draw_uniform(rows, epoch, MODEL_RANDOM_COLUMNS)} if self.trial.augment else {}

    def _sample_positions(self, rows: np.ndarray, epoch: int) -> np.ndarray:
        trial = self.trial
        offsets: np.ndarray | float = 0.5
        if trial.augment and trial.sampling != "even":
            offsets = self._draw_uniform(rows, epoch, INTERVAL_RANDOM_COLUMNS.stop + np.arange(trial.frames))
        return timeline.sample_positions(self._sample_intervals(rows, epoch), trial.frames, trial.sampling, offsets)

    def _sample_intervals(self, rows: np.ndarray, epoch: int) -> np.ndarray:
        intervals = self.intervals[rows % len(self.ids)]
        # The other sampling modes are augmented through their frame offsets.
        is_cropped = self.trial.augment and self.trial.sampling == "even"
        max_crop = MAX_CROP_FRACTION if is_cropped else 0.0
        crop_fractions = self._draw_uniform(rows, epoch, INTERVAL_RANDOM_COLUMNS[-2:]) * (max_crop, -max_crop)
        cropped_intervals: np.ndarray = intervals + crop_fractions * (np.diff(intervals) - 1)
        return cropped_intervals

    def _extract_clips(self, clip_indices: np.ndarray, positions: np.ndarray) -> np.ndarray:
        return timeline.resample_sequences([self.sequences[index] for index in clip_indices.tolist()], positions)

    def _draw_uniform(self, rows: np.ndarray, epoch: int, columns: range | np.ndarray) -> np.ndarray:
        """Return SplitMix64 values in [0, 1) that depend only on the seed, epoch, clip id, repeat and column."""
        repeat_indices, clip_indices = np.divmod(rows, len(self.ids))
        state = np.random.SeedSequence([self.trial.seed, epoch]).generate_state(1, np.uint64)
        for key in (self._id_hashes[clip_indices, None], repeat_indices[:, None], np.array(columns)):
            state = state + (key.astype(np.uint64) + 1) * np.uint64(0x9E3779B97F4A7C15)
            state = (state ^ (state >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
            state = (state ^ (state >> 27)) * np.uint64(0x94D049BB133111EB)
        return ((state >> 40) / 2**24).astype(np.float32)

    @cached_property
    def _id_hashes(self) -> np.ndarray:
        return np.array([zlib.crc32(clip_id.encode()) for clip_id in self.ids])


class _ActionTable(NamedTuple):
    intervals: np.ndarray
    """The actions of each sequence, padded with empty intervals: [sequences, actions, 2]."""
    sequence_indices: np.ndarray
    """The row of `intervals` for each clip."""


@dataclass(frozen=True)
class UntrimmedClips(Clips):
    """The training clips of a detector, with one background clip per action and a binary label per frame.

    A background clip is a fragment of the action, the action with too much context, or any other interval. A frame's
    label is whether it lies inside an action.
    """

    background_label: int
    max_interval_length: float
    """The length in frames of the longest interval that the detector classifies."""

    def build_training_source(self) -> BatchSource:
        """Return a batch source in which even repeats are actions and odd repeats are background clips."""
        background_labels = [self.background_label] * len(self.ids)
        return self._build_augmented_source(np.tile([*self.labels, *background_labels], self.trial.repeats))

    def _get_extras(self, rows: np.ndarray, epoch: int) -> dict[str, np.ndarray]:
        frame_centers = self._sample_positions(rows, epoch)[..., None] + 0.5
        actions = self._get_sequence_actions(rows)[:, None]
        is_in_action = ((actions[..., 0] <= frame_centers) & (frame_centers < actions[..., 1])).any(-1)
        return super()._get_extras(rows, epoch) | {"frame_labels": is_in_action.astype(np.float32)}

    def _sample_intervals(self, rows: np.ndarray, epoch: int) -> np.ndarray:
        repeat_indices, clip_indices = np.divmod(rows, len(self.ids))
        actions = self.intervals[clip_indices]
        action_lengths = np.diff(actions)
        sequence_lengths = np.array([len(self.sequences[index]) for index in clip_indices])[:, None]
        random_values = self._draw_uniform(rows, epoch, INTERVAL_RANDOM_COLUMNS)
        jitter = (2 * random_values[:, :2] - 1) * MAX_JITTER_FRACTION * action_lengths
        jittered_actions = (actions + jitter).clip(0, sequence_lengths)

        candidates = self._sample_background_candidates(actions, sequence_lengths, random_values)
        max_ious = timeline.compute_iou(candidates, self._get_sequence_actions(rows)).max(-1)
        # The first candidate within the IoU limit, or else the one with the lowest IoU.
        candidate_indices = max_ious.clip(min=MAX_BACKGROUND_IOU).argmin(1)
        backgrounds = candidates[np.arange(len(rows)), candidate_indices]
        return np.where(repeat_indices[:, None] % 2, backgrounds, jittered_actions)

    def _sample_background_candidates(
        self, actions: np.ndarray, sequence_lengths: np.ndarray, random_values: np.ndarray
    ) -> np.ndarray:
        """Return intervals of log-uniform length, [rows, candidates, 2]. In half the rows they are near the action."""
        action_lengths = np.diff(actions)
        center_values = random_values[:, :BACKGROUND_CANDIDATE_COUNT]
        length_values = random_values[:, BACKGROUND_CANDIDATE_COUNT:]
        is_near_action = (center_values[:, :1] * 1024 % 1) < 0.5
        nearby_centers = actions.mean(1, keepdims=True) + (2 * center_values - 1) * action_lengths
        centers = np.where(is_near_action, nearby_centers, center_values * sequence_lengths)
        max_length_ratios = np.maximum(self.max_interval_length / action_lengths, 3)
        half_lengths = (action_lengths / 5) * (5 * max_length_ratios) ** length_values / 2
        candidates = np.stack([centers - half_lengths, centers + half_lengths], -1)
        return candidates.clip(0, sequence_lengths[..., None])

    def _get_sequence_actions(self, rows: np.ndarray) -> np.ndarray:
        """Return all actions in the sequence of each row, padded with empty intervals: [rows, actions, 2]."""
        table = self._action_table
        actions: np.ndarray = table.intervals[table.sequence_indices[rows % len(self.ids)]]
        return actions

    @cached_property
    def _action_table(self) -> _ActionTable:
        sequence_ids = [id(sequence) for sequence in self.sequences]
        _, sequence_indices, action_counts = np.unique(sequence_ids, return_inverse=True, return_counts=True)
        intervals = np.zeros((len(action_counts), action_counts.max(), 2))
        for sequence_index, action_count in enumerate(action_counts):
            intervals[sequence_index, :action_count] = self.intervals[sequence_indices == sequence_index]
        return _ActionTable(intervals, sequence_indices)
