"""AFEW (Dhall et al., 2012): seven expressions in clips from films. Its test labels are withheld."""

import re
from pathlib import PurePosixPath

from ran_dist.datasets.manifest import Manifest, Sample, table_of
from ran_dist.datasets.source import Source
from ran_dist.errors import UserError
from ran_dist.media import MODALITIES, video

PROTOCOLS = ("videos", "faces")
NOTE = (
    "AFEW's validation set serves as the test set. Its clips name no film or actor, so the validation data that "
    "chooses the model may share them with the training data."
)

CLIP_PATTERN = re.compile(r"(?:^|/)(train|val)_afew/([^/]+)/[^/]+$", re.IGNORECASE)


def recognises(source: Source) -> bool:
    """Return whether `source` has videos in ``Train_AFEW`` or ``Val_AFEW``."""
    return bool(_find_clips(source))


def read(source: Source, protocol: str | None) -> Manifest:
    """Return the videos or, if `protocol` is ``faces``, their directories of aligned faces."""
    clip_matches = _find_clips(source)
    if not clip_matches:
        raise UserError(f"{source.name} holds no clips of AFEW, such as Train_AFEW/Angry/000046280.avi.")
    face_directories = _find_face_directories(source)
    samples = []
    unreadable = []
    for file, match in clip_matches.items():
        official_split, label = match.groups()
        split = "train" if official_split.lower() == "train" else "test"
        clip = face_directories.get((PurePosixPath(file).stem, split)) if protocol == "faces" else file
        if clip:
            samples.append(Sample(id=clip, location=source.location(clip), label=label, split=split))
        else:
            unreadable.append({"file": file, "reason": "it has no directory of aligned faces"})
    return Manifest(table=table_of(samples), kind="video", flip_safe=True, notes=[NOTE], unreadable=unreadable)


def _find_clips(source: Source) -> dict[str, re.Match[str]]:
    return {
        file: match
        for file in source.files
        if (match := CLIP_PATTERN.search(file)) and MODALITIES["video"].matches_suffix(file)
    }


def _find_face_directories(source: Source) -> dict[tuple[str, str], str]:
    """Return the directories of aligned faces by clip name and split."""
    face_files = [file for file in source.files if "/faces/" in f"/{file.lower()}"]
    directories = {}
    for directory in video.find_clips(face_files):
        split = "test" if "_val" in directory.lower() else "train"
        directories[PurePosixPath(directory).name, split] = directory
    return directories
