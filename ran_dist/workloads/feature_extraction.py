"""Runs a network once over a data set on a pool of actors, to extract features or to evaluate a model."""

import contextlib
import math
import pickle
import time
import uuid
from collections import ChainMap
from collections.abc import Container, Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import pyarrow as pa
import torch

from ran_dist import leases, pipelines, storage
from ran_dist.cache.decoding import Decoder
from ran_dist.cache.encoder_store import EncoderStore
from ran_dist.cache.feature_store import FeatureStore
from ran_dist.datasets.manifest import Manifest
from ran_dist.datasets.subsampling import compute_ranks
from ran_dist.executors.base import Block, Executor, MapSteps
from ran_dist.executors.resources import PoolPlan
from ran_dist.inference.bundle import Bundle
from ran_dist.inference.predictor import REFERENCE_IMAGE_SIZE, Predictor
from ran_dist.media import MODALITIES
from ran_dist.models.network import EncoderSpec, to_half
from ran_dist.pipelines.base import Extraction
from ran_dist.progress import ProgressCounter
from ran_dist.runtime.frame_features import FrameFeatureExtractor
from ran_dist.runtime.model_runner import SamplePrediction, group_spans_by_input
from ran_dist.training.hardware import Hardware
from ran_dist.trials.stage import ResourceRequest, get_run_directory

# Reading a file has a cost, however small the resulting input is.
MIN_WORKLOAD_PER_FRAME = 0.2


def count_frames(manifest: Manifest) -> float:
    """Return the number of frames that are sampled from the videos of `manifest`. Any other input counts as one."""
    durations = dict(zip(manifest.get_input_keys(), manifest.get_column("length"), strict=True))
    return MODALITIES[manifest.kind].count_frames(durations.values(), manifest.preprocessor_arguments)


def estimate_workload(spec: EncoderSpec, frame_count: float) -> float:
    """Return the cost of running `spec` on `frame_count` frames or files, in units of one default-size image."""
    relative_area = (spec.preparation.get("size", 0) / REFERENCE_IMAGE_SIZE) ** 2
    return frame_count * max(relative_area, MIN_WORKLOAD_PER_FRAME)


def extract_features(
    encoder_store: EncoderStore, spec: EncoderSpec, manifest: Manifest, executor: Executor, deadline: float = math.inf
) -> dict[str, str]:
    """Encode the uncached samples of `manifest`. Return the error message of each unreadable input, by input key.

    Classes and splits are interleaved, so the samples that are complete at `deadline` form a stratified subsample.
    """
    hardware = executor.resources.hardware
    feature_store = encoder_store.get_feature_store(spec, bf16=hardware.bf16)
    input_keys = manifest.get_input_keys()
    is_cached = feature_store.get_cached_mask(manifest)
    ranks = compute_ranks(manifest)
    first_row_by_key: dict[str, int] = {}
    for row in ranks.argsort(kind="stable"):
        first_row_by_key.setdefault(input_keys[row], row)
    uncached_rows = np.array([row for row in first_row_by_key.values() if not is_cached[row]])
    if not len(uncached_rows):
        return {}

    decoder = Decoder(spec.kind, pipelines.build_preprocessor(spec))
    uncached_frame_count = count_frames(manifest) * len(uncached_rows) / len(first_row_by_key)
    pool = executor.plan_pool(estimate_workload(spec, uncached_frame_count))
    decoder_thread_count = 1 if pool.worker_count else pool.request.thread_count
    actor_arguments = (encoder_store, spec, hardware, pool.request.thread_count)
    title = f"Features of {spec.name}"
    match pipelines.get_pipeline(spec).extraction:
        case Extraction.DECODE_ONLY:
            title = f"Cached {spec.kind}"
            steps = MapSteps(
                partial(decoder.decode_to_store, feature_store=feature_store, thread_count=decoder_thread_count)
            )
        case Extraction.INTERLEAVED:
            steps = MapSteps(actor=VideoEncodingActor, actor_arguments=actor_arguments)
        case Extraction.BATCHED:
            decode_batch = partial(decoder.decode_batch, thread_count=decoder_thread_count)
            steps = MapSteps(decode_batch, ImageEncodingActor, actor_arguments)

    progress = ProgressCounter(title, len(uncached_rows))
    # The rows of rank 0 are encoded even after the deadline.
    required_rows = {row for row in uncached_rows.tolist() if ranks[row] == 0}
    errors_by_key: dict[str, str] = {}
    for block in executor.map_batches(manifest, uncached_rows, pool, steps):
        progress.add(len(block["row"]))
        required_rows.difference_update(block["row"].tolist())
        for row, error_message in zip(block["row"], block.get("problem", ()), strict=False):
            if error_message:
                errors_by_key[input_keys[row]] = error_message
        if time.time() > deadline and not required_rows:
            break
    return errors_by_key


