"""Measures the throughput of networks on the executor's hardware. It needs no weights, so it downloads nothing."""

import contextlib
import math
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch

from ran_dist import pipelines
from ran_dist.cache.encoder_store import EncoderStore
from ran_dist.config import Trial, get_architecture_name
from ran_dist.datasets.manifest import Manifest
from ran_dist.errors import UnreadableError
from ran_dist.executors.base import Executor
from ran_dist.media import MODALITIES
from ran_dist.models.network import EncoderSpec
from ran_dist.pipelines import Pipeline
from ran_dist.training.clips import Clips
from ran_dist.training.hardware import Hardware
from ran_dist.training.trainer import Trainer
from ran_dist.workloads import feature_extraction

MAX_SAMPLE_COUNT = 8
MAX_SEQUENCE_LENGTH = 200
# The fastest repetition within this time is used, because other load on the machine slows the rest.
MIN_MEASUREMENT_SECONDS = 0.6


class _FrameCost(NamedTuple):
    decoding_seconds: float
    encoding_seconds: float


class _DecodedFrames(NamedTuple):
    frames: np.ndarray
    seconds_per_frame: float


def measure_backbone_throughput(
    pipeline: Pipeline, backbone_names: Sequence[str], manifest: Manifest, executor: Executor, frames_per_clip: int
) -> dict[str, float]:
    """Return the samples per second that the whole executor decodes and encodes with each of `backbone_names`.

    Each network is measured only at its median input size, and the other sizes are extrapolated.
    """
    estimate_cost = pipelines.get_backbones(pipeline).estimate_cost
    names_by_network: dict[str, list[str]] = {}
    for name in sorted(backbone_names, key=estimate_cost):
        names_by_network.setdefault(get_architecture_name(name), []).append(name)
    reference_names = {network: names[(len(names) - 1) // 2] for network, names in names_by_network.items()}

    cached_frames_per_sample = feature_extraction.count_frames(manifest) / len(manifest)
    frames_per_sample = pipeline.estimate_encoded_frames(cached_frames_per_sample, frames_per_clip)

    subsample = _select_subsample(manifest)
    slots = executor.plan_slots()
    argument_tuples = [
        (pipeline, name, subsample, executor.resources.hardware, slots.request.thread_count)
        for name in reference_names.values()
    ]
    costs = executor.run_function(_measure_frame_cost, argument_tuples)
    reference_costs = dict(zip(reference_names.values(), costs, strict=True))
    samples_per_second = {}
    for name in backbone_names:
        reference_name = reference_names[get_architecture_name(name)]
        reference_cost = reference_costs[reference_name]
        encoding_seconds = reference_cost.encoding_seconds * estimate_cost(name) / estimate_cost(reference_name)
        seconds_per_frame = reference_cost.decoding_seconds + encoding_seconds
        samples_per_second[name] = slots.worker_count / frames_per_sample / seconds_per_frame
    return samples_per_second


def measure_training_throughput(
    trial: Trial, spec: EncoderSpec, encoder_store: EncoderStore, manifest: Manifest, executor: Executor
) -> float:
    """Return the number of cached clips per second on which one slot trains `trial`."""
    hardware = executor.resources.hardware
    first_key = manifest.get_input_keys()[0]
    sequence, _ = encoder_store.get_feature_store(spec, bf16=hardware.bf16).load_entries([first_key])[first_key]
    frames = sequence[:MAX_SEQUENCE_LENGTH]
    arguments = (trial, spec, frames, len(manifest.classes), hardware, executor.plan_slots().request.thread_count)
    (clips_per_second,) = executor.run_function(_measure_clips_per_second, [arguments])
    return clips_per_second


def _select_subsample(manifest: Manifest) -> Manifest:
    stride = math.ceil(len(manifest) / MAX_SAMPLE_COUNT)
    return manifest.filter_rows([row % stride == 0 for row in range(len(manifest))])


def _measure_clips_per_second(
    trial: Trial, spec: EncoderSpec, frames: np.ndarray, class_count: int, hardware: Hardware, thread_count: int
) -> float:
    torch.set_num_threads(thread_count)
    trial = replace(trial, repeats=trial.batch_size, joint_training=False)
    clips = Clips([""], np.zeros(1, int), [frames], np.array([(0.0, len(frames))]), trial)
    trainer = Trainer(pipelines.build_network(trial, spec, class_count, None), trial, class_count, hardware)
    source = clips.build_training_source()
    trainer.train_epoch(source)  # Warm-up.
    start_time = time.perf_counter()
    rates = []
    while time.perf_counter() - start_time < 2 * MIN_MEASUREMENT_SECONDS:
        rates.append(trainer.train_epoch(source).samples_per_second)
    return max(rates)


def _measure_frame_cost(
    pipeline: Pipeline, backbone_name: str, subsample: Manifest, hardware: Hardware, thread_count: int
) -> _FrameCost:
    """Return the seconds to decode one image or frame, and the seconds to encode it."""
    torch.set_num_threads(thread_count)
    spec = pipelines.get_backbones(pipeline).create_spec(backbone_name, pretrained=False)
    spec = replace(spec, preparation=spec.preparation | subsample.preprocessor_arguments)
    encoder = hardware.move_module(pipelines.build_encoder_with_weights(spec, None)).eval()
    frames, decoding_seconds = _decode_frames(pipeline, spec, subsample)

    batch_shape = pipeline.get_timing_batch_shape(hardware.inference_batch_size)
    frame_count = math.prod(batch_shape)
    batch = hardware.to_tensor(frames[np.arange(frame_count) % len(frames)]).unflatten(0, batch_shape)
    durations: list[float] = []
    with torch.inference_mode(), hardware.autocast():
        encoder(batch[:1])  # Warm-up.
        while sum(durations) < MIN_MEASUREMENT_SECONDS:
            start_time = time.perf_counter()
            encoder(batch).cpu()
            durations.append(time.perf_counter() - start_time)
    return _FrameCost(decoding_seconds / thread_count, min(durations) / frame_count)


def _decode_frames(pipeline: Pipeline, spec: EncoderSpec, subsample: Manifest) -> _DecodedFrames:
    """Decode the images of `subsample`, or the first frames of its videos, and measure the typical time per frame."""
    modality = MODALITIES[spec.kind]
    preprocessor = pipelines.build_preprocessor(spec)
    frame_arrays = []
    durations = []
    for sample in subsample.table.to_pylist():
        with contextlib.suppress(UnreadableError):  # Feature extraction reports it.
            start_time = time.perf_counter()
            data = modality.fetch_file(sample["location"])
            frame_arrays.append(pipeline.decode_timing_frames(spec, preprocessor, data, sample["box"]))
            durations.append((time.perf_counter() - start_time) / len(frame_arrays[-1]))
    return _DecodedFrames(np.concatenate(frame_arrays), pipeline.estimate_decoding_seconds(durations))
