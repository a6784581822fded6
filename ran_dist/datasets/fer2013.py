"""FER2013 (Goodfellow et al., 2013): seven expressions in small grey faces, as one CSV file or as image files."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from ran_dist import storage
from ran_dist.datasets import table_reader
from ran_dist.datasets.manifest import Manifest, Sample, table_of
from ran_dist.datasets.source import Source, unpack_to_cache
from ran_dist.errors import UserError
from ran_dist.media import MODALITIES

# "private" validates on the public test set. "both" tests on both test sets, like the most common repackaging.
PROTOCOLS = ("private", "both")
CLASSES = ("angry", "disgust", "fear", "happy", "sad", "surprise", "neutral")
SPLITS = {"training": "train", "publictest": "val", "privatetest": "test"}
COLUMNS = ("emotion", "pixels", "usage")
IMAGE_SIZE = 48

FACE_PATTERN = re.compile(r"([^/]+)/(training|publictest|privatetest)_(\d+)\.\w+$", re.IGNORECASE)


def recognises(source: Source) -> bool:
    """Return whether `source` has FER2013's CSV file, or images of its private test set."""
    if _find_csv_file(source):
        return True
    return any("privatetest_" in file.lower() and FACE_PATTERN.search(file) for file in source.files)


def read(source: Source, protocol: str | None) -> Manifest:
    """Return the faces in their official splits. A CSV file is first converted to PNG files in the cache."""
    if csv_file := _find_csv_file(source):
        root = unpack_to_cache(
            source.location(csv_file), lambda _, directory: _write_images(source, csv_file, directory)
        )
        source = replace(source, root=root, files=storage.list_files(root))
    samples: dict[tuple[str, str, str], Sample] = {}
    unreadable = []
    for file in filter(MODALITIES["images"].matches_suffix, source.files):
        match = FACE_PATTERN.search(file)
        key = (match[1], match[2].lower(), match[3]) if match else None
        if key is None or key in samples:
            unreadable.append({"file": file, "reason": "it was added to FER2013, most likely as an augmented copy"})
            continue
        label, usage, _ = key
        split = "test" if protocol == "both" and SPLITS[usage] == "val" else SPLITS[usage]
        samples[key] = Sample(id=file, location=source.location(file), label=label, split=split)
    if not samples:
        raise UserError(f"{source.name} holds neither fer2013.csv nor faces such as train/happy/Training_123.jpg.")
    return Manifest(table=table_of(samples.values()), kind="images", flip_safe=True, unreadable=unreadable)


def _find_csv_file(source: Source) -> str | None:
    """Return an official CSV file, or the only file of `source` if it is a CSV file with the same columns."""
    if file := source.find_file("fer2013.csv") or source.find_file("icml_face_data.csv"):
        return file
    file = source.files[0]
    if len(source.files) > 1 or not file.lower().endswith(".csv"):
        return None
    first_bytes = storage.read(source.location(file), max_bytes=1000).lower()
    return file if all(name.encode() in first_bytes for name in COLUMNS) else None


def _write_images(source: Source, csv_file: str, output_directory: Path) -> None:
    table = table_reader.read(source, csv_file, dict.fromkeys(COLUMNS, ()), COLUMNS)
    for index, (row_number, row) in enumerate(table.rows.items()):
        if row["emotion"] not in map(str, range(len(CLASSES))) or row["usage"].lower() not in SPLITS:
            raise table.create_row_error(
                row_number, "its emotion must be 0 to 6, and its usage Training, PublicTest or PrivateTest."
            )
        try:
            pixels = np.array(row["pixels"].split(), np.uint8).reshape(IMAGE_SIZE, IMAGE_SIZE)
        except (ValueError, OverflowError):
            raise table.create_row_error(
                row_number, f"its pixels must be {IMAGE_SIZE**2:,} numbers from 0 to 255."
            ) from None
        class_directory = output_directory / CLASSES[int(row["emotion"])]
        class_directory.mkdir(exist_ok=True)
        Image.fromarray(pixels).save(class_directory / f"{row['usage']}_{index:05}.png", compress_level=0)
