"""MTFL (Zhang et al., 2014): faces labelled with their head pose, gender, smile and glasses."""

import posixpath
import re

from ran_dist.datasets.manifest import Manifest, Sample, table_of
from ran_dist.datasets.source import Source
from ran_dist.errors import UserError

PROTOCOLS = ("pose", "gender", "smile", "glasses")
# In the order of the columns. The files hold 1-based indices into these values.
ATTRIBUTE_VALUES = {
    "gender": ("male", "female"),
    "smile": ("smiling", "not smiling"),
    "glasses": ("glasses", "no glasses"),
    "pose": ("left profile", "left", "frontal", "right", "right profile"),
}
LIST_NAME_BY_SPLIT = {"train": "training.txt", "test": "testing.txt"}

ROW_PATTERN = re.compile(r"(\S.*?\.\w+)(?:\s+-?[\d.]+){10}\s+([12])\s+([12])\s+([12])\s+([1-5])")
LFW_PERSON_PATTERN = re.compile(r"lfw_5590/(.+)_\d{4}\.", re.IGNORECASE)


def recognises(source: Source) -> bool:
    """Return whether `source` has ``training.txt`` and images in ``lfw_5590``."""
    return bool(source.find_file("training.txt")) and any(map(LFW_PERSON_PATTERN.search, source.files))


def read(source: Source, protocol: str | None) -> Manifest:
    """Return the faces, labelled with the annotation that `protocol` names. The other annotations are attributes."""
    files_by_lowercase_path = {file.lower(): file for file in source.files}
    samples = []
    unreadable = []
    for split, list_name in LIST_NAME_BY_SPLIT.items():
        list_file = source.find_file(list_name)
        if not list_file:
            raise UserError(f"{source.name} lacks MTFL's {list_name}. Put it beside the image directories.")
        rows = source.parse_lines(list_file, ROW_PATTERN, "a path, ten coordinates, gender, smile, glasses and pose")
        for line_number, row in rows.items():
            relative_path, *codes = row.groups()
            path = posixpath.join(posixpath.dirname(list_file), relative_path.replace("\\", "/"))
            file = files_by_lowercase_path.get(path.lower())
            if not file:
                unreadable.append({"file": path, "reason": f"listed in line {line_number} of {list_name}, but missing"})
                continue
            attributes = {
                name: values[int(code) - 1]
                for (name, values), code in zip(ATTRIBUTE_VALUES.items(), codes, strict=True)
            }
            label = attributes.pop(str(protocol))
            person_match = LFW_PERSON_PATTERN.search(file)
            samples.append(
                Sample(
                    id=file,
                    location=source.location(file),
                    label=label,
                    split=split,
                    group=person_match[1] if person_match else None,
                    attributes=attributes,
                )
            )
    return Manifest(table=table_of(samples), kind="images", flip_safe=protocol != "pose", unreadable=unreadable)
