"""THUMOS14 (Jiang et al., 2014): actions to detect in untrimmed videos, listed in one file per class and split."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from ran_dist.datasets.manifest import Manifest, Sample, table_of
from ran_dist.datasets.source import Source
from ran_dist.errors import UserError
from ran_dist.media import MODALITIES

PROTOCOLS = ("detection", "clips")
# By convention, a detector is trained on the validation videos, and these three with wrong labels are not scored.
SPLITS = {"val": "train", "test": "test"}
MISLABELLED_VIDEOS = ("video_test_0000270", "video_test_0001292", "video_test_0001496")

LIST_FILE_PATTERN = re.compile(r"([^/]+)_(val|test)\.txt$", re.IGNORECASE)
ROW_PATTERN = re.compile(r'"?(.+?)"?[\s,;]+"?(\d+(?:\.\d*)?)"?[\s,;]+"?(\d+(?:\.\d*)?)[\s,;"]*')


class _Annotation(NamedTuple):
    line_number: int
    video_name: str
    span: tuple[float, float]


def recognises(source: Source) -> bool:
    """Return whether `source` has annotation lists such as ``temporal_annotations_test/CLASS_test.txt``."""
    return any(LIST_FILE_PATTERN.search(file) and "temporal_annotations" in file.lower() for file in source.files)


def read(source: Source, protocol: str | None) -> Manifest:
    """Return one span per annotated action. The spans of the class ``Ambiguous`` are not samples."""
    video_files = {
        PurePosixPath(file).stem.lower(): file for file in source.files if MODALITIES["video"].matches_suffix(file)
    }
    samples = []
    ambiguous_spans = defaultdict(list)
    missing_videos = set()
    for list_file in source.files:
        match = LIST_FILE_PATTERN.search(list_file)
        if not match:
            continue
        label = match[1]
        split = SPLITS[match[2].lower()]
        for line_number, video_name, span in _read_annotations(source, list_file):
            if video_name in MISLABELLED_VIDEOS:
                continue
            file = video_files.get(video_name)
            if not file:
                missing_videos.add(video_name)
            elif label.lower() == "ambiguous":
                ambiguous_spans[source.location(file)].append(span)
            else:
                samples.append(
                    Sample(
                        id=f"{file}#{label}-{line_number}",
                        location=source.location(file),
                        label=label,
                        split=split,
                        group=video_name,
                        span=span,
                    )
                )
    if not samples:
        raise UserError(f"{source.name} holds no video that a list CLASS_val.txt or CLASS_test.txt names.")
    unreadable = [{"file": name, "reason": "it has labels, but its video is absent"} for name in sorted(missing_videos)]
    return Manifest(
        table=table_of(samples),
        kind="video",
        untrimmed=protocol == "detection",
        ambiguous_spans=dict(ambiguous_spans),
        flip_safe=True,
        unreadable=unreadable,
    )


def _read_annotations(source: Source, file: str) -> Iterator[_Annotation]:
    for line_number, row in source.parse_lines(
        file, ROW_PATTERN, "a video's name, a start and an end in seconds"
    ).items():
        start = float(row[2])
        end = float(row[3])
        if start >= end:
            raise UserError(f"Line {line_number} of {file} is {row[0]!r}, whose start is not before its end.")
        yield _Annotation(line_number, row[1].lower(), (start, end))
