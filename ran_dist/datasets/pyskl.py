"""The ``.pkl`` files in which pyskl and MMAction2 publish NTU RGB+D, as 3D skeletons or as 2D ones with scores."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from ran_dist import storage
from ran_dist.datasets import ntu, restricted_unpickler
from ran_dist.datasets.manifest import Manifest, Sample, table_of
from ran_dist.datasets.source import PICKLE_SUFFIX, Source, unpack_to_cache
from ran_dist.errors import UserError, format_list
from ran_dist.media import skeletons

PROTOCOLS = ("xsub", "xview", "xset")
BODY_BY_JOINT_COUNT = {25: "kinect2", 17: "coco"}


def recognises(source: Source) -> bool:
    """Return whether `source` has only ``.pkl`` files."""
    return all(file.lower().endswith(PICKLE_SUFFIX) for file in source.files)


def read(source: Source, protocol: str | None) -> Manifest:
    """Return the sequences in the splits of `protocol`. The pickle is first converted to arrays in the cache."""
    files = [file for file in source.files if file.lower().endswith(PICKLE_SUFFIX)]
    if len(files) != 1:
        raise UserError(f"{source.name} holds {format_list(files) or 'no .pkl file'}. Give the one .pkl file to read.")
    directory = unpack_to_cache(source.location(files[0]), _write_arrays)
    metadata = json.loads(storage.read(f"{directory}/index.json"))
    pyskl_splits = {"train": f"{protocol}_train", "test": f"{protocol}_val"}
    if not all(pyskl_split in metadata["split"] for pyskl_split in pyskl_splits.values()):
        raise UserError(f"{files[0]} has no --protocol {protocol}. Its splits are: {format_list(metadata['split'])}.")
    split_by_name: dict[str, str] = {}
    for split, pyskl_split in pyskl_splits.items():
        split_by_name.update(dict.fromkeys(metadata["split"][pyskl_split], split))
    samples = [
        Sample(
            id=name,
            location=f"{directory}/{index}.npy",
            label=ntu.format_label(class_index + 1),
            split=split_by_name[name],
            **ntu.parse_sample_fields(name),
        )
        for index, (name, class_index) in enumerate(metadata["samples"])
        if name in split_by_name
    ]
    if body := BODY_BY_JOINT_COUNT.get(metadata["joints"]):
        joint_layout = skeletons.create_schema(body, 2, metadata["coordinates"])
    else:
        joint_layout = {"people": 2, "joints": metadata["joints"], "coordinates": metadata["coordinates"]}
    return Manifest(table=table_of(samples), kind="skeletons", preprocessor_arguments=joint_layout, flip_safe=True)


def _write_arrays(location: str, output_directory: Path) -> None:
    """Write one ``.npy`` file per sample of the pickle at `location`, so that they stream like any other files."""
    try:
        with storage.use_local_copy(location) as path, path.open("rb") as file:
            content = restricted_unpickler.load(file)
        metadata: dict[str, Any] = {
            "split": {split: list(map(str, names)) for split, names in content["split"].items()},
            "samples": [(str(entry["frame_dir"]), int(entry["label"])) for entry in content["annotations"]],
        }
        for index, entry in enumerate(content["annotations"]):
            points = np.asarray(entry["keypoint"])
            scores = entry.get("keypoint_score")
            metadata.setdefault("joints", points.shape[2])
            axes = "xyz"[: points.shape[3]]
            metadata.setdefault("coordinates", axes if scores is None else f"{axes}c")
            values = points if scores is None else np.concatenate([points, np.asarray(scores)[..., None]], -1)
            np.save(output_directory / f"{index}.npy", values.swapaxes(0, 1), allow_pickle=False)
    except OSError:
        raise
    except Exception as error:  # A pickle with other content can raise any exception.
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        raise UserError(f"Cannot read {location} as a pyskl file: {cause}.") from error
    if not metadata["samples"]:
        raise UserError(f"{location} holds no annotations.")
    (output_directory / "index.json").write_text(json.dumps(metadata))
