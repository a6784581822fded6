from collections import Counter, defaultdict

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from ran_dist import UserError
from ran_dist.datasets import splits
from ran_dist.datasets.manifest import Manifest, Sample, table_of


def create_manifest(rows):
    samples = []
    for index, row in enumerate(rows):
        defaults = {"id": f"{index:04}", "location": "", "digest": str(index)}
        samples.append(Sample(**defaults | row))
    return Manifest(table=table_of(samples), kind="images")


def create_balanced_rows(rows_per_class, **fields):
    return [{"label": label, **fields} for label in "ab" for _ in range(rows_per_class)]


def test_unsplit_data_gets_a_stratified_three_way_split():
    manifest = splits.complete_splits(create_manifest(create_balanced_rows(100)), 0.15, 0.15)
    counts = Counter(zip(manifest.get_column("label"), manifest.get_column("split"), strict=True))
    expected_per_class = {"train": 70, "val": 15, "test": 15}
    assert counts == {(label, split): count for label in "ab" for split, count in expected_per_class.items()}


def test_an_official_split_is_kept():
    manifest = splits.complete_splits(
        create_manifest(create_balanced_rows(20, split="train") + create_balanced_rows(5, split="test")), 0.15, 0.15
    )
    assert manifest.split_counts == {"train": 34, "val": 6, "test": 10}
    assert manifest.get_column("split")[40:] == ["test"] * 10


@given(
    st.lists(
        st.fixed_dictionaries(
            {
                "label": st.sampled_from("abc"),
                "digest": st.integers(0, 150).map(str),
                "group": st.none() | st.integers(0, 30).map(str),
            }
        ),
        min_size=20,
        max_size=80,
    )
)
def test_groups_and_duplicates_stay_in_one_split_and_every_class_is_in_train(rows):
    try:
        manifest = splits.complete_splits(create_manifest(rows), 0.2, 0.2)
    except UserError as error:
        assume("too few" not in str(error))
        raise
    assume(not manifest.notes)
    splits_by_key = defaultdict(set)
    for row in manifest.table.to_pylist():
        splits_by_key["digest", row["digest"]].add(row["split"])
        splits_by_key["group", row["group"] or row["id"] + " alone"].add(row["split"])
    assert all(len(split_names) == 1 for split_names in splits_by_key.values())
    assert (len(manifest), manifest.select_splits("train").classes) == (len(rows), manifest.classes)


def create_subject_manifest(subject_count):
    return create_manifest(
        [row for subject in range(subject_count) for row in create_balanced_rows(10, group=str(subject))]
    )


@pytest.mark.parametrize(
    ("subject_count", "ungrouped_splits"), [(1, ["test", "validation"]), (2, ["validation"]), (3, [])]
)
def test_too_few_subjects_fall_back_to_a_split_by_file_with_a_note(subject_count, ungrouped_splits):
    manifest = splits.complete_splits(create_subject_manifest(subject_count), 0.15, 0.15)
    assert list(manifest.split_counts) == ["train", "val", "test"]
    assert manifest.notes == [splits.TOO_FEW_SUBJECTS_NOTE.format(split) for split in ungrouped_splits]
    test_groups = set(manifest.select_splits("test").get_column("group"))
    assert test_groups.isdisjoint(manifest.select_splits("train").get_column("group")) == (subject_count > 1)


@pytest.mark.parametrize(
    ("subject_count", "fold_count", "note"), [(7, 4, None), (3, 3, "only 3 subjects"), (1, 4, "too few")]
)
def test_folds_test_every_sample_once_and_separate_subjects_if_possible(subject_count, fold_count, note):
    final_partition, *folds = splits.create_partitions(create_subject_manifest(subject_count), 4, 0.15, 0.15)
    assert len(folds) == fold_count
    assert list(final_partition.split_counts) == ["train", "val"]
    test_ids = [sample_id for fold in folds for sample_id in fold.select_splits("test").get_column("id")]
    assert sorted(test_ids) == final_partition.get_column("id")
    if note:
        assert note in final_partition.notes[0]
    else:
        assert not final_partition.notes
    for fold in folds:
        assert fold.select_splits("test").classes == ["a", "b"]
        group_split_pairs = set(zip(fold.get_column("group"), fold.get_column("split"), strict=True))
        assert len(group_split_pairs) == (subject_count if subject_count > 1 else 3)


def test_the_split_depends_on_content_and_not_on_names():
    rows = [row | {"digest": f"d{index}"} for index, row in enumerate(create_balanced_rows(30))]
    original_order = splits.complete_splits(create_manifest(rows), 0.15, 0.15)
    reversed_order = splits.complete_splits(create_manifest(rows[::-1]), 0.15, 0.15)
    assert original_order.compute_fingerprint() == reversed_order.compute_fingerprint()


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (create_balanced_rows(1), "too few samples"),
        (create_balanced_rows(3, split="test"), "nothing to train on"),
        ([*create_balanced_rows(5, split="train"), {"label": "A", "split": "test"}], "no sample of A"),
    ],
)
def test_data_that_cannot_be_split_raises_a_user_error(rows, message):
    with pytest.raises(UserError, match=message):
        splits.complete_splits(create_manifest(rows), 0.15, 0.15)
