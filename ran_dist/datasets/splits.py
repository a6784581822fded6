"""Generates the splits that a data set lacks. They depend only on the files' content, and not on the seed."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ran_dist.datasets import duplicate_detection
from ran_dist.datasets.manifest import SPLITS, UNSPLIT, Manifest, compute_digest
from ran_dist.errors import UserError, format_list

TOO_FEW_SUBJECTS_NOTE = (
    "There are too few subjects to hold any out for {0}, so single files are held out instead. "
    "The {0} score is for people whom the model knows."
)
TOO_MANY_DUPLICATES_NOTE = (
    "Nearly all files are near-copies of each other, so some stand on both sides. The {0} score is too high."
)


class _FoldAssignment(NamedTuple):
    manifest: Manifest
    """The manifest, with a note for each constraint that was relaxed."""
    splits_by_row: list[list[str]]
    """The split of each row in each fold."""


class _Relaxation(NamedTuple):
    manifest: Manifest
    """The manifest without a column that constrains the splits."""
    note_template: str
    """The note that reports the relaxation. Its placeholder is the name of the split."""


def create_partitions(
    manifest: Manifest, fold_count: int | None, val_fraction: float, test_fraction: float
) -> list[Manifest]:
    """Return the partition of the registered model, followed by the cross-validation folds, if there are any.

    With cross-validation, the first partition has no test split, and each fold has its own validation split.
    `fold_count` replaces the official folds, and 1 disables cross-validation.
    """
    if (fold_count or manifest.fold_count) < 2:
        return [complete_splits(manifest, val_fraction, test_fraction)]
    if fold_count:
        manifest, splits_by_row = _assign_folds(manifest, fold_count)
    else:
        splits_by_row = manifest.get_column("folds")
    all_training = ["train"] * len(manifest)
    splits_by_fold = zip(*splits_by_row, strict=True)
    return [
        complete_splits(manifest.with_column("split", splits).select_splits(*SPLITS), val_fraction, 0)
        for splits in (all_training, *splits_by_fold)
    ]


def complete_splits(manifest: Manifest, val_fraction: float, test_fraction: float) -> Manifest:
    """Split an unsplit `manifest` three ways, or take a missing validation split from its training split."""
    if UNSPLIT in manifest.split_counts:
        with_test = _hold_out(manifest, UNSPLIT, "test", test_fraction)
        with_both = _hold_out(with_test, UNSPLIT, "val", val_fraction / (1 - test_fraction))
        # If there are too few samples for both splits, validation has priority.
        manifest = with_both if "val" in with_both.split_counts else _hold_out(manifest, UNSPLIT, "val", val_fraction)
        splits = ["train" if split == UNSPLIT else split for split in manifest.get_column("split")]
        manifest = manifest.with_column("split", splits)
    elif "val" not in manifest.split_counts:
        manifest = _hold_out(manifest, "train", "val", val_fraction)
    _validate_splits(manifest)
    return manifest


def _validate_splits(manifest: Manifest) -> None:
    training_classes = manifest.select_splits("train").classes
    if not training_classes:
        raise UserError(
            f"The data has {format_list(manifest.split_counts)} but nothing to train on. Add a train directory."
        )
    if untrained_classes := sorted(set(manifest.classes) - set(training_classes)):
        raise UserError(
            f"The training data has no sample of {format_list(untrained_classes)}, which another split has. "
            f"Its classes are {format_list(training_classes)}. Check the directory names, including their letter case."
        )
    if "val" not in manifest.split_counts:
        raise UserError("There are too few samples to hold any out. Each class needs two different ones at least.")


def _assign_folds(manifest: Manifest, fold_count: int) -> _FoldAssignment:
    """Assign the rows to `fold_count` stratified folds, without splitting a group unless there are too few."""
    rows = list(range(len(manifest)))
    targets = manifest.get_targets(manifest.classes)
    groups = _find_groups(manifest, rows)
    if 1 < len(groups) < fold_count and any(manifest.get_column("group")):
        fold_count = len(groups)
        manifest = manifest.with_note(
            f"There are only {fold_count} subjects, so there are {fold_count} folds, of one subject each."
        )
    for relaxed, note_template in _relax_constraints(manifest):
        if len(groups) < fold_count:
            relaxed_groups = _find_groups(relaxed, rows)
            if len(relaxed_groups) >= fold_count:
                manifest = manifest.with_note(note_template.format("test"))
                groups = relaxed_groups
    if len(groups) < fold_count:
        file_count = len(set(manifest.get_column("digest")))
        raise UserError(f"--folds is {fold_count}, but there are only {file_count} different files.")
    splits_by_row = [
        ["test" if fold == test_fold else "train" for fold in range(fold_count)]
        for test_fold in _balance_folds(groups, targets, fold_count)
    ]
    return _FoldAssignment(manifest, splits_by_row)


def _balance_folds(groups: list[list[int]], targets: np.ndarray, fold_count: int) -> np.ndarray:
    """Return each row's test fold. Each of `groups`, largest first, joins the fold with the fewest of its classes."""
    class_counts_by_fold = np.zeros((fold_count, targets.max() + 1))
    fold_by_row = np.zeros(len(targets), int)
    for group in sorted(groups, key=len, reverse=True):
        class_counts = np.bincount(targets[group], minlength=class_counts_by_fold.shape[1])
        fold_sizes = class_counts_by_fold.sum(1)
        class_overlaps = class_counts_by_fold @ class_counts
        fold = np.lexsort((fold_sizes, class_overlaps))[0]
        fold_by_row[group] = fold
        class_counts_by_fold[fold] += class_counts
    return fold_by_row


