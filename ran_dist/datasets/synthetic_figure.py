"""An articulated stick figure, from which all synthetic data is generated."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

JOINTS = (
    "hip", "neck", "head",
    "left_elbow", "left_hand", "right_elbow", "right_hand",
    "left_knee", "left_foot", "right_knee", "right_foot",
)  # fmt: skip
PARENT_INDICES = (0, 0, 1, 1, 3, 1, 5, 0, 7, 0, 9)
BONE_LENGTHS = np.array([0, 0.30, 0.11, 0.17, 0.17, 0.17, 0.17, 0.22, 0.22, 0.22, 0.22])

# Each bone's direction, in degrees from straight down, in the order of JOINTS.
STANDING_ANGLES = (0, 180, 180, 20, 10, -20, -10, 8, 3, -8, -3)
# The two key poses that each action oscillates between, as the angles that differ from STANDING_ANGLES.
ACTIONS: dict[str, tuple[dict[str, int], dict[str, int]]] = {
    "standing": ({}, {"left_elbow": 35, "right_elbow": -35}),
    "waving": ({"left_elbow": 95, "left_hand": 140}, {"left_elbow": 120, "left_hand": 200}),
    "pointing": ({"left_elbow": 70, "left_hand": 75}, {"left_elbow": 105, "left_hand": 110}),
    "cheering": (
        {"left_elbow": 100, "left_hand": 160, "right_elbow": -100, "right_hand": -160},
        {"left_elbow": 155, "left_hand": 165, "right_elbow": -155, "right_hand": -165},
    ),
    "kicking": ({"left_knee": 45, "left_foot": 20}, {"left_knee": 85, "left_foot": 90, "neck": 195}),
    "bowing": ({"neck": 150, "head": 135}, {"neck": 110, "head": 90}),
    "playing": (
        {"left_elbow": 50, "left_hand": 150, "right_elbow": -20, "right_hand": 120},
        {"left_elbow": 70, "left_hand": 175, "right_elbow": 10, "right_hand": 135},
    ),
}
MOVING_ACTIONS = tuple(action for action in ACTIONS if action != "standing")


@dataclass(frozen=True)
class Subject:
    """The bone lengths, posture and clothing colours of one synthetic person."""

    bone_lengths: np.ndarray
    angle_offsets: np.ndarray
    colours: np.ndarray
    """The RGB colours of the upper body and of the legs."""

    @classmethod
    def from_id(cls, subject_id: int) -> "Subject":
        """Return the random subject that `subject_id` seeds."""
        rng = np.random.default_rng([7, subject_id])
        return cls(
            bone_lengths=BONE_LENGTHS * rng.uniform(0.88, 1.12, len(JOINTS)),
            angle_offsets=rng.normal(0, 7, len(JOINTS)),
            colours=rng.integers(0, 140, (2, 3)),
        )

    def compute_pose(self, action: str, phase: float) -> np.ndarray:
        """Return the joints at a `phase` of `action`, from 0 to 1.

        The shape is [joints, 2]. The y axis points down, and the hip is at the origin.
        """
        start, end = map(_get_bone_angles, ACTIONS[action])
        angles = np.radians(start + (end - start) * (1 - np.cos(2 * np.pi * phase)) / 2 + self.angle_offsets)
        points = self.bone_lengths[:, None] * np.column_stack([np.sin(angles), np.cos(angles)])
        for joint, parent in enumerate(PARENT_INDICES):
            points[joint] += points[parent]
        return points

    def generate_poses(
        self, segments: Sequence[tuple[str, int]], rng: np.random.Generator, amplitude_range: tuple[float, float]
    ) -> np.ndarray:
        """Return the poses of a sequence of actions, with shape [frames, joints, 2].

        Each of `segments` is an action and its frame count, and gets a random amplitude from `amplitude_range`.
        """
        rest_pose = self.compute_pose("standing", 0)
        segment_poses = []
        for action, frame_count in segments:
            start_pose = self.compute_pose(action, 0)
            end_pose = self.compute_pose(action, 0.5)
            time = np.linspace(0, 1, frame_count)[:, None, None]
            cycle_count = rng.uniform(1, 2.5)
            oscillation = (1 - np.cos(2 * np.pi * cycle_count * time)) / 2
            envelope = np.minimum(6 * np.minimum(time, 1 - time), 1)
            amplitude = rng.uniform(*amplitude_range) * envelope
            action_poses = start_pose + oscillation * (end_pose - start_pose)
            segment_poses.append(rest_pose + amplitude * (action_poses - rest_pose))
        return np.concatenate(segment_poses)


def _get_bone_angles(key_pose: dict[str, int]) -> np.ndarray:
    return np.array([key_pose.get(joint, default) for joint, default in zip(JOINTS, STANDING_ANGLES, strict=True)])
