"""Inference from file bytes to predictions, for evaluation, the command line, the MLflow model and the server."""

import contextlib
import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import batched
from typing import IO, Any

import numpy as np
import torch

from ran_dist import environment, pipelines, processes, storage
from ran_dist.datasets.manifest import Manifest
from ran_dist.errors import UNREADABLE_FILE_ERRORS, UserError
from ran_dist.inference.bundle import Bundle
from ran_dist.inference.inputs import Input, expand_inputs
from ran_dist.media import MODALITIES, Entry, timeline
from ran_dist.media.limits import UNLIMITED, Limits
from ran_dist.pipelines.base import InferenceModules
from ran_dist.progress import log_progress
from ran_dist.runtime import openvino_backend
from ran_dist.runtime.model_runner import SamplePrediction, group_spans_by_input
from ran_dist.training.hardware import Hardware

MISSING_BOX_NOTE = "This model was trained on boxes around people, and got none. Give a box."
# Compiling takes about as long as it saves on this many images or frames of the reference size. For other sizes, the
# break-even point is at the same number of pixels.
MIN_IMAGES_FOR_COMPILATION = 200
REFERENCE_IMAGE_SIZE = 224


@dataclass(frozen=True)
class PreparedSample:
    """One file after preprocessing."""

    file: str | None
    entry: Entry
    """For a sequence, only the requested span."""
    has_box: bool


