"""Tests home directories that were copied, moved or written by another MLflow version, and unwritable ones."""

import contextlib
import shutil
import sqlite3
from pathlib import Path

import pytest
from alembic import command
from mlflow import MlflowClient
from mlflow.store.db import utils as mlflow_database

import ran_dist
from ran_dist import UserError
from ran_dist.tracking import registry, store
from tests import helpers
from tests.golden import inputs, outputs, snapshot
from tests.golden.test_golden import EXPECTED, assert_matches


@pytest.fixture
def released_home(tmp_path, monkeypatch):
    home = snapshot.restore_home(snapshot.FORMAT_1, tmp_path / "home", recorded_root=tmp_path)
    monkeypatch.setenv("RAN_DIST_HOME", str(home))
    return home


def assert_models_load():
    assert_matches(outputs.get_prediction("images"), EXPECTED["prediction/images"])


def list_artifacts(home):
    return sorted(path.relative_to(home) for path in (home / "artifacts").rglob("*"))


def execute_sql(database, statement):
    with contextlib.closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_a_copy_stores_new_versions_and_works_after_the_original_is_deleted(released_home, tmp_path, monkeypatch):
    original_artifacts = list_artifacts(released_home)
    monkeypatch.setenv("RAN_DIST_HOME", str(shutil.copytree(released_home, tmp_path / "a copy")))

    version = helpers.register_model("images", helpers.build_untrained_bundle("base", "images"))

    assert list_artifacts(released_home) == original_artifacts
    shutil.rmtree(released_home)
    assert ran_dist.load(f"images/{version}").metadata.classes == ["a", "b", "c"]
    assert_models_load()


def test_a_moved_home_keeps_its_models_runs_and_promoted_copies(released_home, tmp_path, monkeypatch):
    run_id = registry.find_model("images").run_id
    store.create_client().copy_model_version("models:/images/1", "production")
    for name in ("moved", "moved again"):
        released_home = released_home.rename(tmp_path / name)
        monkeypatch.setenv("RAN_DIST_HOME", str(released_home))
        assert ran_dist.load(f"runs:/{run_id}/model").metadata == ran_dist.load("production/1").metadata
        assert_models_load()
    assert Path(ran_dist.report("table")["csv"]).is_relative_to(released_home)
    assert not (tmp_path / "home").exists()


def test_a_version_that_a_copy_stored_in_the_original_is_recovered(released_home, tmp_path, monkeypatch):
    copy = shutil.copytree(released_home, tmp_path / "copy")
    (run_directory,) = (copy / "artifacts/images").iterdir()
    shutil.rmtree(run_directory)
    monkeypatch.setenv("RAN_DIST_HOME", str(copy))
    store.create_client()
    shutil.rmtree(released_home)
    assert_models_load()


def test_another_programs_experiment_keeps_its_artifact_location(released_home, tmp_path, monkeypatch):
    directory = tmp_path / "project/artifacts/foreign"
    directory.mkdir(parents=True)
    tags = {"mlflow.experimentKind": "custom_model_development"}
    store.create_client().create_experiment("foreign", directory.as_uri(), tags)
    monkeypatch.setenv("RAN_DIST_HOME", str(released_home.rename(tmp_path / "moved")))
    assert store.create_client().get_experiment_by_name("foreign").artifact_location == directory.as_uri()


def test_the_database_of_an_older_mlflow_is_backed_up_and_migrated(released_home):
    database = released_home / "mlflow.db"
    command.downgrade(mlflow_database._get_alembic_config(f"sqlite:///{database}"), "-2")
    ((old_revision,),) = execute_sql(database, "SELECT version_num FROM alembic_version")
    runs = execute_sql(database, "SELECT run_uuid, status FROM runs")

    assert_models_load()

    backup = released_home / f"mlflow.db.{old_revision}.backup"
    assert execute_sql(backup, "SELECT version_num FROM alembic_version") == [(old_revision,)]
    assert execute_sql(backup, "SELECT run_uuid, status FROM runs") == runs
    assert execute_sql(database, "SELECT run_uuid, status FROM runs") == runs


