"""Draws attention and gradient weights over images, skeletons and video frames.

Every pipeline imports this module, so matplotlib is imported only when something is drawn.
"""

import io
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

# Sizes are in pixels.
DEFAULT_IMAGE_SIZE = 224
STEP_IMAGE_SIZE = 120
BAR_CHART_HEIGHT = 26
LEGEND_HEIGHT = 18
SPACING = 2
MAX_DISPLAYED_STEPS = 8
# Skeletons are drawn at this multiple of their size and then downsampled, for antialiasing.
SUPERSAMPLING_FACTOR = 3


def encode_jpeg(image: Image.Image) -> bytes:
    """Return `image` as the contents of a JPEG file."""
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=85)
    return buffer.getvalue()


def overlay_heatmap(image: Image.Image, weights: np.ndarray, max_weight: float | None = None) -> Image.Image:
    """Blend `image` with a heat map that is blue at 0 and red at `max_weight`, by default the maximum of `weights`."""
    heatmap = Image.fromarray((weights / ((max_weight or weights.max()) + 1e-30)).astype(np.float32))
    colours = _apply_colour_map(np.asarray(heatmap.resize(image.size, Image.Resampling.BICUBIC)))
    return Image.blend(image, Image.fromarray(colours), 0.45)


def draw_sequence(
    step_images: Sequence[Image.Image], weights: np.ndarray | None = None, part_names: Sequence[str] = ()
) -> Image.Image:
    """Draw evenly spaced `step_images` in a row, above a bar chart of the `weights` of all steps.

    `part_names` label the second axis of `weights`. Each part then has a colour in the stacked bars, and a legend
    gives its fraction of the total weight.
    """
    step_count = len(step_images)
    displayed_steps = np.unique(np.linspace(0, step_count - 1, MAX_DISPLAYED_STEPS).round().astype(int))
    width = len(displayed_steps) * (STEP_IMAGE_SIZE + SPACING) - SPACING
    baseline_y = STEP_IMAGE_SIZE + (0 if weights is None else BAR_CHART_HEIGHT)
    height = baseline_y + (LEGEND_HEIGHT if part_names else 0)
    canvas = Image.new("RGB", (width, height), "white")
    for column, step in enumerate(displayed_steps):
        canvas.paste(
            step_images[step].resize((STEP_IMAGE_SIZE, STEP_IMAGE_SIZE)), (column * (STEP_IMAGE_SIZE + SPACING), 0)
        )
    if weights is not None:
        part_weights = weights.reshape(step_count, len(part_names) or 1, -1).sum(2)
        _draw_bar_chart(canvas, part_weights, part_names, baseline_y)
    return canvas


def _draw_bar_chart(canvas: Image.Image, weights: np.ndarray, part_names: Sequence[str], baseline_y: int) -> None:
    """Draw `weights`, [steps, parts], as stacked bars above `baseline_y`, and the legend below it."""
    draw = ImageDraw.Draw(canvas)
    step_count, part_count = weights.shape
    bar_tops = baseline_y - (BAR_CHART_HEIGHT - SPACING) * weights.cumsum(1) / (weights.sum(1).max() + 1e-30)
    for part_index in reversed(range(part_count)):
        for step, top in enumerate(bar_tops[:, part_index]):
            left = canvas.width * step / step_count
            right = canvas.width * (step + 1) / step_count
            draw.rectangle((left, top, max(right - SPACING, left), baseline_y), _get_part_colour(part_index))
    fractions = weights.sum(0) / (weights.sum() + 1e-30)
    for part_index, (name, fraction) in enumerate(zip(part_names, fractions, strict=False)):
        position = (canvas.width * part_index / len(part_names), baseline_y + SPACING)
        draw.text(position, f"{name} {fraction:.0%}", _get_part_colour(part_index), font_size=12)


def _get_part_colour(part_index: int) -> str:
    import matplotlib

    return matplotlib.colors.to_hex(matplotlib.colormaps["tab10"](part_index % 10))


def draw_skeletons(clip: np.ndarray, layout: Mapping[str, Any], weights: np.ndarray | None = None) -> list[Image.Image]:
    """Draw a front view of each step of `clip`, [steps, people, joints, coordinates].

    `weights`, [steps, people * joints], determine the size and colour of the joints.
    """
    canvas_size = SUPERSAMPLING_FACTOR * STEP_IMAGE_SIZE
    points = canvas_size * (0.5 + 0.85 * _project_joints(clip, layout))
    if weights is None:
        relative_weights = np.zeros(clip.shape[:3])
    else:
        relative_weights = weights.reshape(clip.shape[:3]) / (weights.max() + 1e-30)
    step_images = []
    for people, step_weights in zip(points, relative_weights, strict=True):
        canvas = Image.new("RGB", (canvas_size, canvas_size), "#f3f4f6")
        draw = ImageDraw.Draw(canvas)
        for joints, joint_weights in zip(people, step_weights, strict=True):
            for child, parent in enumerate(layout.get("parents", ())):
                bone = joints[[child, parent]]
                if not np.isnan(bone).any():
                    draw.line(bone.ravel().tolist(), "#777", SUPERSAMPLING_FACTOR)
            for joint in np.flatnonzero(~np.isnan(joints).any(1)):
                colour = tuple(_apply_colour_map(joint_weights[joint])) if weights is not None else "#444"
                radius = SUPERSAMPLING_FACTOR * (1.2 + 3.5 * joint_weights[joint])
                draw.circle(joints[joint].tolist(), radius, colour)
        step_images.append(canvas.reduce(SUPERSAMPLING_FACTOR))
    return step_images


def _project_joints(clip: np.ndarray, layout: Mapping[str, Any]) -> np.ndarray:
    """Return the joints' x and y in a centred unit square, with y pointing down."""
    points: np.ndarray = clip[..., [0, layout.get("up", 1)]].astype(np.float32)
    valid_points = points[~np.isnan(points).any(-1)]
    low, high = (valid_points.min(0), valid_points.max(0)) if len(valid_points) else np.zeros((2, 2))
    normalized_points = (points - (low + high) / 2) / ((high - low).max() + 1e-9)
    return np.asarray(normalized_points * (1, _get_vertical_sign(points, layout)))


def _get_vertical_sign(points: np.ndarray, layout: Mapping[str, Any]) -> int:
    """Return 1 if the vertical axis points down, as in images, and otherwise -1. A named head joint decides."""
    head_index = next((joint for joint, name in enumerate(layout.get("names", ())) if name in ("head", "nose")), None)
    if head_index is None:
        return -1 if "z" in layout["coordinates"] else 1
    return -1 if np.nansum(points[:, :, head_index, None, 1] - points[..., 1]) > 0 else 1


def _apply_colour_map(values: Any) -> np.ndarray:
    import matplotlib

    return np.asarray(matplotlib.colormaps["turbo"](0.08 + 0.87 * np.clip(values, 0, 1), bytes=True))[..., :3]
