"""PPMI, People Playing Musical Instruments (Yao and Fei-Fei, 2010): the normalised images."""

import re

from ran_dist.datasets.manifest import Manifest, Sample, table_of
from ran_dist.datasets.source import Source
from ran_dist.errors import UserError
from ran_dist.media import MODALITIES

BINARY_TASKS = ("bassoon", "erhu", "flute", "frenchhorn", "guitar", "saxophone", "violin")
PROTOCOLS = ("24", "12", *BINARY_TASKS)

PATH_PATTERN = re.compile(r"(?:^|/)(play|with)_instrument/([^/]+)/(train|test)/([^/]+)\.\w+$")


def recognises(source: Source) -> bool:
    """Return whether `source` has paths such as ``play_instrument/flute/train/1.jpg``."""
    return any(PATH_PATTERN.search(file.lower()) for file in source.files)


def read(source: Source, protocol: str | None) -> Manifest:
    """Return the images of `protocol`: 24 classes, 12 played instruments, or one instrument's binary task."""
    files = list(filter(MODALITIES["images"].matches_suffix, source.files))
    # The original photos may be beside the normalised crops, in the same layout.
    files = [file for file in files if "norm_image/" in file.lower()] or files
    samples = []
    for file in files:
        match = PATH_PATTERN.search(file.lower())
        if not match:
            continue
        action, instrument, split, stem = match.groups()
        instrument = re.sub(r"[ _-]", "", instrument)
        is_selected = protocol in ("24", instrument) or (protocol == "12" and action == "play")
        if not is_selected:
            continue
        # Norm_Play_Flute_012_0 and Norm_Play_Flute_012_1 are two people in one photo.
        photo = re.sub(r"(_\d+)_\d+$", r"\1", stem)
        samples.append(
            Sample(
                id=file,
                location=source.location(file),
                label=instrument if protocol == "12" else f"{action}_{instrument}",
                split=split,
                group=f"{action}/{instrument}/{photo}",
            )
        )
    if not samples:
        raise UserError(
            f"{source.name} holds no images for PPMI's task {protocol}. They belong in "
            "{play,with}_instrument/<instrument>/{train,test}/."
        )
    return Manifest(table=table_of(samples), kind="images", flip_safe=True)
