"""Converts the errors of a full, read-only or failing disk or database into one message."""

import contextlib
import errno
from collections.abc import Iterator

from ran_dist.errors import StorageError, UserError

NO_SPACE_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
NO_ACCESS_ERRNOS = (errno.EROFS, errno.EACCES, errno.EPERM, errno.ENOTDIR, errno.EEXIST)
NO_SPACE_HINT = "`ran-dist clean` frees the caches."
HOME_HINT = "If the path is under RAN_DIST_HOME, set that variable to a writable directory."
SQLITE_HINTS = {
    "SQLITE_FULL": NO_SPACE_HINT,
    "SQLITE_READONLY": "Make it and its directory writable, or set RAN_DIST_HOME to a writable directory.",
    "SQLITE_CANTOPEN": "Check the permissions and the free space of its directory.",
    "SQLITE_IOERR": "Check the free space and the health of its disk.",
    "SQLITE_BUSY": "Stop the program that is writing to it.",
    "SQLITE_CORRUPT": "Restore mlflow.db from a backup.",
    "SQLITE_NOTADB": "Restore mlflow.db from a backup.",
}


@contextlib.contextmanager
def explain_storage_errors() -> Iterator[None]:
    """Raise `StorageError` in place of any exception that a disk or an SQLite database caused."""
    try:
        yield
    except UserError:
        raise
    except Exception as error:
        if message := describe_storage_error(error):
            raise StorageError(message) from error
        raise


def describe_storage_error(error: BaseException) -> str | None:
    """Return a message for the disk or SQLite error among `error` and its causes, or None if there is none."""
    # An extended result code, such as SQLITE_READONLY_DIRECTORY, starts with the name of its primary code.
    sqlite_code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
    if sqlite_code in SQLITE_HINTS:
        return f"Cannot use MLflow's database: {error}. {SQLITE_HINTS[sqlite_code]}"
    if isinstance(error, OSError):
        if error.errno in NO_SPACE_ERRNOS:
            return f"Cannot write {error.filename or 'a file'}: the disk is full. {NO_SPACE_HINT}"
        if error.filename and error.errno in NO_ACCESS_ERRNOS:
            return f"Cannot access {error.filename}: {error.strerror}. {HOME_HINT}"
        if error.errno in (errno.EIO, errno.ESTALE):
            return f"Cannot access {error.filename or 'a file'}: {error.strerror}."
    return describe_storage_error(error.__cause__) if error.__cause__ else None
