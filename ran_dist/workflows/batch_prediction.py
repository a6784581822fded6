"""Implements ``predict --output``, which streams the predictions for many files into a CSV or Parquet file."""

import contextlib
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow import parquet

from ran_dist import datasets, storage
from ran_dist.errors import UserError
from ran_dist.executors import resources, selection
from ran_dist.executors.base import Executor
from ran_dist.executors.resources import PoolPlan
from ran_dist.inference import inputs
from ran_dist.inference.bundle import Bundle, ModelMetadata
from ran_dist.inference.predictor import MISSING_BOX_NOTE
from ran_dist.media import MODALITIES
from ran_dist.progress import ProgressCounter, log_progress
from ran_dist.reports.tables import format_csv
from ran_dist.workloads import feature_extraction, prediction_pool

# The approximate number of rows in a Parquet row group.
ROW_GROUP_SIZE = 20_000

type TableWriter = Callable[[pa.Table], None]


def write_predictions(
    bundle: Bundle,
    sources: Sequence[str | Path],
    output: str | Path,
    input_options: Mapping[str, Any],
    workers: int | None,
) -> dict[str, Any]:
    """Write the predictions for the files in `sources` to `output`. `input_options` holds box, start and end."""
    location = storage.get_absolute_location(output)
    open_writer = _open_csv_writer if str(output).lower().endswith(".csv") else _open_parquet_writer
    paths = _list_paths(sources, bundle.metadata.encoder.kind)
    if bundle.metadata.trained_on_boxes and input_options["box"] is None:
        log_progress(MISSING_BOX_NOTE)
    selection.validate_worker_count(workers)
    progress = ProgressCounter("Predicted", len(paths))
    unreadable = []
    with (
        storage.open_output_stream(location) as sink,
        open_writer(sink, bundle.metadata.task.build_output_schema(bundle.metadata.classes)) as write_table,
        _open_executor(bundle.metadata, paths, workers) as executor,
    ):
        pool = _plan_pool(executor, workers)
        for file_count, rows in prediction_pool.predict_files(bundle, paths, input_options, executor, pool):
            write_table(rows)
            failed_rows = rows.filter(rows["error"].is_valid())
            unreadable += failed_rows.select(["file", "error"]).rename_columns(["file", "reason"]).to_pylist()
            progress.add(file_count)
        if len(unreadable) == len(paths):
            raise UserError("Cannot read {file}: {reason}".format(**unreadable[0]))
    datasets.log_unreadable_files(unreadable)
    return {"output": location, "files": len(paths), "unreadable": unreadable}


def _list_paths(sources: Sequence[str | Path], modality_name: str) -> list[str]:
    files = list(inputs.expand_inputs(sources, MODALITIES[modality_name]))
    if not files:
        raise UserError(f"Found no {modality_name}.")
    paths = [file for file in files if isinstance(file, str)]
    if len(paths) < len(files):
        raise UserError("A table of predictions needs file paths as inputs.")
    return paths


def _open_executor(
    metadata: ModelMetadata, paths: Sequence[str], workers: int | None
) -> contextlib.AbstractContextManager[Executor]:
    """Open the Ray executor only if `workers` asks for it, a cluster is at hand, or the work is large."""
    frames_per_file = MODALITIES[metadata.encoder.kind].typical_frame_count
    workload = feature_extraction.estimate_workload(metadata.encoder, len(paths) * frames_per_file)
    # A detector's files can have any length, so `workload` does not bound its work.
    is_large = metadata.task.scans_sequences or workload > resources.MAX_DRIVER_WORKLOAD
    use_ray = selection.should_use_ray("ray" if workers else "auto", workers, repays_startup=is_large)
    sample_location = storage.get_absolute_location(paths[0])
    return selection.open_executor(metadata.precision, workers, sample_location, use_ray=use_ray)


def _plan_pool(executor: Executor, workers: int | None) -> PoolPlan:
    if workers:
        return PoolPlan(workers, executor.resources.get_worker_request(workers))
    return executor.plan_pool(workload=math.inf)


@contextlib.contextmanager
def _open_csv_writer(sink: pa.NativeFile, schema: pa.Schema) -> Iterator[TableWriter]:
    def write_table(table: pa.Table) -> None:
        rows = zip(*(column.to_pylist() for column in table.columns), strict=True)
        sink.write(format_csv(rows).encode())

    sink.write(format_csv([schema.names]).encode())
    yield write_table


@contextlib.contextmanager
def _open_parquet_writer(sink: pa.NativeFile, schema: pa.Schema) -> Iterator[TableWriter]:
    buffered_tables = [schema.empty_table()]

    def write_table(table: pa.Table, min_row_count: int = ROW_GROUP_SIZE) -> None:
        buffered_tables.append(table)
        if sum(map(len, buffered_tables)) >= min_row_count:
            writer.write_table(pa.concat_tables(buffered_tables))
            buffered_tables.clear()

    with parquet.ParquetWriter(sink, schema) as writer:
        yield write_table
        write_table(schema.empty_table(), min_row_count=1)
