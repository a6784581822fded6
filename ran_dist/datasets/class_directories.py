"""Reads one directory per class, with or without ``train``, ``val`` and ``test`` directories above them."""

import re
from collections import Counter
from pathlib import PurePosixPath

from ran_dist.datasets import clip_lists
from ran_dist.datasets.manifest import UNSPLIT, Manifest, Sample, normalize_attribute_value, table_of
from ran_dist.datasets.source import Source
from ran_dist.errors import UserError, format_list
from ran_dist.media import MODALITIES

PROTOCOLS: tuple[str, ...] = ()
SPLIT_NAMES = {
    "train": "train",
    "training": "train",
    "val": "val",
    "valid": "val",
    "validation": "val",
    "dev": "val",
    "test": "test",
    "testing": "test",
}
# Sidecar files, such as annotations, have the suffixes of skeletons. They may outnumber the media by this factor.
MAX_SIDECARS_PER_FILE = 4
SUBJECT_PATTERN = re.compile(r"(?<![a-z])(?:subject|subj|participant|person|actor|s|p)[ _-]?0*(\d+)")
ATTRIBUTE_PATTERN = re.compile(r"([a-z][a-z0-9]*)=([^/_,= ]+)", re.IGNORECASE)


type DirectoriesByFile = dict[str, list[str]]
"""The names of each file's parent directories, outermost first."""


def recognises(source: Source) -> bool:
    """Return `True`, because this reader is the fallback."""
    return True


def read(source: Source, protocol: str | None) -> Manifest:
    """Return the files of the most frequent modality in `source`, labelled by their directories."""
    weights = dict.fromkeys(MODALITIES, MAX_SIDECARS_PER_FILE) | {"skeletons": 1}
    kind = max(MODALITIES, key=lambda kind: weights[kind] * sum(map(MODALITIES[kind].matches_suffix, source.files)))
    files = [file for file in source.files if MODALITIES[kind].matches_suffix(file)]
    if not files:
        suffixes = Counter(PurePosixPath(file).suffix or "no suffix" for file in source.files)
        raise UserError(f"{source.name} holds no {' or '.join(MODALITIES)}. Its files end in: {format_list(suffixes)}.")
    return create_manifest(source, files, kind)


def create_manifest(source: Source, files: list[str], kind: str) -> Manifest:
    """Label and split `files`, which may be directories of frames, by their parent directories."""
    directories_by_file = _strip_wrapper_directories({file: file.split("/")[:-1] for file in files})
    directories_by_file = _normalize_split_directories(directories_by_file)
    top_directories = {parts[0] for parts in directories_by_file.values() if parts}
    has_top_level_splits = any(len(parts) > 1 and parse_split_name(parts[0]) for parts in directories_by_file.values())
    unexpected_directories = sorted(directory for directory in top_directories if not parse_split_name(directory))
    if has_top_level_splits and unexpected_directories:
        raise UserError(
            f"{source.name} has split directories, and beside them {format_list(unexpected_directories)}. "
            "Rename each to train, val or test, or move it away."
        )

    # Splits may also be below the classes, as in waving/train/1.jpg.
    label_depth = 1 if has_top_level_splits else 0
    split_depth = 0 if has_top_level_splits else 1
    samples = []
    unlabelled = []
    for file, parts in directories_by_file.items():
        if len(parts) <= label_depth:
            unlabelled.append({"file": file, "reason": "not in a class folder"})
            continue
        split = parse_split_name(parts[split_depth]) if len(parts) > split_depth else None
        samples.append(_create_sample(source, file, label=parts[label_depth], split=split or UNSPLIT))
    if not samples:
        raise UserError(
            f"The {kind} in {source.name} are in no class folder. Put each class in its own directory, "
            "or give a CSV file with the columns path and label."
        )
    unsplit_ids = [sample.id for sample in samples if sample.split == UNSPLIT]
    if 0 < len(unsplit_ids) < len(samples):
        raise UserError(
            f"Some files in {source.name} are in train, val or test directories, but {unsplit_ids[0]} is in none."
        )
    if not has_top_level_splits and not unexpected_directories:
        raise UserError(
            f"{source.name} has {format_list(sorted(top_directories))}, but no class folders inside. Add one per class."
        )
    manifest = Manifest(table=table_of(samples), kind=kind, unreadable=unlabelled)
    return _infer_groups(manifest, directories_by_file) if MODALITIES[kind].is_temporal else manifest


