"""The table of samples that every reader returns. Code downstream of the readers is independent of the data set."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ran_dist import storage
from ran_dist.datasets.perceptual_hashes import PerceptualHashes

SPLITS = ("train", "val", "test")
UNSPLIT = "all"
# The split of the samples that --holdout excludes from the search.
HOLDOUT = "holdout"
# The split of the samples that an official fold neither trains nor tests on.
UNUSED = "unused"

SCHEMA = pa.schema(
    {
        "id": pa.string(),
        "location": pa.string(),
        "label": pa.string(),
        "split": pa.string(),
        "group": pa.string(),
        "box": pa.list_(pa.float64()),
        "span": pa.list_(pa.float64()),
        "folds": pa.list_(pa.string()),
        "attributes": pa.map_(pa.string(), pa.string()),
        "digest": pa.string(),
        "original": pa.string(),
        "length": pa.float64(),
    }
)


@dataclass(frozen=True, kw_only=True)
class Sample:
    """A labelled file, or a labelled box or span of one. It is one row of a `Manifest`."""

    id: str
    """The file's path inside the data set. For a part of the file, ``#`` and a name follow."""
    location: str
    label: str
    split: str = UNSPLIT
    group: str | None = None
    """Samples of one group, such as a subject or a source photo, are in the same generated split."""
    box: Sequence[float] | None = None
    """Left, top, right and bottom, in pixels of the upright image."""
    span: Sequence[float] | None = None
    """The start and the end, in frames counted from 0 or, in a video, in seconds. The end is exclusive."""
    folds: Sequence[str] | None = None
    """Its split in each of the official folds."""
    attributes: Mapping[str, str] = field(default_factory=dict)
    """The recording conditions, such as ``lighting``. Their names are in lower case."""
    digest: str | None = None
    """The hash of the file's content. It is set by the inspection."""
    original: str | None = None
    """The digest that represents the file and its near-duplicates, if it was compared with other files."""
    length: float | None = None
    """The length of the whole sequence, in the unit of ``span``. It is set by the inspection."""


