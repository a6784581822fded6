"""A model of each released format reproduces the prediction that was recorded at its release.

A file in ``formats/`` contains a released ``model.json``, the names and shapes of the weights, and the prediction.
The values of the weights are derived from their names. Never edit such a file: add one for the next format.
"""

import io
import json
import zipfile
import zlib
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy
from PIL import Image

from ran_dist.inference.bundle import Bundle
from ran_dist.inference.predictor import Predictor


def generate_weight(name, shape):
    phases = np.arange(np.prod(shape)) ** 1.5 + zlib.crc32(name.encode())
    weight = np.sin(phases).reshape(shape).astype(np.float32) / 4
    return 1 + weight if name.endswith("running_var") else weight


def write_bundle(recorded, directory):
    tensors = {name: generate_weight(name, shape) for name, shape in recorded["weights"].items()}
    safetensors.numpy.save_file(tensors, directory / "weights.safetensors")
    (directory / "model.json").write_text(json.dumps(recorded["model.json"]))
    (directory / "seen.json").write_text('{"train": [], "val": []}')


def generate_skeleton():
    return np.sin(np.arange(90)[:, None] / 9 + np.arange(2 * 15 * 3) ** 1.5).reshape(90, 2, 15, 3)


def generate_frame_archive():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for frame_index in range(12):
            pattern = np.sin(np.arange(48)[:, None, None] / 3 - frame_index * (np.arange(48) > 30)[:, None] / 4)
            pattern *= np.cos(np.arange(48)[:, None] / 2)
            with archive.open(f"{frame_index}.png", "w") as frame_file:
                Image.fromarray((128 + pattern * (100, 60, -80)).astype(np.uint8)).save(frame_file, "PNG")
    return buffer.getvalue()


def generate_image():
    buffer = io.BytesIO()
    Image.fromarray((np.arange(40 * 60 * 3) ** 2 // 97).astype(np.uint8).reshape(40, 60, 3)).save(buffer, "PNG")
    return buffer.getvalue()


def predict_generated_input(predictor, kind):
    if kind == "skeletons":
        return predictor.predict(generate_skeleton())[0]
    if kind == "video":
        return predictor.predict(generate_frame_archive())[0]
    return predictor.predict(generate_image(), box=[10, 5, 40, 30])[0]


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("formats").glob("*.json")), ids=lambda path: path.name)
def test_released_model_reproduces_its_recorded_prediction(path, tmp_path):
    recorded = json.loads(path.read_text())
    write_bundle(recorded, tmp_path)
    predictor = Predictor(Bundle.load(str(tmp_path)))

    actual = predict_generated_input(predictor, recorded["model.json"]["encoder"]["kind"])

    assert actual["probabilities"] == pytest.approx(recorded["probabilities"], abs=2e-4)
    for key in ("map", "joints", "frames"):
        np.testing.assert_allclose(actual["attention"].get(key, []), recorded.get(f"attention {key}", []), atol=2e-4)
