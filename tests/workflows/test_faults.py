"""Tests faults during screening. Faults under Ray Train and on several nodes are tested in tests/cluster."""

import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import ran_dist
from ran_dist import config_loader, datasets, leases, storage
from ran_dist.search import resume
from ran_dist.search.backbone_selection import BackboneSelection
from ran_dist.search.budget import TimeBudget
from ran_dist.search.stages.base import Schedule
from ran_dist.search.state_store import StateStore
from ran_dist.tracking import registry, store
from ran_dist.trials.stage import TrialRecord, get_run_directory
from tests import helpers


def summarize_trials(runs):
    return [(run.data.params, run.data.metrics["val_loss"], run.data.tags["outcome"]) for run in runs]


def test_a_search_resumed_after_a_killed_process_and_a_write_error_has_the_same_trials(
    image_sweep, colour_dataset, image_sweep_settings, session_home
):
    def inject_faults():
        (sweep_run,) = helpers.wait_until(lambda: search_runs("attributes.run_name like 'tune%'"))
        run_directory = Path(get_run_directory(sweep_run.info.run_id))
        helpers.wait_until(lambda: (run_directory / "ledger").exists())
        blocking_file = run_directory / "trial-8"
        blocking_file.touch()
        helpers.wait_until(lambda: list(run_directory.glob("trial-*/epoch-*")))
        descendants = filter(helpers.is_alive, psutil.Process().children(recursive=True))
        trial_process = next(process for process in descendants if "Trainable" in " ".join(process.cmdline()))
        trial_process.kill()
        return blocking_file

    def search_runs(query=""):
        return store.create_client().search_runs([store.get_or_create_experiment("disturbed")], query)

    with ThreadPoolExecutor(1) as pool, pytest.raises(ran_dist.UserError, match=r"Cannot write .*trial-8"):
        injection = pool.submit(inject_faults)
        ran_dist.tune(colour_dataset, "disturbed", finalists=0, **image_sweep_settings)
    runs_before = {run.info.run_id: run.info for run in search_runs()}
    assert {info.status for info in runs_before.values()} == {"FINISHED", "KILLED", "FAILED"}
    injection.result().unlink()

    result = ran_dist.tune(colour_dataset, "disturbed", finalists=0, **image_sweep_settings)

    assert summarize_trials(helpers.get_trial_runs(result)) == summarize_trials(
        helpers.get_trial_runs(image_sweep)[:10]
    )
    runs_after = {run.info.run_id: run.info for run in search_runs()}
    assert runs_after.keys() >= runs_before.keys()
    assert [info.status for info in runs_after.values()] == ["FINISHED"] * 11
    for run_id, info in runs_before.items():
        if info.status == "FINISHED":
            assert runs_after[run_id].end_time == info.end_time
    assert registry.register_version("disturbed", None, result.run_id, {}) == result.version == 1
    assert not StateStore(get_run_directory(result.run_id)).stored_values


def test_the_resume_key_depends_on_data_settings_and_weights_but_not_on_the_location(colour_dataset, tmp_path):
    def compute_key(data=colour_dataset, command="tune", weights="a", **settings):
        return resume.compute_resume_key(
            command, config_loader.build_tune_settings(settings), [datasets.read(data)], [weights]
        )

    copied_data = shutil.copytree(colour_dataset, tmp_path / "moved")
    assert compute_key(copied_data) == compute_key()
    keys = [
        compute_key(),
        compute_key(command="train"),
        compute_key(weights="b"),
        compute_key(lr=0.1),
        compute_key(budget="1h"),
        compute_key(holdout="a=b"),
    ]
    (copied_data / "test/red/000.png").write_bytes(helpers.create_image(seed=999))
    keys.append(compute_key(copied_data))
    (copied_data / "train/red/000.png").rename(copied_data / "train/blue/999.png")
    assert len({*keys, compute_key(copied_data)}) == 8


def test_only_a_stopped_run_with_the_same_key_is_resumed_with_its_remaining_time():
    def open_run(resume_key="same", elapsed_seconds=0):
        time_budget = TimeBudget(time.time() - elapsed_seconds, 60)
        return resume.open_sweep("tune", "twice", resume_key, {}, time_budget)

    with pytest.raises(KeyboardInterrupt), open_run(elapsed_seconds=40) as (first_run, *_):
        with open_run() as (concurrent_run, *_):
            assert concurrent_run.id != first_run.id
            assert leases.is_held(first_run.id)
        raise KeyboardInterrupt
    with open_run("other") as (other_run, *_):
        assert other_run.id != first_run.id
    with open_run() as (resumed_run, _, time_budget):
        assert resumed_run.id == first_run.id
        assert 40 <= time_budget.elapsed_seconds < 60
    with open_run() as (new_run, *_):
        assert new_run.id != first_run.id


def test_a_state_store_of_format_1_loads(tmp_path):
    documents = json.loads((Path(__file__).parent / "formats/ledger-1.json").read_text())
    for name, document in documents.items():
        storage.write(f"{tmp_path}/ledger/{name}", json.dumps(document).encode())
    state_store = StateStore(str(tmp_path))
    (record,) = state_store.load_all("trial-", TrialRecord)
    plan = state_store.load("screen", Schedule).plans[0]
    assert record.trial == plan.planned[0]
    assert record.best_epoch.scores
    assert plan.space["lr"].low > 0
    assert state_store.load("supply", BackboneSelection).backbones == [record.trial.backbone]
    assert state_store.load("seconds", float) > 0
