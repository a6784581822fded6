import time

import pytest

import ran_dist
from ran_dist import leases, storage

FINISHED_RUN = "runs/" + "a" * 32
INTERRUPTED_RUN = "runs/" + "b" * 32
RUNNING_RUN = "runs/" + "c" * 32
CACHE_FILES = {"cache/v2/features/0/1.arrow", "cache/v1/weights/0.safetensors", "cache/archives/0/a.jpg"}
PERSISTENT_FILES = {
    "artifacts/poses/0/model/MLmodel",
    "reports/poses-1.html",
    "data/ppmi/a.jpg",
    "cache/mine.txt",
    "runs/mine/a",
}
SWEEP_FILES = {
    f"{FINISHED_RUN}/trial-1/checkpoint.safetensors",
    f"{INTERRUPTED_RUN}/ledger/a.json",
    f"{RUNNING_RUN}/ledger/a.json",
}


@pytest.fixture
def list_remaining_files(tmp_path, monkeypatch):
    """Populate a home directory, and return a function that lists which of its files still exist."""
    monkeypatch.setenv("RAN_DIST_HOME", str(tmp_path))
    files = CACHE_FILES | PERSISTENT_FILES | SWEEP_FILES
    for file in files:
        storage.write(f"{tmp_path}/{file}", bytes(10))
    return lambda: files & set(storage.list_files(str(tmp_path)))


def test_clean_deletes_only_caches_and_finished_checkpoints(list_remaining_files):
    assert ran_dist.clean(dry_run=True)["freed"] == 40
    assert list_remaining_files() == CACHE_FILES | PERSISTENT_FILES | SWEEP_FILES
    assert ran_dist.clean()["freed"] == 40
    assert list_remaining_files() == PERSISTENT_FILES | {
        f"{INTERRUPTED_RUN}/ledger/a.json",
        f"{RUNNING_RUN}/ledger/a.json",
    }


def test_a_running_sweep_keeps_its_checkpoints_and_the_caches(list_remaining_files):
    with leases.hold_lease("c" * 32):
        ran_dist.clean(interrupted=True)
    assert list_remaining_files() == PERSISTENT_FILES | CACHE_FILES | {f"{RUNNING_RUN}/ledger/a.json"}


@pytest.mark.parametrize(("age_seconds", "is_kept"), [(5, True), (leases.EXPIRY_SECONDS + 5, False)])
def test_a_sweep_on_another_machine_counts_as_running_while_it_renews_its_lease(
    list_remaining_files, tmp_path, age_seconds, is_kept
):
    storage.write(f"{tmp_path}/running/{'c' * 32}", str(time.time() - age_seconds).encode())
    ran_dist.clean(interrupted=True)
    assert (f"{RUNNING_RUN}/ledger/a.json" in list_remaining_files()) == is_kept
    assert (tmp_path / "running" / ("c" * 32)).exists() == is_kept
