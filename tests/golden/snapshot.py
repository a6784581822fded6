"""Converts a home directory to a text snapshot and back. Weights are replaced by generated values."""

import base64
import contextlib
import json
import re
import sqlite3
from pathlib import Path

import safetensors
import safetensors.numpy

from tests.golden.inputs import generate_tensor

FORMAT_1 = Path(__file__).with_name("format-1")
# The snapshot was recorded elsewhere, so restoring it is equivalent to moving a home directory.
RECORDED_ROOT = "/recorded"


def write_json_lines(path, mapping):
    """Write `mapping` as a JSON object with one entry per line."""
    entries = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in mapping.items())
    path.write_text("{\n" + ",\n".join(entries) + "\n}\n")


def save_home(home, snapshot_directory):
    """Save the database, the artifacts and the sweep state of `home`, without each model's copy of the package."""
    root = str(home.parent)
    with contextlib.closing(sqlite3.connect(home / "mlflow.db")) as connection:
        dump = "\n".join(connection.iterdump())
    dump = dump.replace(root, RECORDED_ROOT).replace(f"{Path.cwd()}/mlruns", "/scratch/mlruns")
    (snapshot_directory / "mlflow.sql").write_text(dump + "\n")
    files = {}
    for path in sorted([*home.glob("artifacts/**/*"), *home.glob("runs/**/*")]):
        if path.is_file() and "code" not in path.relative_to(home).parts:
            files[path.relative_to(home).as_posix()] = _encode_file(path, root)
    write_json_lines(snapshot_directory / "files.json", files)


def restore_home(snapshot_directory, home, recorded_root=RECORDED_ROOT):
    """Create `home` from a snapshot. Its stored paths start with `recorded_root`."""
    home.mkdir(parents=True)
    dump = (snapshot_directory / "mlflow.sql").read_text().replace(RECORDED_ROOT, str(recorded_root))
    with contextlib.closing(sqlite3.connect(home / "mlflow.db")) as connection:
        connection.executescript(dump)
    for name, entry in json.loads((snapshot_directory / "files.json").read_text()).items():
        path = home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_decode_file(entry, str(recorded_root)))
        if path.name == "MLmodel":
            (path.parent / "code").mkdir()
    return home


def _encode_file(path, root):
    if path.suffix == ".safetensors":
        with safetensors.safe_open(path, "np") as file:
            metadata = file.metadata()
        tensors = safetensors.numpy.load_file(path)
        shapes = {name: [tensor.shape, tensor.dtype.name] for name, tensor in sorted(tensors.items())}
        return {"tensors": shapes, "metadata": metadata}
    if path.suffix == ".parquet":
        return {"base64": base64.b64encode(path.read_bytes()).decode()}
    text = path.read_text().replace(root, RECORDED_ROOT)
    # MLmodel names the local paths that the bundle and the code were copied from.
    return {"text": re.sub(r"(uri|model_code_path): /\S*/", r"\1: /scratch/", text)}


def _decode_file(entry, root):
    if "tensors" in entry:
        tensors = {name: generate_tensor(name, shape, dtype) for name, (shape, dtype) in entry["tensors"].items()}
        return safetensors.numpy.save(tensors, entry["metadata"])
    if "base64" in entry:
        return base64.b64decode(entry["base64"])
    return entry["text"].replace(RECORDED_ROOT, root).encode()
