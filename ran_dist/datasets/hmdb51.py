"""HMDB-51 (Kuehne et al., 2011): 6,766 clips of 51 actions, with three official splits."""

import re
from functools import partial

from ran_dist.datasets import clip_lists
from ran_dist.datasets.manifest import UNUSED, Manifest
from ran_dist.datasets.source import Source
from ran_dist.errors import UserError

PROTOCOLS = clip_lists.PROTOCOLS
SPLIT_BY_FLAG = {"0": UNUSED, "1": "train", "2": "test"}

LIST_FILE_PATTERN = re.compile(r"([^/]+)_test_split([123])\.txt$", re.IGNORECASE)
ROW_PATTERN = re.compile(r'"?(.+?)"?[\s,;]+"?([012])[\s,;"]*')


def recognises(source: Source) -> bool:
    """Return whether `source` has split lists such as ``CLASS_test_split1.txt``."""
    return any(map(LIST_FILE_PATTERN.search, source.files))


def read(source: Source, protocol: str | None) -> Manifest:
    """Return the clips in the official folds that `protocol` selects."""
    return clip_lists.read(source, protocol, partial(_read_split_list, source))


def _read_split_list(source: Source, fold_number: int) -> clip_lists.SplitList:
    label_by_list_file = {}
    for file in source.files:
        match = LIST_FILE_PATTERN.search(file)
        if match and int(match[2]) == fold_number:
            label_by_list_file[file] = match[1]
    if not label_by_list_file:
        raise UserError(f"{source.name} lacks the lists CLASS_test_split{fold_number}.txt. Put them beside the videos.")
    split_by_clip = {}
    for file, label in label_by_list_file.items():
        for row in source.parse_lines(file, ROW_PATTERN, "a clip's name and then 0, 1 or 2").values():
            name, flag = row.groups()
            split_by_clip[clip_lists.get_clip_key(f"{label}/{name}")] = SPLIT_BY_FLAG[flag]
    return split_by_clip
