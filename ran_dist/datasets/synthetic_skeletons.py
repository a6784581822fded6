"""Synthetic skeletons in the layouts of real data sets. Scores on them do not predict scores on real data."""

import itertools
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ran_dist.datasets.synthetic_figure import JOINTS, MOVING_ACTIONS, Subject
from ran_dist.media.joint_layouts import JOINT_LAYOUTS

AMPLITUDE_RANGE = (0.15, 1)
HEIGHT_METRES = 1.7
NOISE_STD_METRES = 0.06
# Each sensor joint is interpolated between two joints of the figure. The number is the weight of the second.
JOINT_INTERPOLATIONS = {
    "pelvis": ("hip", "neck", 0.0),
    "spine": ("hip", "neck", 0.5),
    "chest": ("hip", "neck", 0.9),
    "neck": ("hip", "neck", 1.0),
    "head": ("neck", "head", 1.0),
    "shoulder": ("neck", "{}elbow", 0.2),
    "elbow": ("neck", "{}elbow", 1.0),
    "wrist": ("{}elbow", "{}hand", 0.8),
    "thumb": ("{}elbow", "{}hand", 0.9),
    "hand": ("{}elbow", "{}hand", 1.0),
    "fingertip": ("{}elbow", "{}hand", 1.2),
    "hip": ("hip", "{}knee", 0.2),
    "knee": ("hip", "{}knee", 1.0),
    "ankle": ("{}knee", "{}foot", 0.9),
    "foot": ("{}knee", "{}foot", 1.0),
}


def generate_sequence(
    segments: Sequence[tuple[str, int]], subject: Subject, body: str, rng: np.random.Generator
) -> np.ndarray:
    """Return the joints of `body` as a noisy sensor at a random angle records them, with shape [frames, joints, 3].

    Each of `segments` is an action and its frame count.
    """
    points_2d = _compute_joint_weights(body) @ subject.generate_poses(segments, rng, AMPLITUDE_RANGE) * HEIGHT_METRES
    angle = rng.uniform(-1.2, 1.2)
    points = np.stack([points_2d[..., 0] * np.cos(angle), -points_2d[..., 1], points_2d[..., 0] * np.sin(angle)], -1)
    translation = rng.uniform((-1, -0.3, 2), (1, 0.3, 4))
    return points + translation + rng.normal(0, NOISE_STD_METRES, points.shape)


def _compute_joint_weights(body: str) -> np.ndarray:
    """Return the matrix that maps the figure's joints to those of `body`."""
    weights = np.zeros((len(JOINT_LAYOUTS[body].names), len(JOINTS)))
    for row, name in zip(weights, JOINT_LAYOUTS[body].names, strict=True):
        side, separator, body_part = name.rpartition("_")
        first_joint, second_joint, fraction = JOINT_INTERPOLATIONS[body_part]
        row[JOINTS.index(first_joint.format(side + separator))] = 1 - fraction
        row[JOINTS.index(second_joint.format(side + separator))] = fraction
    return weights


def write_utkinect(
    root: Path, subject_count: int, recordings_per_subject: int, actions: Sequence[str] = MOVING_ACTIONS, seed: int = 0
) -> None:
    """Write untrimmed recordings, in each of which one subject performs all `actions` and stands between them."""
    rng = np.random.default_rng(seed)
    label_lines = []
    (root / "joints").mkdir(parents=True, exist_ok=True)
    for subject_id, take in itertools.product(range(1, subject_count + 1), range(1, recordings_per_subject + 1)):
        name = f"s{subject_id:02}_e{take:02}"
        shuffled_actions = rng.permutation(actions).tolist()
        segments = []
        for action in shuffled_actions:
            segments.append(("standing", int(rng.integers(20, 50))))
            segments.append((action, int(rng.integers(20, 50))))
        points = generate_sequence([*segments, ("standing", 20)], Subject.from_id(subject_id), "kinect1", rng)
        # The sensor's frame numbers increase by 2.
        frame_numbers = 100 + 2 * np.arange(len(points))
        rows = np.column_stack([frame_numbers, points.reshape(len(points), -1)])
        np.savetxt(root / "joints" / f"joints_{name}.txt", rows, "%.5g")
        segment_ends = np.cumsum([frame_count for _, frame_count in segments])
        action_bounds = 100 + 2 * segment_ends.reshape(-1, 2) - (0, 2)
        label_lines.append(name)
        for action, (start, end) in zip(shuffled_actions, action_bounds, strict=True):
            label_lines.append(f"{action}: {start} {end}")
    (root / "actionLabel.txt").write_text("\n".join(label_lines) + "\n")


def write_ntu(root: Path, names: Sequence[str], frame_count_range: tuple[int, int] = (30, 60), seed: int = 0) -> None:
    """Write one ``.skeleton`` file for each of `names`, such as S001C001P001R001A001.

    An action number beyond the figure's actions is two of them in sequence. From A050 on, there are two people.
    """
    rng = np.random.default_rng(seed)
    root.mkdir(parents=True, exist_ok=True)
    for name in names:
        subject_id = int(name[9:12])
        action_index = int(name[17:20]) - 1
        frame_count = int(rng.integers(*frame_count_range))
        second_index, first_index = divmod(action_index, len(MOVING_ACTIONS))
        if second_index:
            segments = [
                (MOVING_ACTIONS[index % len(MOVING_ACTIONS)], frame_count // 2) for index in (first_index, second_index)
            ]
        else:
            segments = [(MOVING_ACTIONS[first_index], frame_count)]
        person_count = 2 if action_index >= 49 else 1
        people = [
            generate_sequence(segments, Subject.from_id(subject_id + index), "kinect2", rng)
            for index in range(person_count)
        ]
        (root / f"{name}.skeleton").write_bytes(_format_ntu_file(people).encode())


def _format_ntu_file(people: Sequence[np.ndarray]) -> str:
    frame_count = len(people[0])
    joint_template = "%.4f %.4f %.4f 0 0 0 0 0 0 0 0 2\r\n"
    bodies_template = "".join(
        f"{72057594037931101 + index} 0 1 1 1 1 0 0 0 2\r\n25\r\n{joint_template * 25}" for index in range(len(people))
    )
    file_template = f"{frame_count}\r\n" + f"{len(people)}\r\n{bodies_template}" * frame_count
    return file_template % tuple(np.stack(people, 1).ravel().tolist())


def generate_ntu_names(subject_count: int, action_count: int, camera_count: int = 3, setup_count: int = 1) -> list[str]:
    """Return NTU's sample name for every combination of setup, camera, subject and action."""
    combinations = itertools.product(
        *(range(1, count + 1) for count in (setup_count, camera_count, subject_count, action_count))
    )
    return [f"S{setup:03}C{camera:03}P{subject:03}R001A{action:03}" for setup, camera, subject, action in combinations]
