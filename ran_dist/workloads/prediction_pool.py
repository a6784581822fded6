"""Batch prediction on a pool of actors, with the results as table rows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import torch

from ran_dist import storage
from ran_dist.datasets.manifest import SCHEMA, Manifest
from ran_dist.executors.base import Executor, MapSteps
from ran_dist.executors.resources import PoolPlan
from ran_dist.inference.bundle import Bundle
from ran_dist.inference.predictor import Predictor
from ran_dist.trials.stage import ResourceRequest
from ran_dist.workloads import feature_extraction


class PredictionBatch(NamedTuple):
    """The output rows of `file_count` consecutive files."""

    file_count: int
    rows: pa.Table


def predict_files(
    bundle: Bundle, files: Sequence[str], selection: Mapping[str, Any], executor: Executor, pool: PoolPlan
) -> Iterator[PredictionBatch]:
    """Yield the predictions for `files` in order. `selection` holds the `box`, `start` and `end` of every file."""
    file_table = pa.Table.from_pylist(
        [{"id": file, "location": storage.get_absolute_location(file)} for file in files], SCHEMA
    )
    manifest = Manifest(table=file_table, kind=bundle.metadata.encoder.kind)
    with feature_extraction.share_bundle(bundle) as bundle_directory:
        steps = MapSteps(actor=PredictionActor, actor_arguments=(bundle_directory, len(files), selection, pool.request))
        for block in executor.map_batches(manifest, np.arange(len(files)), pool, steps, ordered=True):
            for row_indices, serialized_rows in zip(block["row"], block["predictions"], strict=True):
                yield PredictionBatch(len(row_indices), pa.ipc.open_stream(serialized_rows).read_all())


class PredictionActor:
    """An actor that turns a table of files into serialized output rows."""

    def __init__(
        self, bundle_directory: str, file_count: int, selection: Mapping[str, Any], request: ResourceRequest
    ) -> None:
        torch.set_num_threads(request.thread_count)
        self._predictor = Predictor(Bundle.load(bundle_directory), gpu=request.gpu_count > 0)
        self._selection = selection
        self._thread_count = request.thread_count
        self._predictor.compile_if_beneficial(file_count)

    def __call__(self, files: pa.Table) -> pa.Table:
        """Return one row that holds the manifest indices of `files` and their output rows as an Arrow stream."""
        predictions = self._predictor.iter_predictions(
            files["location"].to_pylist(), thread_count=self._thread_count, attention=False, **self._selection
        )
        task = self._predictor.task
        rows = [
            row | {"file": file}
            for file, prediction in zip(files["id"].to_pylist(), predictions, strict=True)
            for row in ([prediction] if "error" in prediction else task.build_output_rows(prediction))
        ]
        table = pa.Table.from_pylist(rows, task.build_output_schema(self._predictor.metadata.classes))
        # The table is serialized because Ray would convert null values to NaN.
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, table.schema) as stream:
            stream.write(table)
        return pa.table({"row": [files["row"].to_pylist()], "predictions": [sink.getvalue().to_pybytes()]})
