"""Compare ran-dist with a decord DataLoader on loading ten epochs of augmented clips for a 3D CNN, without training.

python -m benchmarks.feeding VIDEOS
"""

import json
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from benchmarks import common
from ran_dist import datasets, pipelines
from ran_dist.cache.encoder_store import EncoderStore
from ran_dist.config import Trial
from ran_dist.executors.ray import capacity, cluster
from ran_dist.executors.ray.executor import RayExecutor
from ran_dist.models import backbones_3d
from ran_dist.models.sta_cnn import augment_clips
from ran_dist.pipelines.sequences import build_clips
from ran_dist.training.samplers import sample_training_batches
from ran_dist.workloads import feature_extraction

EPOCH_COUNT = 10
BATCH_SIZE = 16
FRAME_COUNT = 8
FRAME_SIZE = 112


class DecordDataset(torch.utils.data.Dataset):
    """Clips with one random frame per segment, which decord resizes while decoding."""

    def __init__(self, files: list[Path]) -> None:
        self.files = files

    def __len__(self) -> int:
        return len(self.files)

    def __getitem__(self, index: int) -> torch.Tensor:
        import decord

        reader = decord.VideoReader(str(self.files[index]), width=FRAME_SIZE, height=FRAME_SIZE, num_threads=1)
        segment_positions = np.arange(FRAME_COUNT) + torch.rand(FRAME_COUNT).numpy()
        frame_indices = (segment_positions * len(reader) / FRAME_COUNT).astype(int)
        return torch.from_numpy(reader.get_batch(frame_indices.clip(max=len(reader) - 1)).asnumpy())


def load_with_data_loader(data: str) -> Iterator[torch.Tensor]:
    """Yield augmented batches of the .avi files under `data`, decoded by DataLoader workers."""
    files = sorted(Path(data).rglob("*.avi"))
    worker_count = max(torch.get_num_threads(), 2)
    loader = torch.utils.data.DataLoader(
        DecordDataset(files), BATCH_SIZE, shuffle=True, num_workers=worker_count, persistent_workers=True
    )
    for _ in range(EPOCH_COUNT):
        for clips in loader:
            yield augment_clips(clips, torch.rand(len(clips), 8), flip=True)


def load_with_ran_dist(data: str) -> Iterator[torch.Tensor]:
    """Yield augmented batches of `data` from a cold cache, so that validation, Ray startup and decoding are timed."""
    manifest = datasets.read(data)
    spec = backbones_3d.build_spec(pipelines.RESNET_18, pretrained=False)
    spec = replace(spec, preparation=spec.preparation | manifest.preprocessor_arguments)
    cache = EncoderStore.from_home_directory()
    with cluster.connect():
        feature_extraction.extract_features(cache, spec, manifest, RayExecutor(capacity.detect_resources("fp32")))
        trial = Trial(**pipelines.get_pipeline(spec).defaults, frozen=False)
        entries = cache.get_feature_store(spec, bf16=False).load_entries(manifest.get_input_keys())
        batch_source = build_clips(entries, trial, manifest, manifest.classes).build_training_source()
        for epoch in range(EPOCH_COUNT):
            batches = sample_training_batches(len(manifest), BATCH_SIZE, 0, epoch, rank=0, world_size=1)
            for rows, clips in zip(batches, batch_source.load(batches, epoch), strict=True):
                random_draws = batch_source.get_extras(rows, epoch)["draws"]
                yield augment_clips(torch.from_numpy(clips), torch.from_numpy(random_draws), flip=True)


LOADERS = {"ours": load_with_ran_dist, "data_loader": load_with_data_loader}


def time_loader(data: str, loader_name: str) -> None:
    """Print, as JSON, the clip count and the seconds until the first and the last batch of one of `LOADERS`."""
    start_time = time.perf_counter()
    clip_count = 0
    arrival_seconds = []
    for batch in LOADERS[loader_name](data):
        clip_count += len(batch)
        arrival_seconds.append(time.perf_counter() - start_time)
    print(json.dumps({"clips": clip_count, "first": arrival_seconds[0], "all": arrival_seconds[-1]}))


def main(data: str, loader_name: str | None = None) -> None:
    """Time each loader in a subprocess, or only `loader_name` in this process."""
    if loader_name:
        time_loader(data, loader_name)
        return
    with common.create_temporary_home():
        measurements = {name: common.run_module("benchmarks.feeding", data, name) for name in LOADERS}
    for name, (result, _, peak_gib) in measurements.items():
        print(
            f"{name}: {result['clips']} clips in {result['all']:.1f} s, the first at {result['first']:.1f} s; "
            f"{peak_gib:.1f} GiB"
        )
    print(f"Ratio: {measurements['data_loader'].result['all'] / measurements['ours'].result['all']:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
