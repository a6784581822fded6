import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ran_dist import UserError, datasets
from ran_dist.datasets import holdout, synthetic_skeletons
from ran_dist.datasets.manifest import Manifest, Sample, table_of
from tests import helpers


def create_lighting_manifest(subject_count):
    rows = itertools.product(range(subject_count), "ab", ("Dark", "dim", "bright"))
    samples = (
        Sample(
            id=str((subject, label, lighting)),
            location="",
            label=label,
            group=str(subject),
            attributes={"lighting": lighting, "subject": f"{subject:02}"},
            digest=str((subject, label, lighting)),
        )
        for subject, label, lighting in rows
    )
    return Manifest(table=table_of(samples), kind="images")


def create_partitions(manifest, *conditions, folds=None):
    return holdout.create_partitions(manifest, conditions, folds, 0.15, 0.15)


def get_attribute_values(manifest, name):
    return {dict(pairs)[name] for pairs in manifest.get_column("attributes")}


@given(subject_count=st.integers(6, 12), folds=st.sampled_from([None, 3]))
def test_the_held_out_value_is_not_trained_on_and_is_scored_on_test_subjects(subject_count, folds):
    for fold in create_partitions(create_lighting_manifest(subject_count), "Lighting = DARK", folds=folds):
        assert get_attribute_values(fold.select_splits("train", "val", "test"), "lighting") == {"dim", "bright"}
        test_subjects = get_attribute_values(fold.select_splits("test"), "subject")
        assert get_attribute_values(fold.select_splits("holdout"), "subject") == test_subjects
        assert 2 * len(fold.select_splits("holdout")) == len(fold.select_splits("test"))


def test_whole_subjects_can_be_held_out():
    (fold,) = create_partitions(create_lighting_manifest(8), "subject=3", "subject=004")
    assert get_attribute_values(fold.select_splits("holdout"), "subject") == {"03", "04"}
    assert fold.split_counts["holdout"] == 12
    assert not {"03", "04"} & get_attribute_values(fold.select_splits("train", "val", "test"), "subject")


def test_images_and_skeletons_have_attributes(tmp_path):
    photos = helpers.write_images(
        tmp_path / "photos", ["a/Lighting=dark/1.png", "b/x_lighting=dim_iso=1.5.png", "b/2.png"]
    )
    assert holdout.count_attribute_values(datasets.read(photos)) == {
        "iso": {"1.5": 1},
        "lighting": {"dark": 1, "dim": 1},
    }
    synthetic_skeletons.write_ntu(
        tmp_path / "ntu",
        synthetic_skeletons.generate_ntu_names(subject_count=5, action_count=2),
        frame_count_range=(4, 6),
    )
    # Camera 1 is this protocol's whole test set, so a new test set is drawn from the other cameras.
    (fold,) = create_partitions(datasets.read(tmp_path / "ntu", protocol="xview"), "camera=1")
    assert get_attribute_values(fold.select_splits("holdout"), "camera") == {"1"}
    assert get_attribute_values(fold.select_splits("test"), "camera") == {"2", "3"}


@pytest.mark.parametrize(
    ("conditions", "message"),
    [
        (["dark"], "such as lighting=dark"),
        (["light=dark"], "It has: lighting, subject"),
        (["lighting=red"], "Dark, bright, dim"),
        (["lighting=dark", "lighting=dim", "lighting=bright"], "leaves nothing of a, b"),
    ],
)
def test_an_invalid_holdout_condition_raises_a_user_error(conditions, message):
    with pytest.raises(UserError, match=message):
        create_partitions(create_lighting_manifest(3), *conditions)
