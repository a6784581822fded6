"""Runs a network on clips of skeleton sequences and videos, and maps its attention back to their frames."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np

from ran_dist.media import Entry, timeline
from ran_dist.models.network import Output
from ran_dist.runtime.model_runner import BatchOutput, ModelRunner, Spans


class SequenceRunner(ModelRunner):
    """Samples the clips of sequences as `trial` specifies, and runs `network` on them."""

    @property
    def clip_count(self) -> int:
        """The number of clips that are averaged to classify a sequence."""
        return 1 if self.trial.sampling == "even" else self.trial.test_clips

    def classify_spans(self, entries: Sequence[Entry], spans: Spans) -> BatchOutput:
        """Classify one span of each of `entries`.

        A sequence's output is the mean over its clips, except for the attention, which has the steps of all clips.
        """
        arrays = [array for array, _ in entries]
        clip_count = self.clip_count
        intervals = np.array(
            [timeline.get_frame_interval(times, span) for (_, times), span in zip(entries, spans, strict=True)]
        )
        offsets = np.tile((np.arange(clip_count) + 0.5) / clip_count, len(arrays))[:, None]
        positions = timeline.sample_positions(
            intervals.repeat(clip_count, 0), self.trial.frames, self.trial.sampling, offsets
        )
        clip_output = self._run_clips([array for array in arrays for _ in range(clip_count)], positions)
        clip_output = clip_output.map_tensors(lambda tensor: tensor.unflatten(0, (-1, clip_count)))
        attention = None if clip_output.attention is None else clip_output.attention.flatten(1, 2) / clip_count
        mean_output = clip_output.map_tensors(lambda tensor: tensor.mean(1))._replace(attention=attention)
        return BatchOutput(mean_output, positions.reshape(len(arrays), clip_count, -1))

    def classify_intervals(self, frames: np.ndarray, intervals: np.ndarray) -> Output:
        """Return the output for one clip from each of the `intervals` of `frames`."""
        positions = timeline.sample_positions(intervals, self.trial.frames, self.trial.sampling)
        return self._run_clips([frames] * len(positions), positions)

    def format_attention(self, batch_output: BatchOutput, row: int, entry: Entry) -> dict[str, Any] | None:
        """Return the JSON values of the attention, with the weights of the clips' steps interpolated to frames."""
        if batch_output.output.attention is None or batch_output.positions is None:
            return None
        attention = batch_output.output.attention[row]
        positions = batch_output.positions[row]
        frames, times = entry
        frame_indices = np.arange(len(frames))
        fill_value = 0 if self.trial.sampling == "dense" else None
        step_weights = attention.sum(1).numpy().reshape(positions.shape)
        frame_weights_per_clip = [
            np.interp(frame_indices, clip_positions, clip_weights, left=fill_value, right=fill_value)
            for clip_positions, clip_weights in zip(positions, step_weights, strict=True)
        ]
        frame_weights = np.sum(frame_weights_per_clip, axis=0) + 1e-12
        step_times = np.interp(positions.ravel(), frame_indices, times[:-1])
        return self.format_frame_weights(times, frame_weights) | self.network.head.describe(attention, step_times)

    @abstractmethod
    def format_frame_weights(self, times: np.ndarray, weights: np.ndarray) -> dict[str, Any]:
        """Return the ``window`` of the model's input, and a normalized weight for each of its ``frames``."""

    @abstractmethod
    def format_times(self, times: np.ndarray) -> Any:
        """Return `times` as JSON values, in the unit of the modality."""

    def _run_clips(self, sequences: Sequence[np.ndarray], positions: np.ndarray) -> Output:
        return self._run_batches(
            len(positions), lambda rows: timeline.resample_sequences(sequences[rows], positions[rows])
        )


class SkeletonRunner(SequenceRunner):
    """Runs a network on skeleton sequences, whose times are frame indices."""

    def format_frame_weights(self, times: np.ndarray, weights: np.ndarray) -> dict[str, Any]:
        """List every frame of the window. Its empty frames have weight 0."""
        start = int(times[0])
        end = int(times[-2]) + 1
        window_weights = np.zeros(end - start)
        window_weights[times[:-1].astype(int) - start] = _normalize_weights(weights)
        return {"window": [start, end], "frames": window_weights.tolist()}

    def format_times(self, times: np.ndarray) -> Any:
        """Return `times` as frame indices."""
        return times.astype(int).tolist()


class VideoRunner(SequenceRunner):
    """Runs a network on videos, whose times are seconds."""

    def format_frame_weights(self, times: np.ndarray, weights: np.ndarray) -> dict[str, Any]:
        """List the sampled frames, with their ``times``."""
        return {
            "window": self.format_times(times[[0, -1]]),
            "times": self.format_times((times[:-1] + times[1:]) / 2),
            "frames": _normalize_weights(weights).tolist(),
        }

    def format_times(self, times: np.ndarray) -> Any:
        """Return `times` as seconds, rounded to milliseconds."""
        return times.round(3).tolist()


def _normalize_weights(weights: np.ndarray) -> np.ndarray:
    normalized_weights: np.ndarray = weights / max(weights.sum(), 1e-30)
    return normalized_weights
