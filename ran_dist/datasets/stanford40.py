"""Stanford 40 Actions (Yao et al., 2011), as whole images or with the annotated person's box."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from xml.etree import ElementTree

from ran_dist import storage
from ran_dist.datasets.manifest import Manifest, Sample, table_of
from ran_dist.datasets.source import Source
from ran_dist.errors import UnreadableError, UserError

PROTOCOLS = ("images", "boxes")


def recognises(source: Source) -> bool:
    """Return whether `source` has ``ImageSplits/train.txt`` and the directory ``JPEGImages``."""
    return "train.txt" in _list_directory(source, "imagesplits") and bool(_list_directory(source, "jpegimages"))


def read(source: Source, protocol: str | None) -> Manifest:
    """Return the images in their official splits, with the person's box if `protocol` is ``boxes``."""
    image_files = _list_directory(source, "jpegimages")
    annotation_files = _list_directory(source, "xmlannotations")
    if protocol == "boxes" and not annotation_files:
        raise UserError(f"--protocol boxes needs the directory XMLAnnotations, which {source.name} lacks.")
    samples: dict[str, Sample] = {}
    unreadable = []
    for split in ("train", "test"):
        for stem, label in _read_split_list(source, split):
            file = image_files.get(f"{stem}.jpg")
            try:
                if not file:
                    raise UnreadableError(f"listed in {split}.txt, but missing")
                box = _read_box(source, annotation_files.get(f"{stem}.xml")) if protocol == "boxes" else None
            except UnreadableError as error:
                unreadable.append({"file": f"JPEGImages/{stem}.jpg", "reason": str(error)})
                continue
            if stem in samples and samples[stem].split != split:
                raise UserError(f"{stem}.jpg is listed in both train.txt and test.txt. Remove it from one.")
            samples[stem] = Sample(id=file, location=source.location(file), label=label, split=split, box=box)
    return Manifest(table=table_of(samples.values()), kind="images", flip_safe=True, unreadable=unreadable)


def _list_directory(source: Source, directory_name: str) -> dict[str, str]:
    """Return the files whose parent is named `directory_name`, by their base names in lower case."""
    files_by_name = {}
    for file in source.files:
        *directories, name = file.lower().split("/")
        if directories and directories[-1] == directory_name:
            files_by_name[name] = file
    return files_by_name


def _read_split_list(source: Source, split: str) -> Iterator[tuple[str, str]]:
    """Yield the stem and the label of each image in `split`."""
    file = _list_directory(source, "imagesplits").get(f"{split}.txt")
    if not file:
        raise UserError(f"{source.name} has no ImageSplits/{split}.txt, which Stanford-40's layout needs.")
    lines = source.read_text(file).splitlines()
    if not "".join(lines).strip():
        raise UserError(f"{file} is empty. It should list the {split} images, one per line.")
    for line_number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        match = re.fullmatch(r"(?P<stem>(?P<label>[^/\\]+)_\d+)(\.jpg)?", line.strip().lower())
        if not match:
            raise UserError(f"Line {line_number} of {file} is {line!r}, but should be a name like applauding_001.jpg.")
        yield match["stem"], match["label"]


def _read_box(source: Source, annotation_file: str | None) -> list[float]:
    if annotation_file is None:
        raise UnreadableError("it has no XML annotation")
    try:
        root = ElementTree.fromstring(storage.read(source.location(annotation_file)))
        left, top, right, bottom = (
            float(root.findtext(f"object/bndbox/{tag}", "")) for tag in ("xmin", "ymin", "xmax", "ymax")
        )
    except (ElementTree.ParseError, ValueError) as error:
        raise UnreadableError(f"no box in {PurePosixPath(annotation_file).name}: {error}") from error
    return [left - 1, top - 1, right, bottom]  # The files' pixel coordinates are 1-based and inclusive.
