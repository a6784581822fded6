"""Limits the decoded size of a file. The server sets limits, and a user's local files have none."""

import math
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass

from ran_dist.errors import UnreadableError


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Holds the maximum sizes. Each check raises `UnreadableError` if its limit is exceeded."""

    megapixels: float = math.inf
    """The maximum size of an image, or of one frame."""
    frames: float = math.inf
    unpacked_megabytes: float = math.inf
    """The maximum uncompressed size of a zip archive."""

    def check_image_size(self, width: int, height: int) -> None:
        """Reject an image of `width` by `height` pixels if it exceeds `megapixels`."""
        if width * height > self.megapixels * 1e6:
            raise UnreadableError(f"it has {width}x{height} pixels, and the limit is {self.megapixels:g} megapixels")

    def check_frame_count(self, frame_count: int) -> None:
        """Reject a sequence whose `frame_count` exceeds `frames`."""
        if frame_count > self.frames:
            raise UnreadableError(f"it has more than the limit of {self.frames:,} frames")

    def check_zip(self, entries: Sequence[zipfile.ZipInfo]) -> None:
        """Reject a zip archive whose `entries` exceed `unpacked_megabytes`, or cannot be limited to it."""
        megabytes = sum(entry.file_size for entry in entries) / 1e6
        if megabytes > self.unpacked_megabytes:
            raise UnreadableError(f"it unpacks to {megabytes:,.0f} MB, and the limit is {self.unpacked_megabytes:g} MB")
        # With other compression methods, zipfile cannot stop decompressing at an entry's declared size.
        other_methods = {entry.compress_type for entry in entries} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}
        if other_methods and self.unpacked_megabytes < math.inf:
            raise UnreadableError("its size cannot be checked. Compress it with deflate, zip's default method")


UNLIMITED = Limits()
