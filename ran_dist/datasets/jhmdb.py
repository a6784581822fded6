"""J-HMDB (Jhuang et al., 2013): 928 clips from 21 of HMDB-51's classes. Its split lists have HMDB-51's format."""

from ran_dist.datasets import hmdb51
from ran_dist.datasets.source import Source

PROTOCOLS = hmdb51.PROTOCOLS
CLIP_DIRECTORIES = ("recompress_videos/", "rename_images/")

read = hmdb51.read


def recognises(source: Source) -> bool:
    """Return whether `source` has HMDB-51's split lists and one of J-HMDB's clip directories."""
    if not hmdb51.recognises(source):
        return False
    return any(directory in file.lower() for file in source.files for directory in CLIP_DIRECTORIES)
