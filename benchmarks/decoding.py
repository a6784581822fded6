"""Measure the samples per second that one core decodes, for each modality. Ray is not needed.

python -m benchmarks.decoding STANFORD40 SKELETONS VIDEOS
"""

import io
import os
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PIL import Image

from ran_dist import datasets, pipelines, storage
from ran_dist.cache.decoding import Augmentation, Decoder
from ran_dist.config import Trial
from ran_dist.datasets.manifest import Manifest
from ran_dist.media import MODALITIES, Entry, video
from ran_dist.models import backbones, backbones_3d, frames
from ran_dist.pipelines.sequences import build_clips
from ran_dist.training.samplers import sample_training_batches

DURATION_SECONDS = 5
FILE_COUNT = 60


def print_throughput(
    title: str, process_item: Callable[[Any], object], items: Sequence[Any], samples_per_item: float = 1
) -> None:
    """Cycle through `items` for `DURATION_SECONDS` after one warm-up call, and print the samples per second."""
    process_item(items[0])
    start_time = time.perf_counter()
    item_count = 0
    while (elapsed_seconds := time.perf_counter() - start_time) < DURATION_SECONDS:
        process_item(items[item_count % len(items)])
        item_count += 1
    print(f"{title}: {item_count * samples_per_item / elapsed_seconds:,.1f}", flush=True)


def read_subset(data: str) -> Manifest:
    """Return about `FILE_COUNT` evenly spaced samples of the data set `data`."""
    manifest = datasets.read(data)
    stride = len(manifest) // FILE_COUNT
    return manifest.filter_rows([index % stride == 0 for index in range(len(manifest))])


def measure_images(manifest: Manifest) -> None:
    """Print the decoding throughput for the images of `manifest`, at their original size and enlarged."""
    preprocessor = pipelines.build_preprocessor(backbones.build_spec("resnet50", pretrained=False))
    rows = manifest.table.to_pylist()
    decoder = Decoder("images", preprocessor)
    print_throughput("Images, plain", decoder.decode_sample, rows)
    augmenting_decoder = replace(decoder, augmentation=Augmentation(seed=0, epoch=0, flip=True))
    print_throughput("Images, augmented", augmenting_decoder.decode_sample, rows)
    for width, height in ((1920, 1080), (4000, 3000)):
        photos = []
        for row in rows[:: len(rows) // 8][:8]:
            buffer = io.BytesIO()
            image = Image.open(io.BytesIO(storage.read(row["location"])))
            image.resize((width, height)).save(buffer, "JPEG", quality=90)
            photos.append(buffer.getvalue())
        augment = partial(preprocessor.prepare_augmented, box=None, rng=np.random.default_rng(0), flip=True)
        print_throughput(f"Images of {width} x {height}, augmented", augment, photos)


def measure_clips(title: str, manifest: Manifest, decoder: Decoder, trial: Trial) -> None:
    """Print the throughput of decoding the files of `manifest`, and of sampling clips from the decoded entries."""
    rows = manifest.table.to_pylist()
    print_throughput(f"{title}, files into the cache", decoder.decode_sample, rows)
    entries: dict[str, Entry] = dict(zip(manifest.get_input_keys(), map(decoder.decode_sample, rows), strict=True))
    batch_source = build_clips(entries, trial, manifest, manifest.classes).build_training_source()
    batches = sample_training_batches(len(manifest), 32, 0, 0, rank=0, world_size=1)

    def load_epoch(epoch: int) -> object:
        return list(batch_source.load_training_batches(batches, epoch))

    print_throughput(f"{title}, clips from the cache", load_epoch, range(99), len(manifest))


def measure_skeletons(manifest: Manifest) -> None:
    """Print the throughput for the skeleton sequences of `manifest`."""
    preprocessor = MODALITIES["skeletons"].preprocessor_class(**manifest.preprocessor_arguments)
    measure_clips("Skeletons", manifest, Decoder("skeletons", preprocessor), Trial())


def measure_video_clips(manifest: Manifest) -> None:
    """Print the throughput for the videos of `manifest` as inputs of a 3D CNN."""
    spec = backbones_3d.build_spec(pipelines.RESNET_18, pretrained=False)
    spec = replace(spec, preparation=spec.preparation | manifest.preprocessor_arguments)
    decoder = Decoder("video", pipelines.build_preprocessor(spec))
    measure_clips("Video for a 3D CNN", manifest, decoder, Trial(**pipelines.get_pipeline(spec).defaults))


def measure_video_frames(manifest: Manifest) -> None:
    """Print the frames per second, with optical flow, for the videos of `manifest` as inputs of a frame backbone."""
    spec = frames.build_spec(pipelines.DINO_SMALL, pretrained=False)
    preprocessor = video.VideoPreprocessor(**spec.preparation | manifest.preprocessor_arguments)

    def decode_and_count_frames(file: str) -> int:
        return len(preprocessor.prepare(file, None, None, lambda pixels, flow: pixels[:, 0, 0])[0])

    files = manifest.get_column("location")
    mean_frame_count = np.mean([decode_and_count_frames(file) for file in files])
    title = "Video for a frame backbone, frames with their flow"
    print_throughput(title, decode_and_count_frames, files, mean_frame_count)


def main(stanford40: str, skeletons: str, videos: str) -> None:
    """Pin the process to one core, and measure each of the three data sets."""
    image_manifest = read_subset(stanford40)
    skeleton_manifest = read_subset(skeletons)
    video_manifest = read_subset(videos)
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # The video decoder processes inherit the affinity.
    measure_images(image_manifest)
    measure_skeletons(skeleton_manifest)
    measure_video_clips(video_manifest)
    measure_video_frames(video_manifest)


if __name__ == "__main__":
    main(*sys.argv[1:])
