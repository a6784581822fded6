"""File access through ``pyarrow.fs``. A location is a local path or a URI."""

import contextlib
import functools
import hashlib
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
from pyarrow import fs

from ran_dist.errors import PATH_ERRORS, StorageError
from ran_dist.storage_errors import HOME_HINT, NO_ACCESS_ERRNOS, NO_SPACE_ERRNOS, NO_SPACE_HINT

# The number of concurrent requests to an object store. Each one mostly waits for the network.
MAX_CONCURRENT_REQUESTS = 16
# The delays before each retry of a remote request. Within each attempt, pyarrow retries a 503 or a timeout for six
# seconds, and a 403 not at all.
RETRY_DELAYS_SECONDS = (1, 4)


class ResolvedLocation(NamedTuple):
    """A file system, and the path of a location within it."""

    filesystem: fs.FileSystem
    path: str


def get_absolute_location(location: str | Path) -> str:
    """Return an absolute form of `location`, which refers to the same file in every process."""
    text = str(location)
    return text.rstrip("/") if "://" in text else Path(text).expanduser().resolve().as_posix()


def is_remote(location: str) -> bool:
    """Return whether `location` is a URI with a scheme other than ``file``."""
    return "://" in location and not location.startswith("file://")


def resolve_location(location: str) -> ResolvedLocation:
    """Return the file system of `location` and the path within it."""
    scheme, _, path = location.partition("://")
    if not is_remote(location):
        return ResolvedLocation(fs.LocalFileSystem(), path or location)
    bucket = path.partition("/")[0]
    return ResolvedLocation(_get_remote_filesystem(f"{scheme}://{bucket}"), path)


@functools.cache
def _get_remote_filesystem(bucket_uri: str) -> fs.FileSystem:
    try:
        return fs.FileSystem.from_uri(bucket_uri)[0]
    except (OSError, ValueError) as error:
        raise StorageError(f"Cannot reach {bucket_uri}: {error}") from error


def get_file_info(location: str) -> fs.FileInfo:
    """Return the type and the size of `location`. The type is ``NotFound`` if it does not exist."""
    filesystem, path = resolve_location(location)
    with _convert_os_errors(f"Cannot reach {location}"):
        return _run_with_retries(lambda: filesystem.get_file_info(path), location)


def exists(location: str) -> bool:
    """Return whether a file or a directory exists at `location`."""
    return bool(get_file_info(location).type != fs.FileType.NotFound)


def list_files(directory: str) -> list[str]:
    """Return the sorted relative paths of all files under `directory`. A missing directory counts as empty."""
    return sorted(get_file_sizes(directory))


def get_file_sizes(directory: str) -> dict[str, int]:
    """Return the size in bytes of every file under `directory`, by relative path."""
    filesystem, path = resolve_location(directory)
    selector = fs.FileSelector(path, recursive=True, allow_not_found=True)
    entries = _run_read(lambda: filesystem.get_file_info(selector), directory)
    return {entry.path[len(path) :].lstrip("/"): entry.size for entry in entries if entry.is_file}


def read(location: str, max_bytes: int | None = None) -> bytes:
    """Return the content of a file, or only its first `max_bytes`."""
    filesystem, path = resolve_location(location)

    def read_stream() -> bytes:
        with filesystem.open_input_stream(path, compression=None) as stream:
            return bytes(stream.read(max_bytes))

    return _run_read(read_stream, location)


def open_random_access(location: str) -> pa.NativeFile:
    """Open `location` for random access. A local file is memory-mapped."""
    filesystem, path = resolve_location(location)
    return pa.memory_map(path) if filesystem.type_name == "local" else filesystem.open_input_file(path)


def compute_sha256(location: str) -> str:
    """Return the hexadecimal SHA-256 of a file, or of the concatenated files of a directory."""
    filesystem, path = resolve_location(location)
    names = [] if get_file_info(location).is_file else list_files(location)
    files = [f"{path}/{name}" for name in names] or [path]

    def hash_files() -> str:
        sha256 = hashlib.sha256()
        for file in files:
            with filesystem.open_input_stream(file, compression=None) as stream:
                while chunk := stream.read(2**20):
                    sha256.update(chunk)
        return sha256.hexdigest()

    return _run_read(hash_files, location)


def download(location: str, target: Path) -> None:
    """Copy the file or directory at `location` to the local path `target`."""
    filesystem, path = resolve_location(location)
    if not get_file_info(location).is_file:
        target.mkdir()
    _run_read(lambda: fs.copy_files(path, str(target), source_filesystem=filesystem, chunk_size=2**24), location)


