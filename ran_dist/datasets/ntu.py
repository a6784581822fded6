"""NTU RGB+D 60 and 120 (Shahroudy et al., 2016; Liu et al., 2019): the raw ``.skeleton`` files."""

import re
from typing import Any

from ran_dist.datasets.manifest import Manifest, Sample, table_of
from ran_dist.datasets.source import Source
from ran_dist.errors import UserError
from ran_dist.media import skeletons

# xsub uses all available files, so it is NTU-60's or NTU-120's protocol. xsub60 and xview use only NTU-60.
PROTOCOLS = ("xsub", "xview", "xset", "xsub60")
NTU60_SETUP_COUNT = 17
TRAINING_SUBJECTS = {
    1, 2, 4, 5, 8, 9, *range(13, 20), 25, 27, 28, 31, 34, 35, 38,
    45, 46, 47, 49, 50, *range(52, 60), 70, 74, 78, *range(80, 87), 89, *range(91, 96), 97, 98, 100, 103,
}  # fmt: skip

NAME_PATTERN = re.compile(r"S(\d{3})C(\d{3})P(\d{3})R\d{3}A(\d{3})", re.IGNORECASE)


def recognises(source: Source) -> bool:
    """Return whether `source` has files such as ``S001C001P001R001A001.skeleton``."""
    return bool(_find_skeleton_files(source))


def read(source: Source, protocol: str | None) -> Manifest:
    """Return the sequences in the splits of `protocol`, except those that NTU lists as missing."""
    missing_names = _read_missing_names(source)
    samples = []
    unreadable = []
    for file, match in _find_skeleton_files(source).items():
        setup, camera, subject, action = map(int, match.groups())
        if setup > NTU60_SETUP_COUNT and protocol in ("xview", "xsub60"):
            continue
        if match[0].upper() in missing_names:
            unreadable.append({"file": file, "reason": "NTU lists its skeletons as missing"})
            continue
        split = "train" if _is_training_sample(protocol, setup, camera, subject) else "test"
        samples.append(
            Sample(
                id=file,
                location=source.location(file),
                label=format_label(action),
                split=split,
                **parse_sample_fields(file),
            )
        )
    if not samples:
        raise UserError(f"{source.name} holds no files for NTU's {protocol}, such as S001C001P001R001A001.skeleton.")
    joint_layout = skeletons.create_schema("kinect2", people=2)
    return Manifest(
        table=table_of(samples),
        kind="skeletons",
        preprocessor_arguments=joint_layout,
        flip_safe=True,
        unreadable=unreadable,
    )


def parse_sample_fields(path: str) -> dict[str, Any]:
    """Return the `Sample` fields ``group`` and ``attributes`` that the file name in `path` encodes, if any."""
    match = NAME_PATTERN.match(path.rpartition("/")[2])
    if not match:
        return {}
    setup, camera, subject, _ = (str(int(number)) for number in match.groups())
    return {"group": f"P{subject}", "attributes": {"setup": setup, "camera": camera, "subject": subject}}


def format_label(action_number: int) -> str:
    """Return the class name of the 1-based `action_number`, such as ``A007``."""
    return f"A{action_number:03}"


def _is_training_sample(protocol: str | None, setup: int, camera: int, subject: int) -> bool:
    if protocol == "xview":
        return camera != 1
    if protocol == "xset":
        return setup % 2 == 0
    return subject in TRAINING_SUBJECTS


def _read_missing_names(source: Source) -> set[str]:
    texts = (source.read_text(file) for file in source.files if file.lower().endswith("missing_skeletons.txt"))
    return {match[0].upper() for text in texts for match in NAME_PATTERN.finditer(text)}


def _find_skeleton_files(source: Source) -> dict[str, re.Match[str]]:
    matches = {}
    for file in source.files:
        if file.lower().endswith(".skeleton"):
            stem = file.rpartition("/")[2][: -len(".skeleton")]
            if match := NAME_PATTERN.fullmatch(stem):
                matches[file] = match
    return matches
