"""Synthetic images in the layouts of real data sets. Scores on them do not predict scores on real data."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance

from ran_dist.datasets.ppmi import BINARY_TASKS
from ran_dist.datasets.synthetic_figure import ACTIONS, JOINTS, PARENT_INDICES, Subject

IMAGE_SIZE = 160
BRIGHTNESS_FACTORS = (0.6, 0.85, 1.1)
SUBJECT_IDS_BY_SPLIT = {"train": range(16), "test": range(16, 24)}
# The colour, length and thickness of each instrument.
INSTRUMENT_STYLES = dict(
    zip(
        (*BINARY_TASKS, "cello", "clarinet", "harp", "recorder", "trumpet"),
        itertools.product(("red", "gold", "blue", "lime"), ((0.42, 0.04), (0.30, 0.09), (0.16, 0.16))),
        strict=True,
    )
)


class SyntheticImage(NamedTuple):
    """An image of the figure, and its bounding box as left, top, right and bottom."""

    image: Image.Image
    box: list[int]


def render_background(rng: np.random.Generator) -> Image.Image:
    """Return a light background with random ellipses and rectangles."""
    image = Image.new("RGB", (IMAGE_SIZE, IMAGE_SIZE), tuple(rng.integers(170, 256, 3)))
    canvas = ImageDraw.Draw(image)
    for _ in range(6):
        corners = np.sort(rng.uniform(0, IMAGE_SIZE, (2, 2)), axis=0).ravel().tolist()
        draw_shape = canvas.ellipse if rng.random() < 0.5 else canvas.rectangle
        draw_shape(corners, fill=tuple(rng.integers(140, 256, 3)))
    return image


def draw_figure(image: Image.Image, subject: Subject, points: np.ndarray, scale: float) -> None:
    """Draw `subject` on `image`, with its joints at the pixel coordinates `points`."""
    canvas = ImageDraw.Draw(image)
    for joint, parent in enumerate(PARENT_INDICES):
        is_leg = JOINTS[joint].endswith(("knee", "foot"))
        colour = tuple(subject.colours[1 if is_leg else 0])
        canvas.line(points[[parent, joint]].ravel().tolist(), fill=colour, width=round(scale * 0.055))
    canvas.circle(points[JOINTS.index("head")].tolist(), scale * 0.07, fill=(205, 150, 115))


def render_image(
    action: str, subject: Subject, rng: np.random.Generator, instrument: str | None = None
) -> SyntheticImage:
    """Render `subject` at a random phase of `action` on a cluttered background, optionally holding `instrument`."""
    image = render_background(rng)
    scale = IMAGE_SIZE * rng.uniform(0.6, 0.8)
    pose = subject.compute_pose(action, rng.random())
    flip_factors = (rng.choice([-1, 1]), 1)
    points = pose * flip_factors * scale
    points += IMAGE_SIZE * (np.array([0.5, 0.55]) + rng.uniform(-0.08, 0.08, 2))
    draw_figure(image, subject, points, scale)
    if instrument:
        colour, (length, thickness) = INSTRUMENT_STYLES[instrument]
        angle = rng.uniform(0, np.pi)
        offsets = np.outer([-0.5, 0.5], [np.cos(angle), np.sin(angle)]) * length * scale
        endpoints = points[JOINTS.index("left_hand")] + offsets
        ImageDraw.Draw(image).line(endpoints.ravel().tolist(), fill=colour, width=round(thickness * scale))

    box = np.concatenate([points.min(0) - scale * 0.08, points.max(0) + scale * 0.08]).clip(0, IMAGE_SIZE)
    image = ImageEnhance.Brightness(image).enhance(rng.choice(BRIGHTNESS_FACTORS))
    return SyntheticImage(image, box.round().astype(int).tolist())


def write_stanford40(
    root: Path, train_count: int, test_count: int, actions: Sequence[str] = tuple(ACTIONS), seed: int = 0
) -> None:
    """Write training and test images for each of `actions`, in Stanford-40's layout. No subject is in both splits."""
    rng = np.random.default_rng(seed)
    for directory in ("JPEGImages", "XMLAnnotations", "ImageSplits"):
        (root / directory).mkdir(parents=True, exist_ok=True)
    for split, indices in (("train", range(train_count)), ("test", range(train_count, train_count + test_count))):
        lines = []
        for action, index in itertools.product(actions, indices):
            name = f"{action}_{index + 1:03}"
            image, (left, top, right, bottom) = render_image(action, _choose_subject(split, rng), rng)
            image.save(root / "JPEGImages" / f"{name}.jpg", quality=90)
            (root / "XMLAnnotations" / f"{name}.xml").write_text(
                f"<annotation><object><action>{action}</action><bndbox><xmax>{right}</xmax><xmin>{left + 1}</xmin>"
                f"<ymax>{bottom}</ymax><ymin>{top + 1}</ymin></bndbox></object></annotation>\n"
            )
            lines.append(f"{name}.jpg\n")
        (root / "ImageSplits" / f"{split}.txt").write_text("".join(lines))


def write_ppmi(root: Path, train_count: int, test_count: int, seed: int = 0) -> None:
    """Write training and test images for each of PPMI's 24 classes: playing an instrument, or only holding it."""
    rng = np.random.default_rng(seed)
    interactions = (("play", "playing"), ("with", "standing"))
    for instrument, (prefix, action) in itertools.product(INSTRUMENT_STYLES, interactions):
        for index in range(train_count + test_count):
            split = "train" if index < train_count else "test"
            directory = root / "norm_image" / f"{prefix}_instrument" / instrument / split
            directory.mkdir(parents=True, exist_ok=True)
            image = render_image(action, _choose_subject(split, rng), rng, instrument).image
            image.save(directory / f"Norm_{prefix.title()}_{instrument.title()}_{index:03}_0.jpg", quality=90)


def _choose_subject(split: str, rng: np.random.Generator) -> Subject:
    return Subject.from_id(int(rng.choice(SUBJECT_IDS_BY_SPLIT[split])))
