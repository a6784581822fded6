"""Oulu-CASIA (Zhao et al., 2011): 80 people going from neutral to six expressions, in three lights, as frames."""

import re
from collections import defaultdict

import numpy as np

from ran_dist.datasets.manifest import Manifest, Sample, table_of
from ran_dist.datasets.source import Source
from ran_dist.errors import UserError

# Visible light under strong lighting is the customary task. The others have all three lightings.
TASKS = ("vl-strong", "vl", "ni", "all")
PROTOCOLS = (*TASKS, *(f"{task}-stills" for task in TASKS))
FOLD_COUNT = 10
# By convention, the still images are the last frames of each clip, which show the peak of the expression.
PEAK_FRAME_COUNT = 3

FRAME_PATTERN = re.compile(r"(?:^|/)(vl|ni)/(strong|weak|dark)/(p\d+)/([^/]+)/(\d+)\.\w+$", re.IGNORECASE)


def recognises(source: Source) -> bool:
    """Return whether `source` has paths such as ``VL/Strong/P001/Fear/000.jpeg``."""
    return any(map(FRAME_PATTERN.search, source.files))


def read(source: Source, protocol: str | None) -> Manifest:
    """Return the clips that `protocol` selects or, if it ends in ``-stills``, their peak frames."""
    task = str(protocol).removesuffix("-stills")
    use_stills = task != protocol
    clips = _find_clips(source, task)
    if not clips:
        raise UserError(f"{source.name} has no frames for Oulu-CASIA's {protocol}, like VL/Strong/P001/Fear/000.jpeg.")
    # There are no official folds. By convention, each fold tests on eight consecutive subjects.
    subjects = sorted({subject for _, _, subject, _ in clips})
    folds = np.array_split(subjects, min(FOLD_COUNT, len(subjects)))
    samples = []
    for (camera, lighting, subject, label), frames_by_number in clips.items():
        frames = [frames_by_number[number] for number in sorted(frames_by_number)]
        clip_directory = frames[0].rpartition("/")[0]
        paths = frames[-PEAK_FRAME_COUNT:] if use_stills else [clip_directory]
        fold_splits = ["test" if subject in test_subjects else "train" for test_subjects in folds]
        for path in paths:
            samples.append(
                Sample(
                    id=path,
                    location=source.location(path),
                    label=label,
                    group=subject,
                    folds=fold_splits if len(folds) > 1 else None,
                    attributes={"camera": camera, "lighting": lighting, "subject": subject[1:]},
                )
            )
    return Manifest(table=table_of(samples), kind="images" if use_stills else "video", flip_safe=True)


def _find_clips(source: Source, task: str) -> dict[tuple[str, ...], dict[int, str]]:
    """Return the numbered frames of each clip of `task`, by camera, lighting, subject and label."""
    # The download also has cropped faces, in the same layout.
    files = [file for file in source.files if "originalimg/" in file.lower()] or source.files
    clips: dict[tuple[str, ...], dict[int, str]] = defaultdict(dict)
    for file in files:
        match = FRAME_PATTERN.search(file)
        if not match:
            continue
        camera, lighting, subject, label, frame_number = match.groups()
        if task in ("all", camera.lower(), f"{camera}-{lighting}".lower()):
            clips[camera.lower(), lighting.lower(), subject.lower(), label][int(frame_number)] = file
    return clips