@contextlib.contextmanager
def use_local_copy(location: str) -> Iterator[Path]:
    """Yield a local path of `location`. A remote file or directory is downloaded for the duration of the block."""
    if not is_remote(location):
        yield Path(resolve_location(location).path)
        return
    with tempfile.TemporaryDirectory() as directory:
        local_copy = Path(directory, Path(location).name)
        download(location, local_copy)
        yield local_copy


def write(location: str, data: bytes) -> None:
    """Write `data` to `location` atomically."""
    with write_atomically(location) as path:
        path.write_bytes(data)


@contextlib.contextmanager
def open_output_stream(location: str) -> Iterator[pa.NativeFile]:
    """Yield an output stream whose content is written to `location` atomically when the block exits."""
    with write_atomically(location) as path, pa.OSFile(str(path), "wb") as stream:
        yield stream


@contextlib.contextmanager
def write_atomically(location: str) -> Iterator[Path]:
    """Yield a temporary path at which to create a file or a directory, and move it to `location` on exit.

    The result appears completely or not at all. For a remote directory, `is_complete` tells which.
    """
    message_prefix = f"Cannot write {location}"
    filesystem, target = resolve_location(location)
    local_parent = None if is_remote(location) else Path(target).parent
    with _convert_os_errors(message_prefix):
        if local_parent:
            local_parent.mkdir(parents=True, exist_ok=True)
        staging_directory = tempfile.TemporaryDirectory(suffix=".partial", prefix=".", dir=local_parent)
    with staging_directory:
        staging_path = Path(staging_directory.name, "partial")
        with _convert_os_errors(message_prefix, only_if_full=True):
            yield staging_path
        with _convert_os_errors(message_prefix):
            if local_parent:
                _move_atomically(staging_path, Path(target))
                return
            _run_with_retries(
                lambda: fs.copy_files(str(staging_path), target, destination_filesystem=filesystem), location
            )
            if staging_path.is_dir():  # An object store cannot rename, so a marker file records the completion.
                write(f"{location}.whole", b"")


def is_complete(directory: str) -> bool:
    """Return whether `write_atomically` has finished writing `directory`."""
    return exists(f"{directory}.whole" if is_remote(directory) else directory)


def _move_atomically(source: Path, target: Path) -> None:
    if source.is_file():
        with source.open("ab") as file:
            os.fsync(file.fileno())
    try:
        source.replace(target)
    except OSError:
        # If both are directories, another command has already written the same content.
        if not (source.is_dir() and target.is_dir()):
            raise


def remove(location: str) -> None:
    """Delete the file or the directory tree at `location`, if it exists."""
    filesystem, path = resolve_location(location)
    with contextlib.suppress(FileNotFoundError):
        file_info = get_file_info(location)
        if file_info.is_file:
            filesystem.delete_file(path)
        elif file_info.type != fs.FileType.NotFound:
            filesystem.delete_dir(path)


def _run_read[Result](operation: Callable[[], Result], location: str) -> Result:
    """Run `operation`, which reads `location`. Raise `StorageError` unless the error is specific to that path."""
    try:
        return _run_with_retries(operation, location)
    except OSError as error:
        # A remote permission error usually means expired credentials, and applies to more than one file.
        path_errors = FileNotFoundError if is_remote(location) else PATH_ERRORS
        if isinstance(error, path_errors):
            raise
        raise StorageError(f"Cannot read {location}: {error}") from error


def _run_with_retries[Result](operation: Callable[[], Result], location: str) -> Result:
    """Run `operation`. If `location` is remote, retry it after each of `RETRY_DELAYS_SECONDS`."""
    for delay_seconds in RETRY_DELAYS_SECONDS if is_remote(location) else ():
        try:
            return operation()
        except FileNotFoundError:
            raise
        except OSError:
            time.sleep(delay_seconds)
    return operation()


@contextlib.contextmanager
def _convert_os_errors(message_prefix: str, *, only_if_full: bool = False) -> Iterator[None]:
    """Convert an `OSError` to a `StorageError`. With `only_if_full`, convert only the errors of a full disk."""
    try:
        yield
    except OSError as error:
        if error.errno in NO_SPACE_ERRNOS:
            raise StorageError(f"{message_prefix}: the disk is full. {NO_SPACE_HINT}") from error
        if only_if_full:
            raise
        if error.errno in NO_ACCESS_ERRNOS:
            raise StorageError(f"{message_prefix}: {os.strerror(error.errno)}. {HOME_HINT}") from error
        raise StorageError(f"{message_prefix}: {error}") from error
