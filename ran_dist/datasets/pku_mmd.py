"""PKU-MMD, phase 1 (Liu et al., 2017): untrimmed skeleton sequences, each seen by three cameras."""

import re
from typing import NamedTuple

from ran_dist.datasets.manifest import Manifest, Sample, table_of
from ran_dist.datasets.source import Source
from ran_dist.errors import UserError
from ran_dist.media import skeletons

PROTOCOLS = ("cross-subject", "cross-view", "cross-subject-clips", "cross-view-clips")
CLASSES = (
    "bow", "brushing hair", "brushing teeth", "check time", "cheer up", "clapping", "cross hands in front",
    "drink water", "drop", "eat meal", "falling", "giving something", "hand waving", "handshaking", "hopping",
    "hugging", "jump up", "kicking other person", "kicking something", "make a phone call", "pat on back", "pickup",
    "playing with phone", "point finger at other person", "pointing to something", "punching", "pushing",
    "put on a hat", "put something inside pocket", "reading", "rub two hands together", "salute", "sitting down",
    "standing up", "take off a hat", "take off glasses", "take off jacket", "take out something from pocket",
    "taking a selfie", "tear up paper", "throw", "touch back", "touch chest", "touch head", "touch neck",
    "typing on a keyboard", "use a fan", "wear jacket", "wear on glasses", "wipe face", "writing",
)  # fmt: skip

RECORDING_NAME_REGEX = r"\d{4}-[LMR]"
PATH_PATTERN = re.compile(rf"(?:^|/)([^/]*)/({RECORDING_NAME_REGEX})\.(txt|skeleton|label)$", re.IGNORECASE)


class _Annotation(NamedTuple):
    line_number: int
    action_number: int
    start: int
    end: int


def recognises(source: Source) -> bool:
    """Return whether `source` has label files and recordings such as ``0002-L.txt``."""
    return any(map(PATH_PATTERN.search, source.files)) and any("label" in file.lower() for file in source.files)


def read(source: Source, protocol: str | None) -> Manifest:
    """Return one span per annotated action. The task is detection unless `protocol` ends in ``-clips``."""
    split_by_recording = _read_splits(source, f"{str(protocol).removesuffix('-clips')}.txt")
    skeleton_files: dict[str, str] = {}
    label_files: dict[str, str] = {}
    for file in source.files:
        if match := PATH_PATTERN.search(file):
            directory, recording, suffix = match.groups()
            files = label_files if "label" in (directory + suffix).lower() else skeleton_files
            files[recording.upper()] = file
    samples = []
    unreadable = []
    for recording, file in skeleton_files.items():
        if recording not in label_files:
            unreadable.append({"file": file, "reason": "it has no labels"})
            continue
        if recording not in split_by_recording:
            unreadable.append({"file": file, "reason": "no split lists it"})
            continue
        label_file = label_files[recording]
        for line_number, action_number, start, end in _read_annotations(source, label_file):
            if start >= end:
                unreadable.append({"file": f"{label_file}#{line_number}", "reason": "its start is not before its end"})
                continue
            samples.append(
                Sample(
                    id=f"{file}#{line_number}",
                    location=source.location(file),
                    label=CLASSES[action_number - 1],
                    split=split_by_recording[recording],
                    group=recording[:4],
                    attributes={"camera": recording[-1]},
                    span=(start, end),
                )
            )
    return Manifest(
        table=table_of(samples),
        kind="skeletons",
        preprocessor_arguments=skeletons.create_schema("kinect2", people=2),
        untrimmed=not str(protocol).endswith("-clips"),
        flip_safe=True,
        unreadable=unreadable,
    )


def _read_splits(source: Source, list_name: str) -> dict[str, str]:
    file = source.find_file(list_name)
    # The second heading is misspelt in the download.
    sections = re.split("(?i)valida", source.read_text(file), maxsplit=1) if file else []
    if len(sections) != 2:
        raise UserError(f"{source.name} lacks PKU-MMD's {list_name}, with its training and validation videos.")
    split_by_recording = {}
    for split, section in zip(("train", "test"), sections, strict=True):
        for recording in re.findall(RECORDING_NAME_REGEX, section.upper()):
            split_by_recording[recording] = split
    return split_by_recording


def _read_annotations(source: Source, file: str) -> list[_Annotation]:
    """Parse the label `file`. Its last column, the annotator's confidence, is ignored."""
    annotations = []
    for line_number, line in enumerate(source.read_text(file).splitlines(), 1):
        cells = re.findall(r'[^\s,;"]+', line)
        if not cells:
            continue
        if len(cells) != 4 or not all(map(str.isdecimal, cells)) or not 0 < int(cells[0]) <= len(CLASSES):
            raise UserError(
                f"Line {line_number} of {file} is {line!r}, but must be action (1 to 51),start,end,confidence."
            )
        action_number, start, end = map(int, cells[:3])
        annotations.append(_Annotation(line_number, action_number, start, end))
    return annotations
