"""Decodes the files of each modality into arrays. Nothing here imports torch, so decoding workers start fast."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import IO, Any, Protocol

import numpy as np

from ran_dist import storage
from ran_dist.config import Serving
from ran_dist.media import images, skeleton_files, skeleton_schema, skeletons, video, video_process
from ran_dist.media.perceptual_hash import FileSummary
from ran_dist.media.timeline import Span

type Box = Sequence[float] | None
type Entry = tuple[np.ndarray, Any]
"""A model input, and the part of the file that it covers: a box, or a sequence's times (see `timeline`)."""


class Preprocessor(Protocol):
    """Converts a file to a model input. Its constructor's keyword arguments are saved with the model."""

    def prepare(self, data: Any, box: Box, span: Span | None = None) -> Entry:
        """Return the model input for the file `data`, restricted to `box` and `span` if they are given."""

    def create_example(self) -> bytes:
        """Return a small synthetic file that `prepare` accepts, for a test run of a model."""


@dataclass(frozen=True, kw_only=True)
class Modality:
    """Describes how the files of one modality are recognized, verified and preprocessed."""

    suffixes: frozenset[str]
    preprocessor_class: Callable[..., Preprocessor]
    is_temporal: bool
    """Whether an input is a sequence, from which clips are sampled."""
    is_streamed: bool = False
    """Whether a file may be too large for memory. It is then passed as its location, and its times are in seconds."""
    verify_file: Callable[[Mapping[str, Any], Any, Box], FileSummary]
    """Takes the data set's preprocessor arguments, a file and a box. Raises `UnreadableError` for a bad file."""
    compute_precise_hash: Callable[[Any], np.ndarray | None] | None = None
    """If the summary's perceptual hash only finds candidate duplicates: a more expensive hash that confirms them."""
    infer_schema: Callable[[Iterable[bytes], str | None, str | None], dict[str, Any]] | None = None
    """Infers data-dependent preprocessor arguments from the files, ``--joints`` and ``--coordinates``."""

    def matches_suffix(self, path: str) -> bool:
        """Return whether `path` ends in one of `suffixes`, ignoring case."""
        return "." + path.rpartition(".")[2].lower() in self.suffixes

    def fetch_file(self, location: str) -> bytes | str:
        """Return the preprocessor's argument for a file: `location` itself if it is streamed, or else its bytes."""
        return location if self.is_streamed else storage.read(location)

    def get_thread_count(self, location: str, core_count: int) -> int:
        """Return the number of threads that saturates `core_count` cores with files stored like `location`."""
        if storage.is_remote(location) and not self.is_streamed:
            return max(core_count, storage.MAX_CONCURRENT_REQUESTS)
        return core_count

    @property
    def upload_suffixes(self) -> frozenset[str]:
        """The suffixes of the files that a model accepts. A video may also be a zip archive of frames."""
        return self.suffixes | {".zip"} if self.is_streamed else self.suffixes

    @property
    def typical_frame_count(self) -> int:
        """The number of frames to assume for a file of unknown length. A file that is not streamed counts as one."""
        return video.FRAMES_PER_ACTION if self.is_streamed else 1

    @property
    def block_size_range(self) -> tuple[int, int]:
        """The minimum and maximum number of files in one unit of work. One video costs as much as many images."""
        return (2, 64) if self.is_streamed else (16, 256)

    def count_frames(self, durations: Collection[float], preprocessor_arguments: Mapping[str, Any]) -> float:
        """Return the number of frames that are sampled from videos of `durations`. Any other file counts as one."""
        if not self.is_streamed:
            return len(durations)
        frame_rate = preprocessor_arguments["rate"]
        max_frame_count = preprocessor_arguments.get("most", math.inf)
        return float(sum(min(duration * frame_rate, max_frame_count) for duration in durations))

    def find_inputs(self, files: list[str]) -> list[str]:
        """Return the inputs among the `files` of a directory. A video may also be a directory of frames."""
        return video.find_clips(files) if self.is_streamed else list(filter(self.matches_suffix, files))

    def prestart_decoder(self) -> None:
        """Start the decoder's process in the background, if the modality has one."""
        if self.is_streamed:
            video_process.prestart_decoder()

    def read_upload(self, file: IO[bytes]) -> bytes | IO[bytes]:
        """Return the preprocessor's argument for an open `file`: itself if it is streamed, or else its bytes."""
        return file if self.is_streamed else file.read()

    def get_max_upload_megabytes(self, settings: Serving) -> float:
        """Return the size limit of one request."""
        return settings.max_video_mb if self.is_streamed else settings.max_mb


MODALITIES = {
    "images": Modality(
        suffixes=images.SUFFIXES,
        preprocessor_class=images.ImagePreprocessor,
        is_temporal=False,
        verify_file=lambda _, data, box: FileSummary(None, images.verify_image(data, box)),
    ),
    "skeletons": Modality(
        suffixes=skeleton_files.SUFFIXES,
        preprocessor_class=skeletons.SkeletonPreprocessor,
        is_temporal=True,
        verify_file=lambda schema, data, box: skeletons.SkeletonPreprocessor(**schema).verify_file(data, box),
        infer_schema=skeleton_schema.infer_schema,
    ),
    "video": Modality(
        suffixes=video.SUFFIXES,
        preprocessor_class=video.VideoPreprocessor,
        is_temporal=True,
        is_streamed=True,
        verify_file=lambda _, data, box: video.verify_video(data, box),
        compute_precise_hash=video.hash_video,
    ),
}
