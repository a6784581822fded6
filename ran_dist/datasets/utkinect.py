"""UTKinect-Action3D (Xia et al., 2012): ten people, each recorded twice doing ten actions in a row."""

import math
import re
from typing import NamedTuple

import numpy as np

from ran_dist import storage
from ran_dist.datasets.manifest import UNSPLIT, Manifest, Sample, table_of
from ran_dist.datasets.source import Source
from ran_dist.errors import UnreadableError, UserError
from ran_dist.media import skeleton_files, skeletons

PROTOCOLS = ("odd-even", "leave-one-subject-out", "detection")

JOINTS_FILE_PATTERN = re.compile(r"(?:^|/)joints_(s\d+_e\d+)\.txt$")
ANNOTATION_PATTERN = re.compile(r"(\w+):\s*(\d+|nan)\s+(\d+|nan)", re.IGNORECASE)


class _Annotation(NamedTuple):
    """An action with its inclusive bounds. They are values of the first column of the recording, not indices."""

    label: str
    start: float
    end: float


def recognises(source: Source) -> bool:
    """Return whether `source` has recordings such as ``joints_s01_e01.txt``."""
    return any(JOINTS_FILE_PATTERN.search(file.lower()) for file in source.files)


def read(source: Source, protocol: str | None) -> Manifest:
    """Return one span per action. Odd subjects train and even ones test, unless `protocol` has a fold per subject."""
    file_by_recording = {match[1]: file for file in source.files if (match := JOINTS_FILE_PATTERN.search(file.lower()))}
    label_file = source.find_file("actionLabel.txt")
    if not label_file:
        raise UserError(f"{source.name} lacks UTKinect's actionLabel.txt. Put it beside the joints directory.")
    annotations_by_recording = {
        recording: annotations
        for recording, annotations in _read_annotations(source, label_file).items()
        if recording in file_by_recording
    }
    subjects = sorted({recording.partition("_")[0] for recording in annotations_by_recording})
    samples = []
    for recording, annotations in annotations_by_recording.items():
        file = file_by_recording[recording]
        location = source.location(file)
        subject = recording.partition("_")[0]
        if protocol == "leave-one-subject-out":
            split = UNSPLIT
            fold_splits = ["test" if subject == test_subject else "train" for test_subject in subjects]
        else:
            split = "train" if int(subject[1:]) % 2 else "test"
            fold_splits = None
        frame_numbers = _read_frame_numbers(location)
        for label, start, end in annotations:
            # Frame numbers have gaps and repetitions.
            start_index = int(frame_numbers.searchsorted(start))
            end_index = int(frame_numbers.searchsorted(end, "right"))
            samples.append(
                Sample(
                    id=f"{file}#{label}",
                    location=location,
                    label=label,
                    split=split,
                    group=subject,
                    attributes={"subject": subject[1:]},
                    span=(start_index, end_index),
                    folds=fold_splits,
                )
            )
    return Manifest(
        table=table_of(samples),
        kind="skeletons",
        preprocessor_arguments=skeletons.create_schema("kinect1", people=1),
        untrimmed=protocol == "detection",
        flip_safe=True,
    )


def _read_annotations(source: Source, file: str) -> dict[str, list[_Annotation]]:
    """Return the actions of each recording, except those that were not performed, whose bounds are NaN."""
    annotations_by_recording: dict[str, list[_Annotation]] = {}
    for line_number, line in enumerate(map(str.strip, source.read_text(file).splitlines()), 1):
        if re.fullmatch(r"s\d+_e\d+", line.lower()):
            current_annotations = annotations_by_recording.setdefault(line.lower(), [])
        elif not line or not annotations_by_recording:
            continue
        elif match := ANNOTATION_PATTERN.fullmatch(line):
            annotation = _Annotation(match[1], float(match[2]), float(match[3]))
            if not (math.isnan(annotation.start) or math.isnan(annotation.end)):
                current_annotations.append(annotation)
        else:
            raise UserError(f"Line {line_number} of {file} is {line!r}, but must be like 's01_e01' or 'walk: 252 390'.")
    return annotations_by_recording


def _read_frame_numbers(location: str) -> np.ndarray:
    try:
        values = skeleton_files.parse_skeleton_file(storage.read(location)).values
    except UnreadableError:  # The inspection reports the file as unreadable.
        return np.empty(0)
    return values.reshape(len(values), -1)[:, 0]