def _hold_out(manifest: Manifest, source_split: str, target_split: str, fraction: float) -> Manifest:
    """Move `fraction` of `source_split` to `target_split`, and relax the constraints if no group can be moved."""
    result = _move_groups(manifest, source_split, target_split, fraction)
    if target_split in result.split_counts:
        return result
    for relaxed, note_template in _relax_constraints(manifest):
        relaxed_result = _move_groups(relaxed, source_split, target_split, fraction)
        if target_split in relaxed_result.split_counts:
            note = note_template.format("validation" if target_split == "val" else target_split)
            return manifest.with_column("split", relaxed_result.get_column("split")).with_note(note)
    return result


def _relax_constraints(manifest: Manifest) -> Iterator[_Relaxation]:
    """Yield `manifest` without its groups, and then also without its near-duplicate clusters."""
    for column, note_template in (("group", TOO_FEW_SUBJECTS_NOTE), ("original", TOO_MANY_DUPLICATES_NOTE)):
        manifest = manifest.with_column(column, [None] * len(manifest))
        yield _Relaxation(manifest, note_template)


def _move_groups(manifest: Manifest, source_split: str, target_split: str, fraction: float) -> Manifest:
    """Move about `fraction` of each class to `target_split`, in whole groups, but never a class's last group."""
    splits = manifest.get_column("split")
    labels = manifest.get_column("label")
    rows = [row for row, split in enumerate(splits) if split == source_split]
    remaining_counts = Counter(labels[row] for row in rows)
    quotas = {label: max(round(count * fraction), 1) if fraction else 0 for label, count in remaining_counts.items()}
    for group in _find_groups(manifest, rows):
        class_counts = Counter(labels[row] for row in group)
        has_open_quota = any(quotas[label] > 0 for label in class_counts)
        if has_open_quota and all(remaining_counts[label] > count for label, count in class_counts.items()):
            for row in group:
                splits[row] = target_split
                quotas[labels[row]] -= 1
                remaining_counts[labels[row]] -= 1
    return manifest.with_column("split", splits)


def _find_groups(manifest: Manifest, rows: list[int]) -> list[list[int]]:
    """Return the sets of `rows` that share a group or are near-duplicates, in a pseudo-random order."""
    if not rows:
        return []
    digests = manifest.get_column("digest")
    originals = manifest.get_original_digests()
    group_names = manifest.get_column("group")
    # Each row is an edge between its near-duplicate cluster and its group.
    original_nodes = [originals[row] for row in rows]
    group_nodes = [f"group {group_names[row] or digests[row]}" for row in rows]
    nodes, node_indices = np.unique(original_nodes + group_nodes, return_inverse=True)
    edges = node_indices.reshape(2, -1)
    component_by_node = duplicate_detection.find_connected_components(edges, len(nodes))
    rows_by_component = defaultdict(list)
    for row, component in zip(rows, component_by_node[edges[0]], strict=True):
        rows_by_component[component].append(row)

    def get_shuffle_key(group: list[int]) -> str:
        return compute_digest(min(digests[row] for row in group).encode())

    return sorted(rows_by_component.values(), key=get_shuffle_key)
