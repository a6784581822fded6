"""Creates the SQLite database in the home directory, and migrates it to the schema of the installed MLflow."""

import contextlib
import functools
import sqlite3
import tempfile
from pathlib import Path

from ran_dist import leases
from ran_dist.errors import UserError, summarize_error
from ran_dist.progress import log_progress
from ran_dist.storage_errors import describe_storage_error

# MLflow waits equally long for a lock on the database.
BUSY_TIMEOUT_SECONDS = 20


def open_database(database: Path) -> contextlib.closing[sqlite3.Connection]:
    """Return a context manager that opens `database` and closes the connection on exit."""
    return contextlib.closing(sqlite3.connect(database, timeout=BUSY_TIMEOUT_SECONDS))


def upgrade_schema(database: Path) -> None:
    """Create `database`, or back it up and migrate it, unless it has the installed MLflow's schema."""
    revisions = list_revisions()
    if _read_revision(database) == revisions[0]:
        return
    with leases.get_host_lock("database"):
        revision = _read_revision(database)
        if revision == revisions[0]:  # Another command held the lock.
            return
        if revision is not None and revision not in revisions:
            raise UserError(
                f"{database} was written by a later MLflow than the installed one. Run: pip install --upgrade mlflow"
            )
        _migrate(database, revision)


@functools.cache
def list_revisions() -> list[str]:
    """Return the schema revisions that the installed MLflow knows, the latest first."""
    from alembic.script import ScriptDirectory
    from mlflow.store import db_migrations

    scripts = ScriptDirectory(Path(db_migrations.__file__).parent)
    return [script.revision for script in scripts.walk_revisions()]


def _read_revision(database: Path) -> str | None:
    if not database.exists():
        return None
    with open_database(database) as connection:
        if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone():
            return None
        row = connection.execute("SELECT version_num FROM alembic_version").fetchone()
    return row[0] if row else None


def _migrate(database: Path, revision: str | None) -> None:
    """Migrate a copy, and write it back in one transaction, because MLflow's migrations are not transactional."""
    with (
        open_database(database) as original,
        tempfile.TemporaryDirectory(".partial", ".", database.parent) as directory,
    ):
        data_version = original.execute("PRAGMA data_version").fetchone()
        copy = Path(directory, database.name)
        _copy_database(original, copy)
        if revision is not None:
            backup = database.with_name(f"{database.name}.{revision}.backup")
            _copy_database(original, backup)
            log_progress(f"Migrating {database} for the installed MLflow. Its backup is {backup}.")
        _run_mlflow_upgrade(copy, database)
        if original.execute("PRAGMA data_version").fetchone() != data_version:
            raise UserError(f"Another program wrote to {database} during its migration. Stop it, and try again.")
        with open_database(copy) as migrated:
            migrated.backup(original)


def _copy_database(source: sqlite3.Connection, target: Path) -> None:
    with open_database(target) as connection:
        source.backup(connection)


def _run_mlflow_upgrade(copy: Path, database: Path) -> None:
    import mlflow.db

    try:
        mlflow.db.upgrade.main([f"sqlite:///{copy}"], standalone_mode=False)
    except Exception as error:  # A migration script can raise any type.
        cause = describe_storage_error(error) or summarize_error(error)
        raise UserError(f"Cannot migrate {database}, which is unchanged. {cause}") from error
