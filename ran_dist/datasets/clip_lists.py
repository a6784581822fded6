"""The common reader of UCF-101, HMDB-51 and J-HMDB: clips in class directories, with three official split lists."""

import re
from collections.abc import Callable, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from ran_dist.datasets.manifest import UNSPLIT, UNUSED, Manifest, Sample, table_of
from ran_dist.datasets.source import Source
from ran_dist.errors import UserError
from ran_dist.media import video

PROTOCOLS = ("splits", "split1", "split2", "split3")
# The naming conventions of clips. The text before the clip number (UCF) or the class (HMDB) names the source video.
UCF_NAME_PATTERN = re.compile(r"(v_\w+_g\d\d)_c\d\d", re.IGNORECASE)
HMDB_TAGS_PATTERN = re.compile(
    r"_(?P<body>[fhul])_(?P<camera>[cn]m)_np(?P<people>\d+)_(?P<viewpoint>\w\w)_(?P<quality>\w{3})_"
)


class ClipKey(NamedTuple):
    """Identifies a clip regardless of letter case and file suffix."""

    label: str
    name: str


type SplitList = Mapping[ClipKey, str]
"""The split of each clip in one official fold."""


def get_clip_key(path: str) -> ClipKey:
    """Return the class and the name of the clip at `path`, in lower case and without a video suffix."""
    clip = PurePosixPath(path.replace("\\", "/").lower())
    return ClipKey(clip.parent.name, clip.stem if clip.suffix in video.SUFFIXES else clip.name)


def parse_source_video(path: str) -> str | None:
    """Return the video that the clip at `path` was cut from, if its name follows UCF-101 or HMDB-51."""
    label, name = get_clip_key(path)
    if match := UCF_NAME_PATTERN.fullmatch(name):
        return match[1]
    if match := HMDB_TAGS_PATTERN.search(name):
        return name[: match.start()].removesuffix(f"_{label}")
    return None


def read(source: Source, protocol: str | None, read_split_list: Callable[[int], SplitList]) -> Manifest:
    """Return the clips of `source` in the official folds that `protocol` selects.

    `read_split_list` takes the number of a fold, from 1 to 3.
    """
    split_lists = [read_split_list(number) for number in (1, 2, 3) if protocol in ("splits", f"split{number}")]
    clips = video.find_clips(source.files)
    if not clips:
        has_rar_files = any(file.lower().endswith(".rar") for file in source.files)
        hint = " Unpack the .rar files first." if has_rar_files else ""
        raise UserError(f"{source.name} holds the lists of the splits, but no videos or directories of frames.{hint}")
    clip_keys = {clip: get_clip_key(clip) for clip in clips}
    samples = []
    unreadable = []
    for clip, clip_key in clip_keys.items():
        splits = [split_list.get(clip_key) for split_list in split_lists]
        if not any(splits):
            unreadable.append({"file": clip, "reason": "no split lists it"})
        elif set(splits) - {None, UNUSED}:
            samples.append(_create_sample(source, clip, clip_key, [split or UNUSED for split in splits]))
    manifest = Manifest(table=table_of(samples), kind="video", flip_safe=True, unreadable=unreadable)
    listed_keys = {clip_key for split_list in split_lists for clip_key in split_list}
    if missing_count := len(listed_keys - set(clip_keys.values())):
        return manifest.with_note(
            f"{missing_count:,} clips of the official lists are absent, so the score is not comparable."
        )
    return manifest


def _create_sample(source: Source, clip: str, clip_key: ClipKey, fold_splits: list[str]) -> Sample:
    tags = HMDB_TAGS_PATTERN.search(clip_key.name)
    has_folds = len(fold_splits) > 1
    return Sample(
        id=clip,
        location=source.location(clip),
        label=PurePosixPath(clip).parent.name,
        group=parse_source_video(clip),
        attributes=tags.groupdict() if tags else {},
        split=UNSPLIT if has_folds else fold_splits[0],
        folds=fold_splits if has_folds else None,
    )
