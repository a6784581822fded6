"""Checks that the labels of a data set are suitable for training a classifier."""

from collections import Counter
from collections.abc import Sequence

from ran_dist.datasets.manifest import Manifest
from ran_dist.errors import UserError, format_list

# With fewer classes than this, one sample per class is a small data set, and splitting it reports that.
MIN_CLASSES_FOR_UNIQUENESS_CHECK = 10
MAX_LISTED_CLASSES = 20


def require_classes(manifest: Manifest) -> None:
    """Raise `UserError` if a classifier has only one class, or if most labels are unique."""
    classes = manifest.classes
    if len(classes) < 2 and not manifest.untrimmed:
        raise UserError(
            f"The data has only one class, {classes[0]!r}, and a classifier needs two or more. "
            "Give the directory that has one subdirectory per class."
        )
    if len(classes) >= MIN_CLASSES_FOR_UNIQUENESS_CHECK and len(classes) > len(manifest) / 2:
        raise UserError(
            f"The labels are mostly unique: {len(manifest):,} samples have {len(classes):,} different labels, such as "
            f"{format_list(map(repr, classes), max_count=3)}. Each class needs several samples. "
            "If the labels are measurements, "
            "such as angles, group them into ranges. If they are names or ids, use another column as the label."
        )


def require_no_lost_class(listed: Manifest, readable: Manifest) -> None:
    """Raise `UserError` if a class of `listed` has no sample in `readable`, which omits the unreadable files."""
    lost_classes = sorted(set(listed.classes) - set(readable.classes))
    if not lost_classes:
        return
    lost_ids = listed.filter_rows([label == lost_classes[0] for label in listed.get_column("label")]).get_column("id")
    # The id of a box or a span is its file's path, followed by "#".
    lost_files = {*lost_ids, *(sample_id.rpartition("#")[0] for sample_id in lost_ids)}
    reasons = (f"{entry['file']} ({entry['reason']})" for entry in readable.unreadable if entry["file"] in lost_files)
    raise UserError(
        f"No sample of class {format_list(map(repr, lost_classes))} can be read: {format_list(reasons, max_count=3)}. "
        "Repair or convert the files, or remove the class."
    )


def describe_unscored_classes(partitions: Sequence[Manifest]) -> list[str]:
    """Return one note for each of the validation and test splits that lacks a class.

    The first of `partitions` selects the registered model. A class is tested if any partition tests it.
    """
    validated_classes = set(partitions[0].select_splits("val").classes)
    tested_classes = {label for partition in partitions for label in partition.select_splits("test").classes}
    sample_counts = Counter(partitions[0].get_column("label"))
    notes = []
    for split_name, scored_classes in (("validation", validated_classes), ("test", tested_classes)):
        unscored_classes = sorted(sample_counts.keys() - scored_classes)
        if scored_classes and unscored_classes:
            names = format_list(
                (f"{label!r} ({sample_counts[label]:,})" for label in unscored_classes), MAX_LISTED_CLASSES
            )
            notes.append(
                f"The {split_name} score omits {len(unscored_classes):,} of {len(sample_counts):,} classes, which have "
                f"no {split_name} sample. With their sample counts: {names}."
            )
    return notes