class Predictor:
    """Runs a trained model on files, with the preprocessing that it was trained with."""

    def __init__(
        self,
        bundle: Bundle,
        name: str | None = None,
        version: int | None = None,
        *,
        gpu: bool = True,
        limits: Limits = UNLIMITED,
    ) -> None:
        self.metadata = bundle.metadata
        self.task = bundle.metadata.task
        self.name = name
        self.version = version
        # In a container with a CPU limit, torch starts one thread for each core of the host.
        if environment.OWN_PROCESS_VARIABLE in os.environ and torch.get_num_threads() > processes.get_cpu_count():
            torch.set_num_threads(processes.get_cpu_count())
        spec = self.metadata.encoder
        hardware = Hardware.detect(self.metadata.precision, gpu=gpu)
        self.modality = MODALITIES[spec.kind]
        self.modality.prestart_decoder()
        self.pipeline = pipelines.get_pipeline(spec)
        self.preprocessor = self.pipeline.build_inference_preprocessor(spec, bundle.build_encoder, hardware, limits)
        encoder = pipelines.build_encoder_with_weights(spec, None) if self.pipeline.has_encoder_in_network else None
        self.runner = self.pipeline.configure_runner(bundle.build_runner(hardware, encoder))
        self._total_file_count = 0
        self._can_compile = self.pipeline.compiles_backbone and hardware.device == "cpu"

    def predict(
        self,
        *inputs: Input | Iterable[Input],
        box: Sequence[float] | None = None,
        start: float | None = None,
        end: float | None = None,
        attention: bool = True,
    ) -> list[dict[str, Any]]:
        """Return one prediction for each file, file in a directory, file's bytes or skeleton array, in order.

        Unreadable files are listed on stderr and skipped. Unreadable bytes raise `UserError`, and so does having no
        readable input. `box` is left, top, right and bottom, in pixels. `start` and `end` are seconds of a video, or
        frame indices of a skeleton, counted from 0. `end` is exclusive. A classifier is faster without `attention`.
        """
        files = list(expand_inputs(inputs, self.modality))
        results = list(self.iter_predictions(files, box, start, end, attention=attention))
        errors = ["{file}: {error}".format(**result) for result in results if "error" in result]
        if len(errors) == len(results):
            raise UserError(f"Cannot read {errors[0]}" if errors else f"Found no {self.metadata.encoder.kind}.")
        for error in errors:
            log_progress(f"Skipped {error}")
        return [result for result in results if "error" not in result]

    def iter_predictions(
        self,
        files: Sequence[str | bytes],
        box: Sequence[float] | None,
        start: float | None,
        end: float | None,
        thread_count: int | None = None,
        *,
        attention: bool = True,
    ) -> Iterator[dict[str, Any]]:
        """Yield a prediction for each path or bytes in `files`, or the ``file`` and ``error`` of an unreadable path."""

        def prepare_file(file: str | bytes) -> PreparedSample | dict[str, str]:
            if isinstance(file, bytes):
                return self.prepare(file, box, start, end)
            try:
                return self.prepare(
                    self.modality.fetch_file(storage.get_absolute_location(file)), box, start, end, file
                )
            except UNREADABLE_FILE_ERRORS as error:
                return {"file": file, "error": str(error)}

        self._count_files(len(files))
        with ThreadPoolExecutor(thread_count or processes.get_cpu_count()) as pool:
            for batch_files in batched(files, self.runner.batch_size):
                results = list(pool.map(prepare_file, batch_files))
                predictions = iter(
                    self.predict_batch(
                        [result for result in results if isinstance(result, PreparedSample)], attention=attention
                    )
                )
                yield from (next(predictions) if isinstance(result, PreparedSample) else result for result in results)

    def prepare(
        self,
        data: bytes | str | IO[bytes],
        box: Sequence[float] | None = None,
        start: float | None = None,
        end: float | None = None,
        file: str | None = None,
    ) -> PreparedSample:
        """Preprocess `data`, which is a file's bytes. A video may also be an open file or a location."""
        entry = self.preprocessor.prepare(data, box, timeline.create_span(start, end))
        return PreparedSample(file, entry, has_box=box is not None)

    def predict_batch(self, batch: Sequence[PreparedSample], *, attention: bool = True) -> list[dict[str, Any]]:
        """Return the JSON values of the prediction for each preprocessed sample in `batch`."""
        if not batch:
            return []
        metadata = self.metadata
        entries = [sample.entry for sample in batch]
        results = self.task.predict_entries(
            self.runner, entries, metadata.classes, metadata.temperature, attention=attention
        )
        predictions = []
        for sample, result in zip(batch, results, strict=True):
            prediction = {"file": sample.file, **result}
            if metadata.trained_on_boxes and self.task.reports_missing_box and not sample.has_box:
                prediction["note"] = MISSING_BOX_NOTE
            predictions.append(prediction)
        return predictions

    def predict_manifest(
        self, manifest: Manifest, thread_count: int | None = None
    ) -> Iterator[dict[str, SamplePrediction]]:
        """Yield the predictions for the samples of `manifest` by input key, one batch of inputs at a time."""

        def prepare_sample(sample: dict[str, Any]) -> Entry | SamplePrediction:
            try:
                return self.preprocessor.prepare(self.modality.fetch_file(sample["location"]), sample["box"])
            except UNREADABLE_FILE_ERRORS as error:
                return SamplePrediction(np.empty(0), error=str(error))

        spans = group_spans_by_input(manifest)
        rows_by_input = manifest.group_rows_by_input()
        batch_size = self.runner.batch_size
        self._count_files(len(rows_by_input))
        with ThreadPoolExecutor(thread_count or processes.get_cpu_count()) as pool:
            for keys in batched(rows_by_input, batch_size):
                samples = manifest.table.take([rows_by_input[key][0] for key in keys]).to_pylist()
                results = dict(zip(keys, pool.map(prepare_sample, samples), strict=True))
                entries = {key: result for key, result in results.items() if not isinstance(result, SamplePrediction)}
                failures = {key: result for key, result in results.items() if isinstance(result, SamplePrediction)}
                yield self.runner.predict_samples(entries, {key: spans[key] for key in entries}) | failures

    def compile_if_beneficial(self, file_count: float) -> None:
        """Compile the backbone for the CPU if that saves time on `file_count` files. On failure, keep using torch."""
        if not self._can_compile:
            return
        spec = self.metadata.encoder
        image_count = file_count * self.modality.typical_frame_count
        if image_count * (spec.preparation["size"] / REFERENCE_IMAGE_SIZE) ** 2 < MIN_IMAGES_FOR_COMPILATION:
            return
        self._can_compile = False
        with contextlib.suppress(openvino_backend.CompilationError):
            modules = InferenceModules(self.preprocessor, self.runner)
            self.preprocessor, self.runner = self.pipeline.compile_backbone(modules)

    def _count_files(self, file_count: int) -> None:
        """Add `file_count` to the total of all calls, and compile the backbone once the total justifies it."""
        self._total_file_count += file_count
        self.compile_if_beneficial(self._total_file_count)

    def describe_model(self) -> dict[str, Any]:
        """Return the model's name, input format, classes and scores as JSON values."""
        metadata = self.metadata
        return {
            "name": self.name,
            "version": self.version,
            "kind": metadata.encoder.kind,
            "suffixes": sorted(self.modality.upload_suffixes),
            "classes": metadata.classes,
            "model": metadata.trial.model,
            "backbone": metadata.encoder.name or None,
            "detector": self.task.scans_sequences,
            "preparation": metadata.encoder.preparation,
            "trained_on_boxes": metadata.trained_on_boxes,
            "scores": metadata.scores,
            "demo": metadata.demo,
        }
