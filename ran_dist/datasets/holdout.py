"""Implements ``--holdout``: samples with a given attribute value are excluded from the search and scored separately."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ran_dist.datasets import splits
from ran_dist.datasets.manifest import HOLDOUT, UNSPLIT, Manifest, normalize_attribute_value
from ran_dist.errors import UserError, format_list

SUBJECT_OVERLAP_NOTE = (
    "The held-out samples show subjects that the model was trained on, so their score may be too high for new ones."
)


class Condition(NamedTuple):
    """A parsed ``--holdout`` argument, such as ``lighting=dark``."""

    attribute: str
    value: str


def count_attribute_values(manifest: Manifest) -> dict[str, dict[str, int]]:
    """Return the number of samples of `manifest` with each value of each attribute."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for pairs in manifest.get_column("attributes"):
        for name, value in pairs:
            counts[name][value] += 1
    return {name: dict(sorted(value_counts.items())) for name, value_counts in sorted(counts.items())}


def create_partitions(
    manifest: Manifest, conditions: Sequence[str], fold_count: int | None, val_fraction: float, test_fraction: float
) -> list[Manifest]:
    """Partition the samples that match none of `conditions`, and add the others as a holdout split.

    The result has the same structure as that of the `splits` module. With cross-validation, only the folds have a
    test split, so only they get the holdout split.
    """
    if not conditions:
        return splits.create_partitions(manifest, fold_count, val_fraction, test_fraction)
    is_held_out = _match_conditions(manifest, conditions)
    remaining = _remove_held_out(manifest, is_held_out, conditions)
    held_out = manifest.filter_rows(is_held_out)
    main_partition, *folds = splits.create_partitions(remaining, fold_count, val_fraction, test_fraction)
    if not folds:
        return [_add_holdout_split(main_partition, held_out)]
    return [main_partition, *(_add_holdout_split(fold, held_out) for fold in folds)]


def parse_condition(condition: str) -> Condition:
    """Split `condition` into an attribute and a value, both in lower case."""
    name, separator, value = (part.strip() for part in condition.lower().partition("="))
    if not (name and separator and value):
        raise UserError(f"--holdout is {condition!r}, but must be an attribute and a value, such as lighting=dark.")
    return Condition(name, value)


def _match_conditions(manifest: Manifest, conditions: Sequence[str]) -> list[bool]:
    """Return for each sample of `manifest` whether it matches any of `conditions`."""
    validated_conditions = {_validate_condition(condition, manifest) for condition in conditions}
    return [
        any((name, normalize_attribute_value(value)) in validated_conditions for name, value in pairs)
        for pairs in manifest.get_column("attributes")
    ]


def _remove_held_out(manifest: Manifest, is_held_out: Sequence[bool], conditions: Sequence[str]) -> Manifest:
    """Return the other samples of `manifest`. Their splits are reset if a required split is held out entirely."""
    remaining = manifest.filter_rows([not flag for flag in is_held_out])
    if lost_classes := sorted(set(manifest.classes) - set(remaining.classes)):
        raise UserError(
            f"--holdout {format_list(conditions)} leaves nothing of {format_list(lost_classes)} to train on."
        )
    if remaining.fold_count:
        return remaining
    has_train_and_test = {"train", "test"} <= remaining.split_counts.keys()
    lost_splits = manifest.split_counts.keys() - remaining.split_counts.keys()
    if lost_splits and not has_train_and_test:
        remaining = remaining.with_column("split", [UNSPLIT] * len(remaining))
        remaining = remaining.with_note("--holdout takes a whole split of the data, so the rest is split anew.")
    return remaining


def _add_holdout_split(partition: Manifest, held_out: Manifest) -> Manifest:
    """Add the samples of `held_out` whose groups the model of `partition` has not seen, as for its test split."""
    seen_groups = set(partition.select_splits("train", "val").get_column("group")) - {None}
    selected = held_out.filter_rows([group not in seen_groups for group in held_out.get_column("group")])
    if not len(selected):
        partition = partition.with_note(SUBJECT_OVERLAP_NOTE)
        selected = held_out
    return partition.concatenate(selected.with_column("split", [HOLDOUT] * len(selected)))


def _validate_condition(condition: str, manifest: Manifest) -> Condition:
    """Return `condition` with a normalised value, or raise `UserError` if no sample of `manifest` matches it."""
    name, value = parse_condition(condition)
    attribute_counts = count_attribute_values(manifest)
    if name not in attribute_counts:
        if attribute_counts:
            hint = f"It has: {format_list(attribute_counts, 10)}."
        else:
            hint = f"Name it in each path, as in waving/{name}={value}/1.mp4."
        raise UserError(f"The data has no attribute {name!r} to hold out. {hint}")
    if normalize_attribute_value(value) not in map(normalize_attribute_value, attribute_counts[name]):
        hint = " Another --protocol may have it." if manifest.protocol else ""
        raise UserError(
            f"No sample has {name}={value}. The values are: {format_list(attribute_counts[name], 10)}.{hint}"
        )
    return Condition(name, normalize_attribute_value(value))
