"""AUC Distracted Driver V2 (Eraqi et al., 2019): ten postures seen by two cameras, split by driver."""

import re

from ran_dist.datasets.manifest import Manifest, Sample, table_of
from ran_dist.datasets.source import Source
from ran_dist.errors import UserError
from ran_dist.media import MODALITIES

PROTOCOLS = ("both", "camera1", "camera2")
NOTE = "Distracted Driver V2 names no drivers, so the validation data shares them with the training data."

FRAME_PATTERN = re.compile(r"(?:^|/)camera[ _]?([12])/(train|test)/(c\d)/[^/]+$")


def recognises(source: Source) -> bool:
    """Return whether `source` has paths such as ``Camera 1/train/c0/1.jpg``."""
    return any(FRAME_PATTERN.search(file.lower()) for file in source.files)


def read(source: Source, protocol: str | None) -> Manifest:
    """Return the frames of the cameras that `protocol` selects."""
    samples = []
    for file in filter(MODALITIES["images"].matches_suffix, source.files):
        match = FRAME_PATTERN.search(file.lower())
        if not match:
            continue
        camera, split, label = match.groups()
        if protocol in ("both", f"camera{camera}"):
            location = source.location(file)
            samples.append(Sample(id=file, location=location, label=label, split=split, attributes={"camera": camera}))
    if not samples:
        raise UserError(f"{source.name} holds no frames for --protocol {protocol}, such as Camera 1/train/c0/1.jpg.")
    return Manifest(table=table_of(samples), kind="images", notes=[NOTE])
