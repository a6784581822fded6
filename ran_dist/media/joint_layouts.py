"""Defines the known joint layouts, which determine bones, left and right, and the direction that a body faces."""

from dataclasses import dataclass


@dataclass(frozen=True)
class JointLayout:
    """Lists a skeleton's joints in the order in which files store them."""

    names: tuple[str, ...]
    parents: tuple[int, ...]
    """The index of each joint's parent. The root is its own parent."""

    @classmethod
    def from_string(cls, tree: str) -> "JointLayout":
        """Parse the ``joint:parent`` pairs in `tree`. The prefixes ``l_`` and ``r_`` mean left and right."""
        pairs = [pair.replace("l_", "left_").replace("r_", "right_").split(":") for pair in tree.split()]
        names = tuple(pair[0] for pair in pairs)
        return cls(names, tuple(names.index(pair[-1]) for pair in pairs))


def _append_right_side(tree: str) -> str:
    """Return the left joints in `tree`, followed by their right counterparts."""
    return f"{tree} {tree.replace('l_', 'r_')}"


def _interleave_sides(tree: str) -> str:
    """Return each left joint in `tree`, directly followed by its right counterpart."""
    return " ".join(map(_append_right_side, tree.split()))


_KINECT_LIMBS = _append_right_side("l_shoulder:{0} l_elbow:l_shoulder l_wrist:l_elbow l_hand:l_wrist")
_KINECT_LIMBS += " " + _append_right_side("l_hip:pelvis l_knee:l_hip l_ankle:l_knee l_foot:l_ankle")

JOINT_LAYOUTS = {
    "coco": JointLayout.from_string(
        "nose "
        + _interleave_sides("l_eye:nose l_ear:l_eye l_shoulder:nose l_elbow:l_shoulder l_wrist:l_elbow ")
        + " "
        + _interleave_sides("l_hip:l_shoulder l_knee:l_hip l_ankle:l_knee")
    ),
    "kinect1": JointLayout.from_string("pelvis spine:pelvis neck:spine head:neck " + _KINECT_LIMBS.format("neck")),
    "kinect2": JointLayout.from_string(
        f"pelvis spine:pelvis neck:chest head:neck {_KINECT_LIMBS.format('chest')} chest:spine "
        + _append_right_side("l_fingertip:l_hand l_thumb:l_wrist")
    ),
    "mediapipe": JointLayout.from_string(
        f"nose {_append_right_side('l_inside:nose l_eye:l_inside l_outside:l_eye')} "
        + _interleave_sides(
            "l_ear:l_outside l_mouth:nose l_shoulder:nose l_elbow:l_shoulder l_wrist:l_elbow l_pinky:l_wrist "
            "l_index:l_wrist l_thumb:l_wrist l_hip:l_shoulder l_knee:l_hip l_ankle:l_knee l_heel:l_ankle l_toe:l_ankle"
        )
    ),
    "openni": JointLayout.from_string(
        f"head:neck neck:spine spine {_append_right_side('l_shoulder:neck l_elbow:l_shoulder l_hand:l_elbow')} "
        + _append_right_side("l_hip:spine l_knee:l_hip l_foot:l_knee")
    ),
}