@dataclass(frozen=True, kw_only=True)
class Manifest:
    """The samples of a data set and its metadata. Methods return modified copies."""

    table: pa.Table
    """Rows of `Sample`, sorted by id."""
    kind: str
    layout: str = ""
    protocol: str | None = None
    preprocessor_arguments: dict[str, Any] = field(default_factory=dict)
    """The arguments of the modality's preprocessor that depend on the data."""
    untrimmed: bool = False
    """Whether the task is to detect the samples' spans. The rest of their files is then background."""
    ambiguous_spans: Mapping[str, Sequence[Sequence[float]]] = field(default_factory=dict)
    """The spans of each location in which a detector's false positives are ignored."""
    notes: list[str] = field(default_factory=list)
    """Caveats that are reported with the scores."""
    flip_safe: bool = False
    """Whether a horizontal flip preserves the label."""
    unreadable: list[dict[str, str]] = field(default_factory=list)
    """The skipped files, each with its ``file`` and ``reason``."""
    perceptual_hashes: PerceptualHashes = field(default_factory=PerceptualHashes)
    """They are set by the inspection."""

    def __len__(self) -> int:
        return len(self.table)

    def get_column(self, name: str) -> list[Any]:
        """Return the column `name` as a list of Python values."""
        values: list[Any] = self.table[name].to_pylist()
        return values

    @property
    def classes(self) -> list[str]:
        """The distinct labels, sorted."""
        return sorted(set(self.get_column("label")))

    @property
    def split_counts(self) -> dict[str, int]:
        """The number of samples in each non-empty split."""
        counts = Counter(self.get_column("split"))
        return {split: counts[split] for split in (*SPLITS, HOLDOUT, UNSPLIT) if counts[split]}

    @property
    def fold_count(self) -> int:
        """The number of official folds, or 0 if there are none."""
        return len(self.table["folds"][0].as_py() or ())

    def with_note(self, note: str) -> "Manifest":
        """Return a copy with `note` appended to `notes`."""
        return replace(self, notes=[*self.notes, note])

    def get_targets(self, classes: Sequence[str]) -> np.ndarray:
        """Return each sample's label as an index into `classes`."""
        return np.array(pc.index_in(self.table["label"], pa.array(classes)), dtype=np.int64)

    def select_splits(self, *splits: str) -> "Manifest":
        """Return a copy with only the samples in `splits`."""
        return self.filter_rows([split in splits for split in self.get_column("split")])

    def filter_rows(self, mask: Sequence[bool]) -> "Manifest":
        """Return a copy with only the rows for which `mask` is true."""
        return replace(self, table=self.table.filter(pa.array(mask, pa.bool_())))

    def concatenate(self, other: "Manifest") -> "Manifest":
        """Return a copy that also has the rows of `other`, sorted by id."""
        return replace(self, table=pa.concat_tables([self.table, other.table]).sort_by("id"))

    def drop_unreadable(self, reason_by_input_key: Mapping[str, str]) -> "Manifest":
        """Return a copy in which the inputs in `reason_by_input_key` are moved from the table to `unreadable`."""
        if not reason_by_input_key:
            return self
        has_failed = [key in reason_by_input_key for key in self.get_input_keys()]
        failed = self.filter_rows(has_failed)
        input_key_by_file = dict(zip(map(get_file_id, failed.table.to_pylist()), failed.get_input_keys(), strict=True))
        entries = [{"file": file, "reason": reason_by_input_key[key]} for file, key in input_key_by_file.items()]
        remaining = self.filter_rows([not flag for flag in has_failed])
        return replace(remaining, unreadable=self.unreadable + entries)

    def with_column(self, name: str, values: Sequence[Any]) -> "Manifest":
        """Return a copy in which `values` replace the column `name`."""
        column = pa.array(values, SCHEMA.field(name).type)
        return replace(self, table=self.table.set_column(SCHEMA.get_field_index(name), name, column))

    def get_input_keys(self) -> list[str]:
        """Return one key per sample, which is equal for samples that are the same model input or spans of it."""
        digests_and_boxes = zip(self.get_column("digest"), self.get_column("box"), strict=True)
        return [f"{file_digest} {box}" for file_digest, box in digests_and_boxes]

    def get_original_digests(self) -> list[str]:
        """Return one digest per sample, which is equal for duplicates and near-duplicates."""
        return list(pc.coalesce(self.table["original"], self.table["digest"]).to_pylist())

    def group_rows_by_input(self) -> dict[str, list[int]]:
        """Return the row indices of each input key."""
        rows_by_key = defaultdict(list)
        for row, key in enumerate(self.get_input_keys()):
            rows_by_key[key].append(row)
        return dict(rows_by_key)

    def compute_fingerprint(self) -> str:
        """Return a digest of the samples' contents, boxes, labels, splits and spans. It ignores the files' paths."""
        rows = zip(
            self.get_input_keys(),
            self.get_column("label"),
            self.get_column("split"),
            self.get_column("span"),
            strict=True,
        )
        lines = sorted(map(repr, rows))
        return compute_digest("\n".join(lines).encode())


def table_of(samples: Iterable[Sample]) -> pa.Table:
    """Return `samples` as an Arrow table, sorted by id."""
    return pa.Table.from_pylist([vars(sample) for sample in samples], SCHEMA).sort_by("id")


def get_file_id(sample: Mapping[str, Any]) -> str:
    """Return the id of `sample` without the ``#`` suffix of a span."""
    return str(sample["id"].rpartition("#")[0] if sample["span"] else sample["id"])


def normalize_attribute_value(value: str) -> str:
    """Normalise an attribute's `value` for comparison: ``007`` becomes ``7``, and ``Dark`` becomes ``dark``."""
    return str(int(value)) if value.isdecimal() else value.lower()


def compute_digest(data: bytes | str) -> str:
    """Return the first 32 hex digits of the SHA-256 of `data`, or of the content at that location if it is a `str`."""
    sha256 = storage.compute_sha256(data) if isinstance(data, str) else hashlib.sha256(data).hexdigest()
    return sha256[:32]
