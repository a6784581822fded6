from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from ran_dist.datasets import splits
from ran_dist.datasets.subsampling import subsample
from tests.datasets.test_splits import create_balanced_rows, create_manifest


def get_strata(manifest):
    return set(zip(manifest.get_column("split"), manifest.get_column("label"), strict=True))


def test_a_subsample_keeps_every_class_in_every_split():
    manifest = splits.complete_splits(create_manifest(create_balanced_rows(100)), 0.15, 0)
    assert subsample(manifest, 0.2).split_counts == {"train": 34, "val": 6}
    assert subsample(manifest, 1e-9).split_counts == {"train": 2, "val": 2}


@given(
    recordings=st.lists(st.lists(st.sampled_from("abcd"), min_size=1, max_size=6), min_size=2, max_size=40),
    fraction=st.floats(1e-9, 1),
)
def test_a_subsample_keeps_whole_recordings_and_every_class(recordings, fraction):
    rows = [
        {"digest": str(index), "label": label, "span": [start, start + 1], "split": ("train", "val")[index % 2]}
        for index, labels in enumerate(recordings)
        for start, label in enumerate(labels)
    ]
    manifest = create_manifest(rows)

    actual = subsample(manifest, fraction)

    action_counts = Counter(actual.get_column("digest"))
    assert all(count == len(recordings[int(digest)]) for digest, count in action_counts.items())
    assert get_strata(actual) == get_strata(manifest)
    assert len(action_counts) <= fraction * len(recordings) + len(get_strata(manifest))
