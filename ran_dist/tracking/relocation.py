"""Updates the absolute artifact URIs in the database of a home directory that was copied or moved."""

import os
import shutil
import sqlite3
from pathlib import Path

from ran_dist import leases, storage
from ran_dist.tracking.migration import open_database

URI_COLUMNS = (
    ("experiments", "artifact_location"),
    ("runs", "artifact_uri"),
    ("logged_models", "artifact_location"),
    ("model_versions", "source"),
    ("model_versions", "storage_location"),
)
# The database may hold other programs' experiments too, whose artifacts can be anywhere.
OWN_EXPERIMENTS_QUERY = """
    SELECT artifact_location FROM experiments
    WHERE artifact_location LIKE 'file:%/artifacts/%' AND EXISTS (
        SELECT 1 FROM experiment_tags WHERE experiment_tags.experiment_id = experiments.experiment_id
        AND key = 'mlflow.experimentKind' AND value = 'custom_model_development'
    )
"""


def relocate_artifacts(database: Path) -> None:
    """Point the URIs of earlier home directories to the one that holds `database`. Skip a read-only home."""
    if not _find_previous_roots(database) or not os.access(database.parent, os.W_OK):
        return
    root = _get_artifact_root(database)
    with leases.get_host_lock("database"), open_database(database) as connection, connection:
        previous_roots = _find_previous_roots(database)
        for previous_root in previous_roots:
            _copy_missing_artifacts(connection, previous_root, root)
        for previous_root in previous_roots:
            for table, column in URI_COLUMNS:
                connection.execute(
                    f"UPDATE {table} SET {column} = :new || substr({column}, length(:old) + 1) "
                    f"WHERE substr({column}, 1, length(:old)) = :old",
                    {"old": previous_root, "new": root},
                )


def resolve_artifact_uri(database: Path, uri: str) -> str:
    """Return where `uri` is now. It differs only in a read-only home, whose database cannot be updated."""
    for previous_root in _find_previous_roots(database):
        if uri.startswith(previous_root):
            return _get_artifact_root(database) + uri.removeprefix(previous_root)
    return uri


def _get_artifact_root(database: Path) -> str:
    return f"{database.parent.as_uri()}/artifacts/"


def _find_previous_roots(database: Path) -> list[str]:
    """Return the URIs of the other ``artifacts/`` directories that ran-dist's experiments refer to."""
    with open_database(database) as connection:
        locations = [location for (location,) in connection.execute(OWN_EXPERIMENTS_QUERY)]
    previous_roots = set()
    for location in locations:
        directory = Path.from_uri(location)
        if directory.parent.name != "artifacts" or directory.parents[1].resolve() == database.parent.resolve():
            continue
        # Artifacts that exist only at their stored location belong to a home directory only if it has a database.
        is_elsewhere = directory.exists() and not (database.parent / "artifacts" / directory.name).exists()
        if not is_elsewhere or (directory.parents[1] / database.name).exists():
            previous_roots.add(location.rpartition("/")[0] + "/")
    return sorted(previous_roots)


def _copy_missing_artifacts(connection: sqlite3.Connection, previous_root: str, root: str) -> None:
    """Copy the files of this database's runs that exist only under `previous_root`.

    A copy of a home directory has such runs if a program wrote to it before its URIs were updated.
    """
    for (uri,) in connection.execute("SELECT artifact_uri FROM runs").fetchall():
        if not uri.startswith(previous_root):
            continue
        source_directory = Path.from_uri(uri)
        target_directory = Path.from_uri(root + uri.removeprefix(previous_root))
        for directory, _, names in source_directory.walk():
            for name in names:
                target = target_directory / directory.relative_to(source_directory) / name
                if not target.exists():
                    with storage.write_atomically(str(target)) as staged_path:
                        shutil.copyfile(directory / name, staged_path)
