"""Reads class directories in which each clip is a directory of numbered frames: ``waving/clip7/0001.jpg``."""

import re
from collections import defaultdict

import numpy as np

from ran_dist import storage
from ran_dist.datasets import class_directories
from ran_dist.datasets.manifest import Manifest
from ran_dist.datasets.source import Source
from ran_dist.errors import UNREADABLE_FILE_ERRORS, UserError
from ran_dist.media import MODALITIES, images, video

PROTOCOLS: tuple[str, ...] = ()
NOTE = "Each directory of numbered frames is read as one clip. To classify single images instead: --dataset folders."
MIN_FRAMES = 3
MAX_SAMPLED_CLIPS = 9
# Adjacent frames differ by less than this fraction of the difference between clips. Numbered photos differ by more.
MAX_DIFFERENCE_RATIO = 0.25

FRAME_NUMBER_PATTERN = re.compile(r"(\d+)\D*$")


def recognises(source: Source) -> bool:
    """Return whether the images are below the class directories, are evenly numbered, and resemble video frames."""
    files_by_directory: dict[str, list[str]] = defaultdict(list)
    for file in filter(images.is_frame_file, source.files):
        files_by_directory[file.rpartition("/")[0]].append(file)
    sequences = [frames for frames in map(_sort_frames, files_by_directory.values()) if frames]
    if len(sequences) <= 0.9 * len(files_by_directory):
        return False
    first_frames = [frames[0] for frames in sequences]
    try:
        labels = set(class_directories.create_manifest(source, first_frames, "images").get_column("label"))
    except UserError:
        return False
    directory_names = (directory.rpartition("/")[2] for directory in files_by_directory)
    if any(name in labels or class_directories.parse_split_name(name) for name in directory_names):
        return False
    return _has_similar_adjacent_frames(source, sequences)


def read(source: Source, protocol: str | None) -> Manifest:
    """Return one sample for each directory of frames, and for each video that has no such directory."""
    clips = video.find_clips(list(filter(images.is_frame_file, source.files)))
    if not clips:
        raise UserError(f"{source.name} holds no frames. Expected paths such as CLASS/CLIP/0001.jpg.")
    extracted_clips = set(clips)  # A video with a sibling directory of the same name is the same clip.
    video_files = filter(MODALITIES["video"].matches_suffix, source.files)
    clips += [file for file in video_files if file.rpartition(".")[0] not in extracted_clips]
    return class_directories.create_manifest(source, clips, "video").with_note(NOTE)


def _sort_frames(files: list[str]) -> list[str] | None:
    """Return `files` sorted by frame number, or `None` unless the numbers increase by a constant step."""
    files_by_number = {}
    for file in files:
        if match := FRAME_NUMBER_PATTERN.search(file.rpartition("/")[2]):
            files_by_number[int(match[1])] = file
    numbers = sorted(files_by_number)
    if len(numbers) != len(files) or len(numbers) < MIN_FRAMES or len(set(np.diff(numbers))) != 1:
        return None
    return [files_by_number[number] for number in numbers]


def _has_similar_adjacent_frames(source: Source, sequences: list[list[str]]) -> bool:
    """Return whether adjacent frames differ much less than frames of different `sequences` do."""
    step = len(sequences) // MAX_SAMPLED_CLIPS + 1
    thumbnails = []
    try:
        for frames in sequences[::step]:
            middle = len(frames) // 2
            thumbnails.append([_load_thumbnail(source, file) for file in frames[middle : middle + 2]])
    except UNREADABLE_FILE_ERRORS:
        return False
    pairs = np.array(thumbnails)
    differences_within_clips = np.abs(pairs[:, 0] - pairs[:, 1]).mean((1, 2))
    differences_between_clips = np.abs(pairs[:, 0] - np.roll(pairs[:, 1], 1, 0)).mean((1, 2))
    return bool(np.median(differences_within_clips) < MAX_DIFFERENCE_RATIO * np.median(differences_between_clips))


def _load_thumbnail(source: Source, file: str) -> np.ndarray:
    image = images.decode_image(storage.read(source.location(file)), 16)[0]
    return np.asarray(image.convert("L").resize((16, 16)), float)
