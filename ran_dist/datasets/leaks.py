"""Finds duplicates, near-duplicates, subjects and groups that leak across splits, and conflicting labels."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from ran_dist.datasets.manifest import UNUSED, Manifest, normalize_attribute_value


def find_leaks(manifest: Manifest) -> list[dict[str, Any]]:
    """Return each set of duplicates, subject and group that spans several splits of `manifest` or of a fold."""
    ids = manifest.get_column("id")
    fold_splits = zip(manifest.get_column("folds"), manifest.get_column("split"), strict=True)
    splits_by_row = [folds or [split] for folds, split in fold_splits]
    leaks = []
    for description, rows in _find_related_rows(manifest):
        for fold, splits in enumerate(zip(*(splits_by_row[row] for row in rows), strict=True), 1):
            if len(set(splits) - {UNUSED}) > 1:
                leak: dict[str, Any] = {**description, "files": [ids[row] for row in rows], "splits": list(splits)}
                if manifest.fold_count:
                    leak["fold"] = fold
                leaks.append(leak)
                break
    return leaks


def _find_related_rows(manifest: Manifest) -> Iterator[tuple[dict[str, str], list[int]]]:
    """Yield the kind and name of each set of rows that must be in the same split, and the rows."""
    digests = manifest.get_column("digest")
    originals = manifest.get_original_digests()
    subjects = _get_subjects(manifest)
    for rows in _group_rows(originals).values():
        is_exact = len({digests[row] for row in rows}) == 1
        yield {"kind": "copy" if is_exact else "near-copy"}, rows
    for rows in _group_rows(subjects).values():
        name = dict(manifest.table["attributes"][rows[0]].as_py())["subject"]
        yield {"kind": "subject", "subject": name}, rows
    for group, rows in _group_rows(manifest.get_column("group")).items():
        is_one_subject = subjects[rows[0]] and len({subjects[row] for row in rows}) == 1
        is_one_file = len({originals[row] for row in rows}) == 1
        if not (is_one_subject or is_one_file):  # Those were yielded above.
            yield {"kind": "group", "group": group}, rows


def _group_rows(keys: Sequence[str | None]) -> dict[str, list[int]]:
    rows_by_key = defaultdict(list)
    for row, key in enumerate(keys):
        if key:
            rows_by_key[key].append(row)
    return rows_by_key


def find_label_conflicts(manifest: Manifest) -> list[list[str]]:
    """Return the ids of each set of samples with the same content, box and span, but more than one label."""
    ids = manifest.get_column("id")
    labels = manifest.get_column("label")
    rows_by_content = defaultdict(list)
    for row, (input_key, span) in enumerate(zip(manifest.get_input_keys(), manifest.get_column("span"), strict=True)):
        rows_by_content[input_key, str(span)].append(row)
    conflicts = []
    for rows in rows_by_content.values():
        if len({labels[row] for row in rows}) > 1:
            conflicts.append([ids[row] for row in rows])
    return conflicts


def get_leak_mask(samples: Manifest, seen_samples: Manifest) -> list[bool]:
    """Return for each of `samples` whether `seen_samples` has a duplicate, a near-duplicate, its subject or group."""
    seen_keys = {key for keys in _get_relation_keys(seen_samples) for key in keys}
    return [not seen_keys.isdisjoint(keys) for keys in _get_relation_keys(samples)]


def _get_relation_keys(manifest: Manifest) -> Iterator[list[tuple[str, str]]]:
    for values in zip(
        manifest.get_original_digests(), _get_subjects(manifest), manifest.get_column("group"), strict=True
    ):
        yield [(kind, value) for kind, value in zip(("original", "subject", "group"), values, strict=True) if value]


def _get_subjects(manifest: Manifest) -> list[str | None]:
    subjects = (dict(pairs).get("subject") for pairs in manifest.get_column("attributes"))
    return [normalize_attribute_value(subject) if subject else subject for subject in subjects]
