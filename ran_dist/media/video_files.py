"""Reads a video file, or a directory or zip archive of frames. It runs only in the process of `video_worker`.

decord decodes the pixels, always from the first frame: it seeks to wrong frames in files whose frames it miscounts.
PyAV reads what decord does not report: which packets are displayed and when, mirroring, and truncation.
"""

import contextlib
import itertools
import math
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import av
import decord
import numpy as np
from PIL import Image

from ran_dist import processes
from ran_dist.errors import UnreadableError
from ran_dist.media import images
from ran_dist.media.limits import UNLIMITED, Limits

# FFmpeg also reads playlists, which refer to other files and hosts.
ALLOWED_CONTAINERS = "mov,avi,matroska,mpeg,mpegts,flv,asf,ogg"
# Frames in a directory or a zip archive have no timestamps.
DEFAULT_FRAME_RATE = 25
# A file is truncated if its packets end before this fraction of the duration in its header.
MIN_DURATION_FRACTION = 0.9
# VP8 and VP9 store frames that are never displayed, one millisecond before the next frame.
MAX_HIDDEN_FRAME_SECONDS = 0.0015
# From this pixel count on, decoding takes longer than the backbone, and uses several threads.
MIN_MULTITHREADED_PIXELS = 1280 * 720
MAX_THREADS = 4


class FrameReader:
    """Gives access to the frames of one clip."""

    times: np.ndarray
    """Each frame's start in seconds after the first, followed by the end of the last frame."""
    size: tuple[int, int]
    """The displayed width and height."""

    def read_frames(self, indices: Sequence[int], size: tuple[int, int]) -> Iterator[np.ndarray]:
        """Yield the frames at the non-decreasing `indices`, upright, in 8-bit RGB and of `size` (width, height)."""
        raise NotImplementedError


@contextlib.contextmanager
def open_reader(path: str, limits: Limits = UNLIMITED) -> Iterator[FrameReader]:
    """Open the video file, directory of frames or zip archive of frames at `path`."""
    if Path(path).is_dir():
        file_names = [file.name for file in Path(path).iterdir()]
        yield ImageSequenceReader(file_names, lambda name: Path(path, name).read_bytes(), limits)
    elif zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            limits.check_zip(archive.infolist())
            yield ImageSequenceReader(archive.namelist(), partial(_read_zip_entry, archive), limits)
    else:
        yield VideoFileReader(path, limits)


def _read_zip_entry(archive: zipfile.ZipFile, name: str) -> bytes:
    """Read no more bytes than the entry `name` declares."""
    entry = archive.getinfo(name)
    with archive.open(entry) as file:
        return file.read(entry.file_size)


class ImageSequenceReader(FrameReader):
    """Reads image files as the frames of a clip, in the natural sort order of their names."""

    def __init__(self, file_names: list[str], read_file: Callable[[str], bytes], limits: Limits) -> None:
        frame_names = list(filter(images.is_frame_file, file_names))
        limits.check_frame_count(len(frame_names))
        self.frame_names = sorted(frame_names, key=_get_natural_sort_key)
        self.read_file = read_file
        self.limits = limits
        if not self.frame_names:
            raise UnreadableError("it contains no images to use as frames")
        if len({name.rpartition("/")[0] for name in self.frame_names}) > 1:
            raise UnreadableError("it contains images in several directories, and so is more than one clip")
        self.times = np.arange(len(self.frame_names) + 1) / DEFAULT_FRAME_RATE
        self.size = self._decode_frame(0, min_side=1).full_size

    def read_frames(self, indices: Sequence[int], size: tuple[int, int]) -> Iterator[np.ndarray]:
        """Decode only the images at `indices`, and yield them resized to `size`."""
        for index in indices:
            yield np.asarray(self._decode_frame(index, max(size)).image.resize(size, Image.Resampling.BILINEAR))

    def _decode_frame(self, index: int, min_side: int) -> images.DecodedImage:
        try:
            return images.decode_image(self.read_file(self.frame_names[index]), min_side, self.limits)
        except UnreadableError as error:
            raise UnreadableError(f"its frame {self.frame_names[index]}: {error}") from error


def _get_natural_sort_key(name: str) -> list[str | int]:
    """Return a key that sorts 2.jpg before 10.jpg."""
    return [int(part) if part.isdecimal() else part for part in re.split(r"(\d+)", name.lower())]