@pytest.mark.filterwarnings("ignore:Unnamed CHECK constraint")
def test_a_failed_migration_leaves_the_database_unchanged(released_home):
    database = released_home / "mlflow.db"
    # The migrations after this early revision add tables that exist already.
    execute_sql(database, "UPDATE alembic_version SET version_num = '451aebb31d03'")
    content = database.read_bytes()
    with pytest.raises(UserError, match=r"Cannot migrate .* which is unchanged"):
        ran_dist.load("images")
    assert database.read_bytes() == content


def test_the_database_of_a_later_mlflow_is_explained(released_home):
    execute_sql(released_home / "mlflow.db", "UPDATE alembic_version SET version_num = 'from-the-future'")
    with pytest.raises(UserError, match="pip install --upgrade mlflow"):
        ran_dist.load("images")


def test_a_promoted_copy_loads_and_leaves_no_file_in_the_working_directory(released_home, tmp_path, monkeypatch):
    working_directory = tmp_path / "empty"
    working_directory.mkdir()
    monkeypatch.chdir(working_directory)
    store.create_client().copy_model_version("models:/images/1", "staging")
    store.create_client().copy_model_version("models:/staging/1", "production")
    ran_dist.promote("production", 1)
    expected_card = ran_dist.load("images").metadata
    assert ran_dist.load("production").metadata == expected_card
    assert ran_dist.load(f"runs:/{registry.find_model('production').run_id}/model").metadata == expected_card
    assert "production" in [champion.name for champion in registry.list_champions()]
    assert not list(working_directory.iterdir())


def test_versions_are_registered_at_mlflow_registry_uri(released_home, tmp_path, monkeypatch):
    registry_uri = f"sqlite:///{shutil.copy(released_home / 'mlflow.db', tmp_path / 'registry.db')}"
    monkeypatch.setenv("MLFLOW_REGISTRY_URI", registry_uri)
    ran_dist.promote("shared", helpers.register_model("shared", helpers.build_untrained_bundle("lstm", "skeletons")))
    assert ran_dist.load("shared").version == 1
    assert MlflowClient(registry_uri, registry_uri).get_registered_model("shared").aliases == {"champion": 1}
    assert not execute_sql(released_home / "mlflow.db", "SELECT 1 FROM registered_models WHERE name = 'shared'")


def test_a_missing_database_driver_is_named(monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", "mysql+pymysql://user:secret@127.0.0.1/runs")
    with pytest.raises(UserError, match="needs the Python driver 'pymysql'"):
        ran_dist.load("images")


def assert_one_error_per_command(result, command_count, cause):
    messages = [line for line in result.stderr.splitlines() if line.startswith("Error: ")]
    assert "Traceback" not in result.stderr
    assert result.stdout.count("status 2") == len(messages) == command_count, result.stderr
    assert all(cause in message.lower().replace("-", "") for message in messages), result.stderr


@pytest.mark.slow
def test_a_read_only_home_predicts_from_a_new_path_and_rejects_writes(released_home, colour_dataset, tmp_path):
    version = helpers.register_model("images", helpers.build_untrained_bundle("base", "images"))
    mount_point = released_home.rename(tmp_path / "mounted")
    (tmp_path / "new.png").write_bytes(inputs.generate_image())
    script = f"""
        mount --bind -o ro {mount_point} {mount_point}
        ran-dist predict images {tmp_path}/new.png
        ran-dist promote images {version} || echo status $?
        ran-dist tune {colour_dataset} --name images || echo status $?
        ran-dist ui --port 0 || echo status $?
    """
    result = helpers.run_in_namespaces(script, "--mount", RAN_DIST_HOME=mount_point)
    assert f"new.png: {EXPECTED['prediction/images']['label']}" in result.stdout, result.stderr
    assert_one_error_per_command(result, command_count=3, cause="readonly")


@pytest.mark.slow
def test_a_full_home_gives_one_message(released_home, tmp_path):
    mount_point = tmp_path / "full"
    mount_point.mkdir()
    script = f"""
        mount -t tmpfs -o size=8m none {mount_point}
        cp {released_home}/mlflow.db {mount_point}
        cat /dev/zero >{mount_point}/filler 2>/dev/null || true
        ran-dist promote images 1 || echo status $?
        RAN_DIST_HOME={mount_point}/new ran-dist promote images 1 || echo status $?
    """
    result = helpers.run_in_namespaces(script, "--mount", RAN_DIST_HOME=mount_point)
    assert_one_error_per_command(result, command_count=2, cause="full")