class EncodingActor:
    """The base of the actors that load the encoder `spec` and write its features to the feature store."""

    def __init__(self, encoder_store: EncoderStore, spec: EncoderSpec, hardware: Hardware, thread_count: int) -> None:
        torch.set_num_threads(thread_count)
        self._spec = spec
        self._hardware = hardware
        self._thread_count = thread_count
        self._feature_store = encoder_store.get_feature_store(spec, bf16=hardware.bf16)
        self._encoder = hardware.move_module(
            pipelines.build_encoder_with_weights(spec, encoder_store.load_weights(spec))
        ).eval()


class ImageEncodingActor(EncodingActor):
    """Encodes images that decoding tasks have already preprocessed."""

    def __call__(self, block: Block) -> Block:
        """Store the features of the inputs in `block`, and return its row indices."""
        batch_size_factor = max(round(1 / estimate_workload(self._spec, 1)), 1)  # Small images allow larger batches.
        with torch.inference_mode(), self._hardware.autocast():
            batches = self._hardware.to_tensor(block["input"]).split(
                self._hardware.inference_batch_size * batch_size_factor
            )
            features = to_half(torch.cat([self._encoder(batch) for batch in batches])).cpu().numpy()
        entries = zip(features, block["window"], strict=True)
        self._feature_store.add_entries(zip(block["key"].tolist(), entries, strict=True))
        return {"row": block["row"]}


class VideoEncodingActor(EncodingActor):
    """Interleaves decoding and encoding, so that the frames of a video are never all in memory."""

    @cached_property
    def _decoder(self) -> Decoder:
        return Decoder(self._spec.kind, FrameFeatureExtractor.from_spec(self._spec, self._encoder, self._hardware))

    def __call__(self, rows: pa.Table) -> Block:
        """Store the features of the videos in `rows`, and return their row indices and error messages."""
        thread_count = self._thread_count if self._hardware.device == "cuda" else min(self._thread_count, 2)
        return self._decoder.decode_to_store(rows, self._feature_store, thread_count)


def predict_manifest(
    bundle: Bundle,
    manifest: Manifest,
    executor: Executor,
    pool: PoolPlan,
    feature_store: FeatureStore | None = None,
    embedding_keys: Container[str] = (),
) -> dict[str, SamplePrediction]:
    """Return the prediction of `bundle` for each input key of `manifest`.

    Preprocessed inputs are read from `feature_store` if it is given, and from the files otherwise. The predictions
    for `embedding_keys` include embeddings.
    """
    first_rows = np.array([rows[0] for rows in manifest.group_rows_by_input().values()])
    predictions: dict[str, SamplePrediction] = {}
    with share_bundle(bundle) as bundle_directory:
        actor_arguments = (bundle_directory, manifest, pool.request, feature_store, embedding_keys)
        steps = MapSteps(actor=EvaluationActor, actor_arguments=actor_arguments)
        progress = ProgressCounter("Scored", len(first_rows))
        for block in executor.map_batches(manifest, first_rows, pool, steps):
            predictions |= dict(zip(block["key"], map(pickle.loads, block["prediction"]), strict=True))
            progress.add(len(block["key"]))
    return predictions


@contextlib.contextmanager
def share_bundle(bundle: Bundle) -> Iterator[str]:
    """Save `bundle` to a temporary directory that every worker can read, and yield its location."""
    run_name = f"scoring-{uuid.uuid4().hex}"
    directory = get_run_directory(run_name)
    with leases.hold_lease(run_name):
        try:
            bundle.save(directory)
            yield directory
        finally:
            storage.remove(directory)


class EvaluationActor:
    """An actor that runs the model in `bundle_directory` on inputs of `manifest`."""

    def __init__(
        self,
        bundle_directory: str,
        manifest: Manifest,
        request: ResourceRequest,
        feature_store: FeatureStore | None,
        embedding_keys: Container[str],
    ) -> None:
        torch.set_num_threads(request.thread_count)
        self._predictor = Predictor(Bundle.load(bundle_directory), gpu=request.gpu_count > 0)
        self._predictor.runner = replace(self._predictor.runner, embedding_keys=embedding_keys)
        self._thread_count = request.thread_count
        self._manifest = manifest
        self._rows_by_key = manifest.group_rows_by_input()
        self._entries = feature_store.load_entries(self._rows_by_key) if feature_store else None
        # Every worker decides on compilation now, so that no prediction depends on which worker computes it.
        self._predictor.compile_if_beneficial(len(self._rows_by_key))

    def __call__(self, rows: pa.Table) -> dict[str, Any]:
        """Return the pickled prediction for each input key in `rows`."""
        sample_rows = [row for key in rows["key"].to_pylist() for row in self._rows_by_key[key]]
        subset = replace(self._manifest, table=self._manifest.table.take(sample_rows))
        if self._entries:
            predictions = self._predictor.runner.predict_samples(self._entries, group_spans_by_input(subset))
        else:
            predictions = dict(ChainMap(*self._predictor.predict_manifest(subset, self._thread_count)))
        pickled_predictions = [pickle.dumps(prediction) for prediction in predictions.values()]
        return {"row": rows["row"].to_numpy(), "key": list(predictions), "prediction": pickled_predictions}