class VideoFileReader(FrameReader):
    """Reads a video file, applying its pixel aspect ratio and its display matrix."""

    def __init__(self, path: str, limits: Limits) -> None:
        self.path = path
        with _open_container(path) as container:
            stream = _find_video_stream(container)
            limits.check_image_size(stream.codec_context.width, stream.codec_context.height)
            packets: Any
            packets, packets_for_times = itertools.tee(container.demux())
            first_frame = next(
                (frame for packet in packets if packet.stream is stream for frame in packet.decode()), None
            )
            del packets  # Otherwise tee would buffer all later packets for this iterator.
            self.times = _read_frame_times(container, stream, packets_for_times, limits)
            if first_frame is None:
                raise UnreadableError("it contains no frame that can be decoded")
            width = round(first_frame.width * (stream.sample_aspect_ratio or 1))
            height = first_frame.height
            matrix = first_frame.side_data.get("DISPLAYMATRIX")
            # [[a, b], [c, d]] is the linear part of the 3x3 display matrix.
            a, b, _, c, d = np.frombuffer(bytes(matrix), np.int32)[:5].tolist() if matrix else (1, 0, 0, 0, 1)
        is_transposed = abs(b) > abs(a)
        is_mirrored = a * d < b * c
        self.size = (height, width) if is_transposed else (width, height)
        self.mirrored_axes = (int(is_transposed),) if is_mirrored else ()

    def read_frames(self, indices: Sequence[int], size: tuple[int, int]) -> Iterator[np.ndarray]:
        """Decode every frame up to the last of `indices`, and yield those at `indices` resized to `size`."""
        width, height = size
        is_large = math.prod(self.size) >= MIN_MULTITHREADED_PIXELS
        thread_count = min(processes.get_cpu_count(), MAX_THREADS) if is_large and indices[-1] > 0 else 1
        reader = decord.VideoReader(self.path, width=width, height=height, num_threads=thread_count)
        decoded_count = 0
        for index in indices:
            while decoded_count <= index:
                frame = reader.next()
                decoded_count += 1
            # At some widths, decord returns the row padding as additional channels.
            rows = frame.asnumpy().reshape(height, -1)[:, : 3 * width]
            yield np.flip(rows.reshape(height, width, 3), self.mirrored_axes)


def _open_container(path: str) -> av.container.InputContainer:
    try:
        return av.open(path, container_options={"format_whitelist": ALLOWED_CONTAINERS})
    except (av.FFmpegError, ValueError):
        is_empty = Path(path).stat().st_size == 0
        raise UnreadableError("empty file" if is_empty else "not a video, or a truncated one") from None


def _find_video_stream(container: av.container.InputContainer) -> av.VideoStream:
    stream = container.streams.best("video")
    if not isinstance(stream, av.VideoStream) or stream.disposition & av.stream.Disposition.attached_pic:
        has_audio = bool(container.streams.audio)
        raise UnreadableError("it contains only audio, and no video" if has_audio else "it contains no video")
    return stream


def _read_frame_times(
    container: av.container.InputContainer, stream: av.VideoStream, packets: Iterator[Any], limits: Limits
) -> np.ndarray:
    """Return the times of the displayed frames of `stream`. Raise `UnreadableError` if the file is truncated."""
    is_avi = container.format.name == "avi"
    timestamps = []
    end_time = 0.0
    for packet in packets:
        timestamp = packet.dts if is_avi or packet.pts is None else packet.pts  # AVI stores no presentation times.
        if not packet.size or timestamp is None or packet.is_corrupt:
            continue
        end_time = max(end_time, float((timestamp + (packet.duration or 0)) * packet.time_base))
        if packet.stream_index == stream.index and not packet.is_discard:  # An edit list marks packets as discarded.
            timestamps.append(float(timestamp * packet.time_base))
            limits.check_frame_count(len(timestamps))
    if not timestamps:
        raise UnreadableError("it contains no frame")
    start_times = np.sort(timestamps)
    if stream.codec_context.name in ("vp8", "vp9"):
        start_times = start_times[np.diff(start_times, append=np.inf) > MAX_HIDDEN_FRAME_SECONDS]
    if len(start_times) > 1:
        frame_duration = float(np.median(np.diff(start_times)))
    else:
        frame_duration = 1 / float(stream.guessed_rate or DEFAULT_FRAME_RATE)
    declared_duration = stream.frames * (stream.time_base or 0) if is_avi else (container.duration or 0) / av.time_base
    if end_time + 2 * frame_duration < MIN_DURATION_FRACTION * declared_duration:
        raise UnreadableError(
            f"it is truncated: it ends after {end_time:.1f} of its {float(declared_duration):.1f} seconds"
        )
    return np.append(start_times, start_times[-1] + frame_duration) - start_times[0]
