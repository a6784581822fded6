"""The head of a skeleton model: joint features, then a sequence model."""

import itertools
from collections.abc import Callable, Mapping
from typing import Any

import torch
from torch import Tensor

from ran_dist.config import Trial
from ran_dist.models.network import Head, Output
from ran_dist.models.sequence import SequenceModel
from ran_dist.models.skeleton_features import JointFeatureExtractor

# The floor of a feature's standard deviation, relative to the typical one. It limits the gain of a constant feature.
MIN_RELATIVE_STD = 0.5


class SkeletonHead(Head):
    """Computes and standardises the joint features of skeletons, and runs a sequence model on them."""

    prefers_bfloat16 = True
    mean: Tensor
    gain: Tensor
    flips: Tensor

    def __init__(
        self, trial: Trial, layout: Mapping[str, Any], class_count: int, build_model: Callable[..., SequenceModel]
    ) -> None:
        super().__init__()
        self.pose = JointFeatureExtractor(trial, layout)
        self.model = build_model(trial, self.pose.part_count, self.pose.width, class_count)
        self.register_buffer("mean", torch.zeros(self.pose.part_count, self.pose.width))
        self.register_buffer("gain", torch.ones(self.pose.part_count, self.pose.width))
        swap_flags = (False, True) if trial.flip and self.pose.person_count > 1 else (False,)
        mirror_flags = (False, True) if trial.flip and self.pose.has_known_joints else (False,)
        self.register_buffer("flips", torch.tensor(list(itertools.product(swap_flags, mirror_flags))), persistent=False)

    def fit(self, inputs: Tensor, **extras: Tensor) -> None:
        """Standardise each feature of each joint, by its mean and variance in `inputs`."""
        features_BTKF, present_BTK = self.pose(inputs, extras.get("draws"))
        features = features_BTKF.flatten(0, 1)
        present = present_BTK.flatten(0, 1)
        weights = (present / present.sum(0).clamp(min=1))[..., None]
        self.mean = (features * weights).sum(0)
        variance = ((features - self.mean).square() * weights).sum(0)
        self.gain = (variance + MIN_RELATIVE_STD**2 * variance.mean() + 1e-6).rsqrt()

    def forward(self, frames: Tensor, draws: Tensor | None = None) -> Output:
        """Classify `frames`. At inference, a model that was trained with flips returns the mean over all flips."""
        if self.training or len(self.flips) == 1:
            return self._run_model(frames, draws)
        flipped_frames, permutation_BK = self.pose.flip_frames(
            frames.repeat_interleave(len(self.flips), 0), self.flips.repeat(frames.shape[0], 1)
        )
        output = self._run_model(flipped_frames, None)
        if output.attention is not None:
            unflipped_attention = output.attention.gather(2, permutation_BK[:, None].expand_as(output.attention))
            output = output._replace(attention=unflipped_attention)
        return output.map_tensors(lambda tensor: tensor.unflatten(0, (frames.shape[0], -1)).mean(1))

    def _run_model(self, frames: Tensor, draws: Tensor | None) -> Output:
        with torch.autocast(frames.device.type, enabled=False):
            features_BTKF, present_BTK = self.pose(frames, draws)
        features_BTKF = features_BTKF.sub_(self.mean).mul_(self.gain).mul_(present_BTK[..., None])
        output: Output = self.model(features_BTKF, present_BTK)
        return output

    def set_progress(self, progress: float) -> None:
        """Pass the training `progress` to the sequence model."""
        self.model.set_progress(progress)

    def describe(self, attention: Tensor, window: Any) -> dict[str, Any]:
        """Return `attention` per joint, and also per step if `window` gives each step's frame position in the file."""
        attention_TMJ = attention.unflatten(1, (self.pose.person_count, -1))
        description: dict[str, Any] = {"joints": attention_TMJ.sum(0).tolist()}
        if window is not None:
            steps = zip(window.round(2).tolist(), attention_TMJ.tolist(), strict=True)
            description["steps"] = [{"frame": frame, "joints": joints} for frame, joints in steps]
        return description
