"""Generates the deterministic inputs and weights of the golden files. A change invalidates the recorded outputs."""

import io
import zipfile
import zlib

import numpy as np
from PIL import Image

INTERRUPTED_SETTINGS = {"trials": 3, "epochs": 2, "repeats": 40, "hidden": 8, "frames": 4, "precision": "fp32"}


def generate_tensor(name, shape, dtype="float32"):
    """Return values that depend only on `name` and `shape`, so that the repository stores no weights."""
    values = np.sin(np.arange(np.prod(shape)) ** 1.5 + zlib.crc32(name.encode())).reshape(shape)
    is_scale = name.endswith("weight") and len(shape) == 1
    if is_scale or name.endswith(("running_var", "exp_avg_sq", "step", "gain", "frame_gate.of_state.bias")):
        values = 1 + values / 4
    elif name.endswith("shortcut"):
        values = values / shape[0]
    elif len(shape) > 1:
        # Scaling by the fan-in keeps the outputs sensitive to the input.
        values = 2 * values / np.sqrt(np.prod(shape[1:]))
    else:
        values = values / 4
    return np.asarray(values).astype(dtype)


def generate_image():
    pixels = (np.arange(40 * 60 * 3) ** 2 // 97).astype(np.uint8).reshape(40, 60, 3)
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    return file.getvalue()


def generate_skeleton(people_count, joint_count):
    phases = np.arange(people_count * joint_count * 3) ** 1.5
    points = np.sin(np.arange(90)[:, None] / 9 + phases).reshape(90, people_count, joint_count, 3)
    file = io.BytesIO()
    np.save(file, points)
    return file.getvalue()


def generate_video(frame_count):
    """Return a zip of frames in which the right third of the image moves."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for index in range(frame_count):
            waves = np.sin(np.arange(48)[:, None, None] / 3 - index * (np.arange(48) > 30)[:, None] / 4)
            waves *= np.cos(np.arange(48)[:, None] / 2)
            with archive.open(f"{index}.png", "w") as frame:
                Image.fromarray((128 + waves * (100, 60, -80)).astype(np.uint8)).save(frame, "PNG")
    return file.getvalue()


def generate_input(model_name):
    """Return the file that the golden model `model_name` predicts on."""
    if model_name == "skeleton-detector":
        return generate_skeleton(people_count=1, joint_count=20)
    if model_name == "video-detector":
        return generate_video(frame_count=150)
    return generate_image()


def write_skeleton_dataset(directory):
    """Write two classes of integer-valued skeletons, whose bytes are the same on every platform."""
    for index in range(16):
        points = (np.arange(12 * 15 * 3) * (index + 3)) ** 2 % 101
        class_directory = directory / "ab"[index % 2]
        class_directory.mkdir(parents=True, exist_ok=True)
        np.save(class_directory / f"{index}.npy", points.reshape(12, 15, 3).astype("<f4"))
    return directory
