"""A sweep's ``predictions.parquet``: the selected model's prediction for each sample that it was not trained on."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from pyarrow import parquet

from ran_dist.errors import UserError
from ran_dist.inference.scoring import EvaluationResult

PREDICTIONS_FILE = "predictions.parquet"
FORMAT_VERSION = 1
MANIFEST_COLUMNS = ("id", "location", "digest", "label", "split", "box", "span", "attributes")
EMBEDDING_COLUMNS = ("before", "after")


def build_table(results_by_fold: Mapping[int, EvaluationResult]) -> pa.Table:
    """Build the prediction table of `results_by_fold`. A key below 1 is not a cross-validation fold, and becomes 0."""
    fold_tables = []
    for fold, result in results_by_fold.items():
        samples = result.samples
        probabilities = (result.logits / result.temperature).softmax(1).numpy()
        columns = {name: samples.table[name] for name in MANIFEST_COLUMNS}
        columns["fold"] = pa.array([max(fold, 0)] * len(samples), pa.int32())
        columns["leaked"] = pa.array(result.is_leaked & (np.array(samples.get_column("split")) != "val"))
        columns["probabilities"] = pa.FixedSizeListArray.from_arrays(probabilities.ravel(), len(result.classes))
        for name in EMBEDDING_COLUMNS:
            columns[name] = _build_embedding_column(result, name)
        fold_tables.append(pa.table(columns))
    metadata = {"format": str(FORMAT_VERSION), "classes": json.dumps(list(result.classes))}
    return pa.concat_tables(fold_tables).replace_schema_metadata(metadata)


def _build_embedding_column(result: EvaluationResult, name: str) -> pa.Array:
    embeddings = [None] * len(result.samples)
    for key, rows in result.samples.group_rows_by_input().items():
        for row, embedding in zip(rows, result.predictions[key].embeddings.get(name, ()), strict=False):
            embeddings[row] = embedding
    return pa.array(embeddings, pa.list_(pa.float16()))


def to_bytes(predictions: pa.Table) -> bytes:
    """Serialize `predictions` as a Parquet file."""
    sink = pa.BufferOutputStream()
    parquet.write_table(predictions, sink)
    return bytes(sink.getvalue())


class LabelledEmbeddings(NamedTuple):
    """Embeddings, [samples, width], and the class index of each."""

    embeddings: np.ndarray
    labels: np.ndarray


@dataclass(frozen=True)
class PredictionTable:
    """Provides the columns of a stored prediction table as arrays."""

    table: pa.Table

    @classmethod
    def from_bytes(cls, data: bytes) -> PredictionTable:
        """Parse the Parquet file `data`. Raise `UserError` if it has another format version."""
        predictions = parquet.read_table(pa.BufferReader(data))
        format_version = int(predictions.schema.metadata[b"format"])
        if format_version != FORMAT_VERSION:
            raise UserError(
                f"The sweep's {PREDICTIONS_FILE} has format {format_version}, "
                f"and this ran-dist reads {FORMAT_VERSION}. Upgrade it."
            )
        return cls(predictions)

    def __len__(self) -> int:
        return len(self.table)

    def select_splits(self, *splits: str) -> PredictionTable:
        """Return the rows whose split is one of `splits`."""
        return PredictionTable(self.table.filter(np.isin(self.table["split"].to_pylist(), splits)))

    @cached_property
    def classes(self) -> list[str]:
        """The class names, in the order of the columns of `probabilities`."""
        return list(json.loads(self.table.schema.metadata[b"classes"]))

    @cached_property
    def labels(self) -> np.ndarray:
        """The index of each row's true class."""
        class_indices = {name: index for index, name in enumerate(self.classes)}
        return np.array([class_indices[label] for label in self.table["label"].to_pylist()], np.int64)

    @cached_property
    def probabilities(self) -> np.ndarray:
        """The predicted probabilities, [rows, classes]."""
        values = self.table["probabilities"].combine_chunks().flatten()
        return np.array(values).reshape(len(self), len(self.classes))

    @property
    def predicted_labels(self) -> np.ndarray:
        """The index of each row's predicted class."""
        return np.asarray(self.probabilities.argmax(1))

    def get_embeddings(self, column_name: str) -> LabelledEmbeddings:
        """Return the embeddings in `column_name` and their labels, omitting the rows that have no embedding."""
        column = self.table[column_name].combine_chunks()
        labels = self.labels[np.array(column.is_valid())]
        embeddings = np.array(column.flatten(), np.float32).reshape(len(labels), -1 if len(labels) else 0)
        return LabelledEmbeddings(embeddings, labels)
