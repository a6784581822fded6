"""User-facing exceptions, and functions that format their messages."""

from collections.abc import Iterable


class UserError(Exception):
    """The input or the settings are invalid. The message names the cause and how to fix it."""


class UnreadableError(UserError):
    """One file cannot be decoded. That file is skipped, and the run continues."""


class StorageError(UserError, OSError):
    """A location cannot be reached or written. This aborts the command, and does not count as a failed trial."""


# These are permanent properties of one file, which is skipped. Any other `OSError` is a failure of the storage.
PATH_ERRORS = (FileNotFoundError, IsADirectoryError, NotADirectoryError, PermissionError)
UNREADABLE_FILE_ERRORS = (UnreadableError, *PATH_ERRORS)


def format_list(names: Iterable[object], max_count: int = 5) -> str:
    """Join the first `max_count` of `names` with commas, and append the number of omitted names."""
    texts = [str(name) for name in names]
    suffix = f" and {len(texts) - max_count} more" if len(texts) > max_count else ""
    return ", ".join(texts[:max_count]) + suffix


def get_root_cause(error: BaseException) -> BaseException:
    """Return the exception at the start of the chain of explicit causes of `error`."""
    while error.__cause__ is not None:
        error = error.__cause__
    return error


def summarize_error(error: BaseException, max_length: int = 300) -> str:
    """Return the type and the message of `error` on one line."""
    message = " ".join(str(error).split())[:max_length].rstrip(".")
    return f"{type(error).__name__}: {message}" if message else type(error).__name__


def get_last_line(error: object) -> str:
    """Return the last line of `error`, which states the cause even if it includes tracebacks of other processes."""
    return (str(error).strip() or type(error).__name__).splitlines()[-1]
