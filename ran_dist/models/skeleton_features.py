"""The geometry of skeletons: normalisation of position, scale and view, augmentation, and each joint's features.

It runs on whole batches, on the model's device.
Dimensions: B batch, T steps, M people, J joints, K = M * J, D axes, F features of a joint.
"""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from ran_dist.config import Trial

# Augmentation: the maximum rotation about the vertical axis and about the others, and the maximum scaling of an axis.
MAX_YAW = math.radians(35)
MAX_TILT = math.radians(10)
MAX_SCALE_CHANGE = 0.15
# Displacements between frames are far shorter than limbs. This scales them to a similar size, for any step count.
MOTION_GAIN = 0.25
EPSILON = 1e-6


class JointFeatures(NamedTuple):
    """Each joint's features, and the mask of the joints that are not missing."""

    features_BTKF: Tensor
    present_BTK: Tensor


class FlippedFrames(NamedTuple):
    """Flipped skeletons, and for each joint the index of the joint that it was exchanged with."""

    frames: Tensor
    permutation_BK: Tensor


class JointFeatureExtractor(nn.Module):
    """Computes joint features from frames [B, T, M, J, coordinates], in which missing values are NaN."""

    parents: Tensor
    twins: Tensor
    sides: Tensor
    trunk: Tensor

    def __init__(self, trial: Trial, layout: Mapping[str, Any]) -> None:
        super().__init__()
        names = list(layout["names"]) if layout.get("parents") else []
        self.trial = trial
        self.has_known_joints = bool(names)
        self.person_count = layout["people"]
        self.axis_count = len(layout["coordinates"].rstrip("c"))
        self.has_confidence = layout["coordinates"].endswith("c")
        self.vertical_axis = layout.get("up", 1)
        self.horizontal_axes = [axis for axis in range(self.axis_count) if axis != self.vertical_axis]
        self.uses_bones = trial.bones and self.has_known_joints
        self.part_count = layout["people"] * layout["joints"]
        vectors_per_joint = 2 + int(self.uses_bones) + int(trial.motion)
        self.width = self.axis_count * vectors_per_joint + int(self.has_confidence)

        mirrored_names = [name.replace("left", "?").replace("right", "left").replace("?", "right") for name in names]
        mirrored_indices = [names.index(name) for name in mirrored_names]
        trunk_mask = [name.endswith(("shoulder", "hip")) for name in names] or [True] * layout["joints"]
        side_signs = [
            in_trunk * (1 if "left" in name else -1) for name, in_trunk in zip(names, trunk_mask, strict=False)
        ]
        self.register_buffer("parents", torch.tensor(layout.get("parents", ()), dtype=torch.long), persistent=False)
        self.register_buffer("twins", torch.tensor(mirrored_indices, dtype=torch.long), persistent=False)
        self.register_buffer("sides", torch.tensor(side_signs, dtype=torch.float), persistent=False)
        # The other joints get a small weight, so that a body has a centre even if its trunk is occluded.
        self.register_buffer("trunk", torch.tensor(trunk_mask) + 1e-3, persistent=False)

    @torch.no_grad()
    def forward(self, frames: Tensor, draws: Tensor | None = None) -> JointFeatures:
        """Return the features of `frames`, augmented by `draws` if given, which are uniform in [0, 1)."""
        if draws is not None and self.trial.flip:
            frames = self.flip_frames(frames, draws[:, -2:] < 0.5).frames
        present_BTMJ1 = (~frames[..., :1].isnan()).float()
        frames = frames.nan_to_num()
        points = frames[..., : self.axis_count]
        centres_BTM1D = _compute_weighted_mean(points, present_BTMJ1 * self.trunk[:, None], 3)
        present_BTM11 = present_BTMJ1.amax(3, keepdim=True)
        centred_BTMJD = (points - centres_BTM1D) * present_BTMJ1
        positions_BTM1D = (centres_BTM1D - _compute_weighted_mean(centres_BTM1D, present_BTM11, (1, 2))) * present_BTM11

        rotation_BDD = self._compute_view_rotation(centred_BTMJD, present_BTMJ1)
        transform_BDD = rotation_BDD / self._compute_body_size(centred_BTMJD, positions_BTM1D, present_BTMJ1)
        if draws is not None:
            transform_BDD = transform_BDD @ self._compute_augmentation(2 * draws - 1)
        centred_BTMJD = _transform_points(centred_BTMJD, transform_BDD)
        positions_BTM1D = _transform_points(positions_BTM1D, transform_BDD)
        points = (centred_BTMJD + positions_BTM1D) * present_BTMJ1
        features = self._compute_features(centred_BTMJD, points, present_BTMJ1)
        if self.has_confidence:
            features.append(frames[..., -1:].clamp(max=1))
        return JointFeatures(torch.cat(features, -1).flatten(2, 3), present_BTMJ1.flatten(2).bool())

    def _compute_features(self, centred: Tensor, points: Tensor, present: Tensor) -> list[Tensor]:
        features = [points / 2, centred]
        if self.uses_bones:
            bones = centred - centred[:, :, :, self.parents]
            features.append(2 * bones * present * present[:, :, :, self.parents])
        if self.trial.motion:
            velocities = points.diff(dim=1) * (present[:, 1:] * present[:, :-1] * MOTION_GAIN * self.trial.frames)
            # The root damps a pose tracker's outliers, which would dominate the real motion.
            velocities = velocities * (1 + velocities.square().sum(-1, keepdim=True)).rsqrt().sqrt()
            features.append(torch.cat([torch.zeros_like(points[:, :1]), velocities], 1))
        return features

    def _compute_body_size(self, centred: Tensor, positions: Tensor, present: Tensor) -> Tensor:
        """Return the bodies' size as [B, 1, 1].

        Bone length is preferred, since it is the same in any posture. A single joint has only its trajectory's extent.
        """
        radius = _compute_weighted_mean(centred.square().sum(-1, keepdim=True), present, (1, 2, 3)).sqrt()
        size = torch.where(radius > EPSILON, radius, positions.abs().amax((1, 2, 4), keepdim=True) + EPSILON)
        if self.has_known_joints:
            bone_lengths = (centred - centred[:, :, :, self.parents]).norm(dim=-1, keepdim=True)
            mean_length = _compute_weighted_mean(bone_lengths, present * present[:, :, :, self.parents], (1, 2, 3))
            size = torch.where(mean_length > EPSILON, mean_length * math.sqrt(len(self.parents)) / 2, size)
        return size.view(-1, 1, 1)

    def _compute_view_rotation(self, centred: Tensor, present: Tensor) -> Tensor:
        """Return the rotation about the vertical axis after which the first person, on average, faces the camera."""
        angles_B3 = centred.new_zeros(centred.shape[0], 3)
        if self.trial.view and self.has_known_joints and self.axis_count == 3:
            has_trunk_BTM1 = (present[..., 0] @ self.sides.abs() == self.sides.abs().sum())[..., None]
            lateral_BMD = ((self.sides @ centred) * has_trunk_BTM1).sum(1)
            first_person_B = has_trunk_BTM1.any(1)[..., 0].int().argmax(1)
            lateral_BD = lateral_BMD[torch.arange(centred.shape[0]), first_person_B]
            first_axis, second_axis = self.horizontal_axes[:2]
            angles_B3[:, 0] = -torch.atan2(lateral_BD[:, second_axis], lateral_BD[:, first_axis])
        return self._compute_rotation(angles_B3)

    def _compute_augmentation(self, signed_draws: Tensor) -> Tensor:
        angles_B3 = signed_draws[:, :3] * signed_draws.new_tensor([MAX_YAW, MAX_TILT, MAX_TILT])
        rotation_BDD = self._compute_rotation(angles_B3)
        return rotation_BDD * (1 + MAX_SCALE_CHANGE * signed_draws[:, None, 3 : 3 + self.axis_count])

    def _compute_rotation(self, angles_B3: Tensor) -> Tensor:
        """Return the matrix, for row vectors, of a yaw and a tilt towards each horizontal axis. 2D has only a tilt."""
        planes = [tuple(self.horizontal_axes), *((axis, self.vertical_axis) for axis in self.horizontal_axes)]
        generator = angles_B3.new_zeros(angles_B3.shape[0], self.axis_count, self.axis_count)
        for index, plane in enumerate(planes):
            if len(plane) == 2:
                generator[:, plane[0], plane[1]] = angles_B3[:, index]
        # Rodrigues' formula for the matrix exponential, which ONNX lacks. Its optimiser would drop a tiny summand.
        angle = generator.square().sum((1, 2), keepdim=True).sqrt().clamp(min=EPSILON)
        skew = (generator - generator.mT) / angle
        return torch.eye(self.axis_count, device=skew.device) + angle.sin() * skew + (1 - angle.cos()) * (skew @ skew)

    def flip_frames(self, frames: Tensor, flags_B2: Tensor) -> FlippedFrames:
        """Swap the people and mirror the bodies of each sample, as its two `flags_B2` request.

        People are swapped only if all are present, and bodies are mirrored only if left and right joints are known.
        """
        swap, mirror = flags_B2[:, :, None, None].unbind(1)
        all_people_present = (~frames[..., 0].isnan()).any((1, 3)).all(1)[:, None, None]
        permutation = torch.arange(self.part_count, device=frames.device).view(1, self.person_count, -1)
        permutation = torch.where(swap & all_people_present, permutation.flip(1), permutation)
        signs = frames.new_ones(frames.shape[0], 1, 1, frames.shape[-1])
        if self.has_known_joints:
            permutation = torch.where(mirror, permutation[..., self.twins], permutation)
            signs[..., self.horizontal_axes[0]] -= 2 * mirror
        permutation = permutation.flatten(1)
        joints = frames.flatten(2, 3)
        flipped_joints = joints.gather(2, permutation[:, None, :, None].expand_as(joints)) * signs
        return FlippedFrames(flipped_joints.view_as(frames), permutation)


def _transform_points(points: Tensor, transform_BDD: Tensor) -> Tensor:
    return (points.flatten(1, 3) @ transform_BDD).view_as(points)


def _compute_weighted_mean(values: Tensor, weights: Tensor, dims: int | tuple[int, ...]) -> Tensor:
    return (values * weights).sum(dims, keepdim=True) / weights.sum(dims, keepdim=True).clamp(min=EPSILON)