def _create_sample(source: Source, file: str, label: str, split: str) -> Sample:
    attributes = _parse_attributes(file)
    group = normalize_attribute_value(attributes["subject"]) if "subject" in attributes else None
    return Sample(id=file, location=source.location(file), label=label, split=split, group=group, attributes=attributes)


def _parse_attributes(file: str) -> dict[str, str]:
    """Return the attributes in a path such as ``waving/lighting=dark/s01_camera=2.mp4``."""
    path_without_suffix = re.sub(r"\.[a-zA-Z3]\w*$", "", file)
    return {name.lower(): value for name, value in ATTRIBUTE_PATTERN.findall(path_without_suffix)}


def _infer_groups(manifest: Manifest, directories_by_file: DirectoriesByFile) -> Manifest:
    """Group the samples by source video or by subject, if every path names one."""
    if all(manifest.get_column("group")):
        return manifest
    files = manifest.get_column("id")
    source_videos = [clip_lists.parse_source_video(file) for file in files]
    if all(source_videos):
        return manifest.with_column("group", source_videos)
    subjects = [_parse_subject(file, directories_by_file[file]) for file in files]
    if all(subjects):
        attributes = [
            dict(pairs) | {"subject": subject}
            for pairs, subject in zip(manifest.get_column("attributes"), subjects, strict=True)
        ]
        return manifest.with_column("group", subjects).with_column("attributes", attributes)
    if "test" in manifest.split_counts:
        return manifest
    return manifest.with_note(
        "The files name no subjects, so they are split one by one. If people recur, the score is too high for new "
        "ones: put each file's subject in its name, as in s01_take2."
    )


def _parse_subject(file: str, directories: list[str]) -> str | None:
    """Return the subject number in a path such as ``wave/s01_take2.csv`` or ``wave/subject1/2.csv``."""
    path = "/".join([*directories[1:], PurePosixPath(file).name])
    match = SUBJECT_PATTERN.search(path.lower())
    return match[1] if match else None


def parse_split_name(name: str) -> str | None:
    """Return the split that a `name` such as ``Train``, ``val`` or ``test_set`` denotes, or `None`."""
    return SPLIT_NAMES.get(name.lower().removesuffix("set").removesuffix("data").rstrip(" _-"))


def _strip_wrapper_directories(directories_by_file: DirectoriesByFile) -> DirectoriesByFile:
    """Remove a sole top-level directory, which is common in archives, for as long as it has subdirectories."""
    while True:
        top_directories = {parts[0] for parts in directories_by_file.values() if parts}
        has_subdirectories = any(len(parts) > 1 for parts in directories_by_file.values())
        if len(top_directories) != 1 or parse_split_name(*top_directories) or not has_subdirectories:
            return directories_by_file
        directories_by_file = {file: parts[1:] for file, parts in directories_by_file.items()}


def _normalize_split_directories(directories_by_file: DirectoriesByFile) -> DirectoriesByFile:
    """Rename sibling directories such as ``seg_train`` and ``seg_test`` to splits, so that they are not classes."""
    split_by_directory = {}
    for directory in {parts[0] for parts in directories_by_file.values() if len(parts) > 1}:
        words = re.findall("[a-z]+", directory.lower())
        splits = {split for split in map(parse_split_name, words) if split}
        if len(splits) != 1:
            return directories_by_file
        split_by_directory[directory] = splits.pop()
    if len(set(split_by_directory.values())) < 2:
        return directories_by_file

    normalized = dict(directories_by_file)
    for file, parts in directories_by_file.items():
        if len(parts) > 1:
            # An archive may repeat the directory, as in seg_train/seg_train.
            subdirectories = parts[2:] if parts[1] == parts[0] else parts[1:]
            normalized[file] = [split_by_directory[parts[0]], *subdirectories]
    return normalized
