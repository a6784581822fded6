"""Samples video frames at a constant rate, in chunks, so that memory use does not grow with a video's length."""

import contextlib
import io
import itertools
import math
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np
from PIL import Image

from ran_dist import storage
from ran_dist.media import images, perceptual_hash, video_process
from ran_dist.media.limits import UNLIMITED, Limits
from ran_dist.media.timeline import Span

SUFFIXES = frozenset(".mp4 .m4v .mov .avi .mkv .webm .mpg .mpeg .3gp .wmv .flv .ogv .mts .m2ts".split())  # noqa: SIM905
# The frame rate is chosen so that a clip or action of median duration has about this many frames.
FRAMES_PER_ACTION = 12
MIN_FRAME_RATE = 0.25
MAX_FRAME_RATE = 32
# A classifier samples a few frames of each clip, whatever its length, so encoding more than this is wasted work.
MAX_FRAMES_PER_CLIP = 4 * FRAMES_PER_ACTION
MAX_CHUNK_SIZE = 16
# Higher than any video's frame rate, so that every frame is sampled.
UNLIMITED_FRAME_RATE = 1e6
MAX_HASHED_FRAMES = 120
# The time between the two frames from which optical flow is computed.
FLOW_INTERVAL_SECONDS = 1 / 15
# The side in pixels at which optical flow is computed, and the side to which it is then resized.
FLOW_INPUT_SIDE = 112
FLOW_OUTPUT_SIDE = 56

type VideoSource = str | bytes | IO[bytes]
"""The location of a video or of a directory of frames, or the content of a video or of a zip archive of frames."""
type FrameEncoder = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""Computes features from frames and their optical flow."""


@dataclass(frozen=True, kw_only=True)
class VideoPreprocessor:
    """Samples a video's frames at a constant rate, and resizes them to squares of `size` pixels."""

    rate: float
    """Sampled frames per second. A video with a lower frame rate keeps all its frames."""
    most: int | None = None
    """The maximum frame count. A video that would exceed it is sampled at a lower rate."""
    size: int = 0
    limits: Limits = UNLIMITED

    def __str__(self) -> str:
        return f"read at {self.rate:g} frames a second" + (f", {self.most} at most" if self.most else "")

    def prepare(
        self,
        data: VideoSource,
        box: Sequence[float] | None,
        span: Span | None = None,
        encode: FrameEncoder | None = None,
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the uint8 frames, [frames, size, size, 3], or their features from `encode`, and the times in seconds.

        The video is divided into equal segments, and each contributes the frame that is displayed at its midpoint.
        """
        with _provide_local_path(data) as path:
            request = video_process.DecodeRequest(
                path=path,
                frame_rate=self.rate,
                frame_side=self.size,
                span=span,
                with_flow=bool(encode),
                max_frame_count=self.most,
                box=box,
                limits=self.limits,
            )
            with contextlib.closing(video_process.request_frames(request)) as replies:
                times = next(replies)
                arrays = (
                    encode(np.stack(frames), np.stack(flows)) if encode else np.stack(frames)
                    for frames, flows in _split_into_chunks(replies, len(times) - 1)
                )
                return _concatenate_on_disk(arrays), times

    def create_example(self) -> bytes:
        """Return a zip archive of PNG frames that show a moving test pattern."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for frame_index in range(FRAMES_PER_ACTION):
                frame = Image.fromarray(images.generate_test_pattern(self.size, frame_index / 4))
                archive.writestr(f"{frame_index}.png", images.encode_png(frame))
        return buffer.getvalue()


def verify_video(data: VideoSource, box: Sequence[float] | None) -> perceptual_hash.FileSummary:
    """Check that `data` opens, and return evenly spaced times for all its frames and the first frame's hash."""
    with _provide_local_path(data) as path:
        request = video_process.DecodeRequest(
            path, UNLIMITED_FRAME_RATE, perceptual_hash.MIN_DECODED_SIDE, box=box, first_frame_only=True
        )
        times, first_frame = video_process.request_frames(request)
    return perceptual_hash.FileSummary(np.asarray(times), perceptual_hash.hash_images([Image.fromarray(first_frame)]))


def hash_video(data: VideoSource) -> np.ndarray | None:
    """Return the perceptual hash of the mean frame of each segment, which is robust to an added or dropped frame."""
    preprocessor = VideoPreprocessor(
        rate=UNLIMITED_FRAME_RATE, most=MAX_HASHED_FRAMES, size=perceptual_hash.MIN_DECODED_SIDE
    )
    frames, _ = preprocessor.prepare(data, None)
    segments = np.array_split(frames.repeat(perceptual_hash.HASH_FRAME_COUNT, 0), perceptual_hash.HASH_FRAME_COUNT)
    mean_frames = [Image.fromarray(segment.mean(0).round().astype(np.uint8)) for segment in segments]
    return perceptual_hash.hash_images(mean_frames)


def choose_frame_rate(durations_seconds: Sequence[float]) -> float:
    """Return the frame rate for clips or actions of `durations_seconds`.

    It is a power of two, so that adding a few files does not invalidate the cache.
    """
    rate = 2.0 ** round(math.log2(FRAMES_PER_ACTION / np.median(durations_seconds)))
    return min(max(rate, MIN_FRAME_RATE), MAX_FRAME_RATE)


def find_clips(files: Sequence[str]) -> list[str]:
    """Return the videos among `files`, or if there are none, the directories that contain frames."""
    videos = [file for file in files if Path(file).suffix.lower() in SUFFIXES]
    return videos or sorted({file.rpartition("/")[0] for file in files if images.is_frame_file(file)})


def _split_into_chunks(
    replies: Iterator[tuple[np.ndarray, ...]], frame_count: int
) -> Iterator[list[tuple[np.ndarray, ...]]]:
    """Yield the frames and the optical flows of `replies`, in chunks of about equal size."""
    chunk_count = math.ceil(frame_count / MAX_CHUNK_SIZE)
    chunk_size = math.ceil(frame_count / chunk_count)
    while chunk := list(itertools.islice(replies, chunk_size)):
        yield list(zip(*chunk, strict=True))


def _concatenate_on_disk(arrays: Iterator[np.ndarray]) -> np.ndarray:
    """Concatenate `arrays` in an unnamed, memory-mapped file that the OS can page out. Return a single one as it is."""
    first = next(arrays)
    second = next(arrays, None)
    if second is None:
        return first
    with tempfile.TemporaryFile() as file:
        file.writelines(array.tobytes() for array in itertools.chain([first, second], arrays))
        file.flush()
        return np.asarray(np.memmap(file, first.dtype, "r")).reshape(-1, *first.shape[1:])


@contextlib.contextmanager
def _provide_local_path(data: VideoSource) -> Iterator[str]:
    if isinstance(data, str):
        with storage.use_local_copy(data) as path:
            yield str(path)
        return
    with tempfile.TemporaryDirectory() as directory:
        source = io.BytesIO(data) if isinstance(data, bytes) else data
        source.seek(0)
        path = Path(directory, "video")
        with path.open("wb") as file:
            shutil.copyfileobj(source, file)
        yield str(path)
