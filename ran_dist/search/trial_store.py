"""Persists the records of a sweep's trials, and deletes their weights."""

from collections.abc import Iterable

from ran_dist import storage
from ran_dist.search.state_store import StateStore
from ran_dist.trials.stage import TrialRecord


class TrialStore:
    """Holds the trial records of a sweep, starting with those that earlier commands saved in `state_store`."""

    def __init__(self, state_store: StateStore) -> None:
        self._state_store = state_store
        self.all_records = sorted(state_store.load_all("trial-", TrialRecord), key=lambda record: record.number)
        succeeded = {(record.stage, record.fold) for record in self.all_records if record.ended and not record.error}
        # Retry each stage and fold that has no successful trial, or every resumed sweep would fail in the same way.
        for record in self.all_records:
            if (record.stage, record.fold) not in succeeded:
                record.ended = None
                record.error = None
        self._deleted_trials: set[int] = set()
        """The numbers of the trials whose weights were deleted."""

    @property
    def ended_records(self) -> list[TrialRecord]:
        """The trials that have ended."""
        return [record for record in self.all_records if record.ended]

    def add_record(self, record: TrialRecord) -> None:
        """Add and persist the `record` of a new trial."""
        self.all_records.append(record)
        self.save_record(record)

    def save_record(self, record: TrialRecord) -> None:
        """Persist the current state of `record`."""
        self._state_store.save(f"trial-{record.number}", record)

    def delete_weights(self, records: Iterable[TrialRecord], *, retained: Iterable[TrialRecord]) -> None:
        """Delete the weights and checkpoints of `records`, except those of `retained`."""
        skipped_numbers = self._deleted_trials | {record.number for record in retained}
        for record in records:
            if record.number not in skipped_numbers:
                storage.remove(record.folder)
                self._deleted_trials.add(record.number)
