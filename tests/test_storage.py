"""Tests of atomic writes, also on a full disk."""

import contextlib
import resource

import numpy as np
import pytest

from ran_dist import UserError, storage
from ran_dist.cache.feature_store import FeatureStore
from ran_dist.tracking import store


@contextlib.contextmanager
def limit_file_size(max_bytes):
    """Make a write beyond `max_bytes` fail as on a full disk."""
    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (max_bytes, hard_limit))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, (soft_limit, hard_limit))


def test_full_disk_leaves_the_file_unchanged(tmp_path):
    file = str(tmp_path / "checkpoint")
    storage.write(file, b"old")
    with pytest.raises(UserError, match="the disk is full"), limit_file_size(1000):
        storage.write(file, bytes(2000))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_full_disk_leaves_the_feature_store_unchanged(tmp_path):
    features = FeatureStore(str(tmp_path))
    features.add_entries([("small", (np.zeros(2), [0]))])
    with pytest.raises(UserError, match="the disk is full"), limit_file_size(10_000):
        features.add_entries([("fits", (np.zeros(2), [0])), ("large", (np.zeros(10_000), [0]))])
    assert features.load_entries(["small", "fits", "large"]).keys() == {"small"}
    assert len(list(tmp_path.iterdir())) == 1


def test_directory_is_written_atomically_and_the_first_writer_wins(tmp_path):
    directory = str(tmp_path / "unpacked")
    with storage.write_atomically(directory) as slow_path:
        with storage.write_atomically(directory) as quick_path:
            for staging_path, name in ((slow_path, "slow"), (quick_path, "quick")):
                staging_path.mkdir()
                (staging_path / name).touch()
            assert not storage.is_complete(directory)
        assert storage.is_complete(directory)
    assert storage.list_files(str(tmp_path)) == ["unpacked/quick"]


def test_a_home_on_s3_needs_a_tracking_store(monkeypatch):
    monkeypatch.setenv("RAN_DIST_HOME", "s3://people/ran-dist")
    with pytest.raises(UserError, match="set MLFLOW_TRACKING_URI"):
        store.get_tracking_uri()
