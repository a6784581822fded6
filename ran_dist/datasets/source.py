"""Lists the files of a data set in a directory or an archive, except hidden and operating-system files."""

import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ran_dist import argument_validation, environment, storage
from ran_dist.datasets.manifest import compute_digest
from ran_dist.errors import StorageError, UserError
from ran_dist.progress import log_progress

IGNORED_NAMES = {"__macosx", "thumbs.db", "desktop.ini", "@eadir", "$recycle.bin"}
TAR_SUFFIXES = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tar.xz", ".txz")
PICKLE_SUFFIX = ".pkl"
TABLE_SUFFIXES = (".csv", ".tsv", ".parquet")
ARCHIVE_ERRORS = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, ValueError, EOFError, RuntimeError)


@dataclass(frozen=True)
class Source:
    """The files of a data set, which a reader converts into a manifest."""

    name: str
    """The path or URI as the user gave it."""
    root: str
    files: list[str]
    """The sorted paths, relative to `root`."""

    def location(self, file: str) -> str:
        """Return the absolute path or URI of `file`, which is relative to `root`."""
        return f"{self.root}/{file}"

    def find_file(self, name: str) -> str | None:
        """Return the first file with the base name `name`, in any directory and letter case."""
        return next((file for file in self.files if file.rpartition("/")[2].lower() == name.lower()), None)

    def read_text(self, file: str) -> str:
        """Return the content of `file`, or raise `UserError` if it is not UTF-8."""
        try:
            return storage.read(self.location(file)).decode("utf-8-sig")
        except UnicodeDecodeError:
            raise UserError(f"{self.location(file)} is not UTF-8 text. Save it as that, or as CSV UTF-8.") from None

    def parse_lines(self, file: str, pattern: re.Pattern[str], expected_format: str) -> dict[int, re.Match[str]]:
        """Match each non-empty line of `file` against `pattern`, and return the matches by line number.

        `expected_format` describes `pattern` in error messages.
        """
        matches = {}
        for line_number, line in enumerate(self.read_text(file).splitlines(), 1):
            if match := pattern.fullmatch(line.strip()):
                matches[line_number] = match
            elif line.strip(" \t,;"):
                raise UserError(f"Line {line_number} of {file} is {line!r}, but must be {expected_format}.")
        if not matches:
            raise UserError(f"{file} in {self.name} is empty. Each row must be {expected_format}.")
        return matches


def open_source(data: str | Path) -> Source:
    """List the files of `data`: a directory, a table, a pickle, or an archive, which is extracted to the cache."""
    location = storage.get_absolute_location(data)
    try:
        argument_validation.require_data(data)
        root = location
        if storage.get_file_info(location).is_file:
            if location.lower().endswith((PICKLE_SUFFIX, *TABLE_SUFFIXES)):
                return _open_single_file(data, location)
            if not location.lower().endswith((".zip", *TAR_SUFFIXES)):
                raise UserError(
                    f"{location} is a file, but not a zip or tar archive, nor a manifest in CSV or Parquet. "
                    "Give the data set's directory, or save a spreadsheet as CSV."
                )
            root = unpack_to_cache(location, _extract_archive)
        files = [file for file in storage.list_files(root) if not _is_ignored(file)]
    except UnicodeError as error:
        raise UserError(f"A file name in {data} is not UTF-8: {error.args[1]!r}. Rename it.") from error
    except StorageError:
        raise
    except OSError as error:
        raise UserError(f"Cannot read {data}: {error}") from error
    if not files:
        raise UserError(f"{data} is empty. It should hold one directory per class, with that class's files in it.")
    return Source(str(data), root, files)


def _open_single_file(data: str | Path, location: str) -> Source:
    if "://" in location:
        directory, _, name = location.rpartition("/")
        return Source(str(data), storage.get_absolute_location(directory), [name])
    # If a manifest is a symbolic link, its paths are relative to the link and not to its target.
    path = Path(data)
    return Source(str(data), storage.get_absolute_location(path.parent), [path.name])


def _is_ignored(file: str) -> bool:
    return any(part.startswith(".") or part.lower() in IGNORED_NAMES for part in file.split("/"))


def unpack_to_cache(archive: str, unpack: Callable[[str, Path], None]) -> str:
    """Return the cache directory of `archive`, and call `unpack` to fill it unless it is already complete."""
    file_info = storage.get_file_info(archive)
    cache_key = compute_digest(f"{archive} {file_info.size} {file_info.mtime_ns}".encode())
    cache_directory = f"{environment.get_home()}/cache/archives/{cache_key}"
    if not storage.is_complete(cache_directory):
        log_progress(f"Unpacking {archive}")
        with storage.write_atomically(cache_directory) as temporary_directory:
            temporary_directory.mkdir()
            unpack(archive, temporary_directory)
    return cache_directory


def _extract_archive(archive: str, output_directory: Path) -> None:
    with storage.use_local_copy(archive) as path, path.open("rb") as file:
        try:
            if archive.lower().endswith(".zip"):
                zipfile.ZipFile(file).extractall(output_directory)
            else:
                tarfile.open(fileobj=file).extractall(output_directory, filter="data")  # noqa: SIM115
        except ARCHIVE_ERRORS as error:
            raise UserError(f"Cannot unpack {archive}: {str(error).splitlines()[0]}") from error
