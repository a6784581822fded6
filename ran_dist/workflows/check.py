"""Implements ``check``, which summarizes a data set and its problems."""

from collections import Counter
from pathlib import Path
from typing import Any

from ran_dist import datasets
from ran_dist.config import Settings
from ran_dist.datasets import holdout, labels, leaks, partitioning
from ran_dist.datasets.manifest import Manifest
from ran_dist.errors import UserError


def check_dataset(
    data: str | Path, dataset: str | None, protocol: str | None, joints: str | None, coordinates: str | None
) -> dict[str, Any]:
    """Read and partition `data` with the default settings of ``tune``, and return its summary."""
    manifest = datasets.read(data, dataset, protocol, joints=joints, coordinates=coordinates)
    labels.require_classes(manifest)
    errors = []
    try:
        partitions = partitioning.create_partitions(manifest, Settings())
    except UserError as error:
        errors.append(str(error))
        partitions = [manifest]
    return {
        "dataset": manifest.layout,
        "protocol": manifest.protocol,
        "kind": manifest.kind,
        "holds": datasets.describe_format(partitions[0]),
        "untrimmed": manifest.untrimmed,
        "samples": len(manifest),
        "classes": manifest.classes,
        "per_class": dict(sorted(Counter(manifest.get_column("label")).items())),
        "splits": manifest.split_counts,
        "folds": _count_test_samples_per_fold(manifest),
        "attributes": holdout.count_attribute_values(manifest),
        "notes": partitioning.collect_notes(partitions),
        "errors": errors,
        "unreadable": manifest.unreadable,
        "near_copies": len(set(manifest.get_column("digest"))) - len(set(manifest.get_original_digests())),
        "leaks": leaks.find_leaks(manifest),
    }


def _count_test_samples_per_fold(manifest: Manifest) -> list[int]:
    splits_by_sample = filter(None, manifest.get_column("folds"))
    splits_by_fold = zip(*splits_by_sample, strict=True)
    return [fold_splits.count("test") for fold_splits in splits_by_fold]
