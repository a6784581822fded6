"""Stores a sweep's decisions and trial records on disk, so that a later command can resume it."""

import functools
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pydantic

from ran_dist import storage
from ran_dist.errors import UserError

FORMAT_VERSION = 1
DIRECTORY_NAME = "ledger"


class StateStore:
    """A key-value store under `run_directory`, with one JSON file per value."""

    def __init__(self, run_directory: str) -> None:
        self.run_directory = run_directory
        self.directory = f"{run_directory}/{DIRECTORY_NAME}"
        names = [file.removesuffix(".json") for file in storage.list_files(self.directory) if file.endswith(".json")]
        with ThreadPoolExecutor(storage.MAX_CONCURRENT_REQUESTS) as pool:
            self.stored_values = dict(zip(names, pool.map(self._read_value, names), strict=True))
        """The values that earlier commands wrote, by name."""

    def save(self, name: str, value: object) -> None:
        """Write `value` under `name`. Only an instance that is created afterwards can load it."""
        document = {"format": FORMAT_VERSION, "value": _get_type_adapter(type(value)).dump_python(value)}
        storage.write(f"{self.directory}/{name}.json", json.dumps(document).encode())

    def load[Value](self, name: str, value_type: type[Value]) -> Value | None:
        """Return the value that an earlier command saved under `name`, or None."""
        return (
            _get_type_adapter(value_type).validate_python(self.stored_values[name])
            if name in self.stored_values
            else None
        )

    def load_all[Value](self, prefix: str, value_type: type[Value]) -> list[Value]:
        """Return the values that earlier commands saved under names that start with `prefix`."""
        adapter = _get_type_adapter(value_type)
        return [adapter.validate_python(value) for name, value in self.stored_values.items() if name.startswith(prefix)]

    def load_or_compute[Value](self, name: str, value_type: type[Value], compute: Callable[[], Value]) -> Value:
        """Load `name`, or call `compute` and save its result, so that a time-dependent decision is made once."""
        value = self.load(name, value_type)
        if value is None:
            value = compute()
            self.save(name, value)
        return value

    def _read_value(self, name: str) -> Any:
        document = json.loads(storage.read(f"{self.directory}/{name}.json"))
        if document["format"] != FORMAT_VERSION:
            raise UserError(f"{self.directory} is from a later ran-dist. Upgrade to resume that sweep.")
        return self._relocate_paths(document["value"])

    def _relocate_paths(self, value: Any) -> Any:
        """Point the trials' absolute paths in `value` to this run directory, as the home may be a copy or moved."""
        if isinstance(value, dict):
            return {key: self._relocate_paths(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self._relocate_paths(item) for item in value]
        marker = f"/{self.run_directory.rpartition('/')[2]}/trial-"
        if isinstance(value, str) and marker in value:
            return f"{self.run_directory}/trial-{value.rpartition(marker)[2]}"
        return value


_get_type_adapter: Callable[[type], pydantic.TypeAdapter[Any]] = functools.cache(pydantic.TypeAdapter)
