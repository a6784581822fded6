"""UCF-101 (Soomro et al., 2012): 13,320 clips of 101 actions, with three official splits."""

import re
from functools import partial

from ran_dist.datasets import clip_lists
from ran_dist.datasets.manifest import Manifest
from ran_dist.datasets.source import Source
from ran_dist.errors import UserError

PROTOCOLS = clip_lists.PROTOCOLS

# The label is the directory's name. The number after a path only repeats it.
ROW_PATTERN = re.compile(r'"?([^\s,;"]+[/\\][^\s,;"]+)[\s,;"\d]*')


def recognises(source: Source) -> bool:
    """Return whether `source` has ``trainlist01.txt``."""
    return bool(source.find_file("trainlist01.txt"))


def read(source: Source, protocol: str | None) -> Manifest:
    """Return the clips in the official folds that `protocol` selects."""
    return clip_lists.read(source, protocol, partial(_read_split_list, source))


def _read_split_list(source: Source, fold_number: int) -> clip_lists.SplitList:
    split_by_clip = {}
    for split in ("train", "test"):
        list_name = f"{split}list{fold_number:02}.txt"
        file = source.find_file(list_name)
        if not file:
            raise UserError(
                f"{source.name} lacks UCF-101's {list_name}. Put the directory ucfTrainTestlist beside the videos."
            )
        for row in source.parse_lines(file, ROW_PATTERN, "a path, as in Class/clip.avi").values():
            split_by_clip[clip_lists.get_clip_key(row[1])] = split
    return split_by_clip
