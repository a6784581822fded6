"""Decodes, resizes and augments images."""

import contextlib
import io
import math
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from ran_dist.errors import UnreadableError, UserError
from ran_dist.media import perceptual_hash
from ran_dist.media.limits import UNLIMITED, Limits

# Pillow supports more formats, but delegates some of them to external programs.
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF", "PPM")
# HEIC cannot be decoded, but counts as an image, so that such files are reported instead of ignored.
SUFFIXES = frozenset(
    ".jpg .jpeg .jpe .jfif .mpo .png .webp .avif .tif .tiff .bmp .gif .ppm .pgm .pbm .heic .heif".split()  # noqa: SIM905
)
# The EXIF orientations that swap width and height.
TRANSPOSED_ORIENTATIONS = (5, 6, 7, 8)

# The RAN paper's augmentation.
CROP_FRACTION = 224 / 256
MAX_ROTATION_DEGREES = 15
MAX_SCALE_CHANGE = 0.15
FILL_COLOUR = (128, 128, 128)
# The fraction of a box's width and height that is added on each side.
BOX_MARGIN = 0.25

type CropBox = tuple[float, float, float, float]

# Pillow warns about corrupt metadata once per file. Only the pixels are used here.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")


class DecodedImage(NamedTuple):
    """Holds an image, which may be downscaled, with the width and height that it has at full resolution."""

    image: Image.Image
    full_size: tuple[int, int]


@contextlib.contextmanager
def _open_image(data: bytes) -> Iterator[Image.Image]:
    try:
        yield Image.open(io.BytesIO(data), formats=FORMATS)
    except UnidentifiedImageError:
        reason = f"not a {', '.join(FORMATS[:-1])} or {FORMATS[-1]} image" if data else "empty file"
        raise UnreadableError(reason) from None
    except Exception as error:  # Pillow's decoders raise many types for a corrupt file.
        raise UnreadableError(str(error) or "corrupt image") from error


def decode_image(data: bytes, min_side: int | None = None, limits: Limits = UNLIMITED) -> DecodedImage:
    """Decode the first image in `data` to 8-bit RGB, applying its EXIF orientation.

    With `min_side`, a JPEG may be downscaled by up to 8 while it is decoded, which is much faster.
    """
    with _open_image(data) as image:
        stored_width, stored_height = image.size
        limits.check_image_size(stored_width, stored_height)
        if min_side:
            image.draft(None, (min_side, min_side))
        is_downscaled = image.size != (stored_width, stored_height)
        is_transposed = image.getexif().get(ExifTags.Base.Orientation) in TRANSPOSED_ORIENTATIONS
        ImageOps.exif_transpose(image, in_place=True)
        if is_downscaled:
            full_size = (stored_height, stored_width) if is_transposed else (stored_width, stored_height)
        else:
            full_size = image.size
        return DecodedImage(_convert_to_rgb(image), full_size)


def encode_png(image: Image.Image) -> bytes:
    """Return `image` as a PNG file, with the fastest compression."""
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=1)
    return buffer.getvalue()


def generate_test_pattern(side: int, phase: float = 0) -> np.ndarray:
    """Return an RGB test pattern of sine waves, `side` pixels square, which shifts with `phase`."""
    angles = np.linspace(0, 6, side)[:, None]
    return (128 + 100 * np.sin(angles * (1, 2, 3) + phase) * np.cos(angles[:, None] * (3, 1, 2))).astype(np.uint8)


def is_frame_file(path: str) -> bool:
    """Return whether `path`, in a clip's directory or zip archive, is an image file that is not hidden."""
    name = path.rpartition("/")[2].lower()
    suffix = name[name.rfind(".") :]
    return suffix in SUFFIXES and not name.startswith(".")


def verify_image(data: bytes, box: Sequence[float] | None) -> np.ndarray | None:
    """Check that `data` can be decoded and overlaps `box`, and return the perceptual hash of the whole image."""
    image, (width, height) = decode_image(data, min_side=perceptual_hash.MIN_DECODED_SIDE)
    if box is not None:
        expand_box(box, width, height)
    downscale_factor = round(width / image.width)
    # The last row and column of a downscaled JPEG are partly padding.
    content_box = (0, 0, min(width / downscale_factor, image.width), min(height / downscale_factor, image.height))
    return perceptual_hash.hash_images([image], content_box)


def expand_box(box: Sequence[float], width: int, height: int, margin: float = BOX_MARGIN) -> CropBox:
    """Return `box` expanded by `margin` on each side, and clipped to an image of `width` by `height` pixels."""
    left, top, right, bottom = box
    overlaps_image = (
        all(map(math.isfinite, box)) and max(left, 0) < min(right, width) and max(top, 0) < min(bottom, height)
    )
    if not overlaps_image:
        raise UnreadableError(
            f"the box {list(box)} (left, top, right, bottom) contains no pixel of the {width}x{height} image"
        )
    margin_x = margin * (right - left)
    margin_y = margin * (bottom - top)
    return max(left - margin_x, 0), max(top - margin_y, 0), min(right + margin_x, width), min(bottom + margin_y, height)


def _convert_to_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I") or image.mode == "F":
        image = _scale_to_8_bits(image)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")


def _scale_to_8_bits(image: Image.Image) -> Image.Image:
    """Assume the lowest bit depth that fits: cameras store 8 to 16 bits, and the file does not record how many."""
    values = np.nan_to_num(np.asarray(image, dtype=np.float32)).clip(min=0)
    max_value = float(values.max())
    white_levels = [2**bit_depth - 1 for bit_depth in (8, 10, 12, 14, 16)]
    if image.mode == "F":
        white_levels.insert(0, 1)
    white_level = next((level for level in white_levels if max_value <= level), max_value)
    return Image.fromarray((values * (255 / white_level)).round().astype(np.uint8))


@dataclass(frozen=True, kw_only=True)
class ImagePreprocessor:
    """Resizes the whole image, or a box with its margin, to a square of 8-bit pixels."""

    size: int
    interpolation: str
    margin: float = BOX_MARGIN
    limits: Limits = UNLIMITED

    def prepare(self, data: bytes, box: Sequence[float] | None, span: object = None) -> tuple[np.ndarray, CropBox]:
        """Return the pixels, [size, size, 3], and the box of the original image that they cover."""
        if span is not None:
            raise UserError("start and end apply to sequences, and this model takes images.")
        image, crop_box = self._decode_and_resize(data, box, self.size)
        return np.asarray(image), crop_box

    def create_example(self) -> bytes:
        """Return a PNG file of a test pattern."""
        return encode_png(Image.fromarray(generate_test_pattern(self.size)))

    def prepare_augmented(
        self, data: bytes, box: Sequence[float] | None, rng: np.random.Generator, *, flip: bool
    ) -> np.ndarray:
        """Return a randomly rotated, scaled and shifted crop. With `flip`, mirror it with probability 0.5."""
        side = round(self.size / CROP_FRACTION)
        image, _ = self._decode_and_resize(data, box, side)
        angle = math.radians(rng.uniform(-MAX_ROTATION_DEGREES, MAX_ROTATION_DEGREES))
        scale = 1 + rng.uniform(-MAX_SCALE_CHANGE, MAX_SCALE_CHANGE)
        centre = side / 2 + rng.uniform(-0.5, 0.5, 2) * (side - self.size)
        linear_map = scale * np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
        if flip and rng.random() < 0.5:
            linear_map[:, 0] *= -1
        translation = centre - linear_map.sum(axis=1) * self.size / 2
        coefficients = np.column_stack([linear_map, translation]).ravel().tolist()
        augmented = image.transform(
            (self.size, self.size),
            Image.Transform.AFFINE,
            coefficients,
            Image.Resampling.BILINEAR,
            fillcolor=FILL_COLOUR,
        )
        return np.asarray(augmented)

    def _decode_and_resize(self, data: bytes, box: Sequence[float] | None, side: int) -> tuple[Image.Image, CropBox]:
        image, (width, height) = decode_image(data, side if box is None else None, self.limits)
        resampling = Image.Resampling[self.interpolation.upper()]
        if box is None:
            return image.resize((side, side), resampling), (0, 0, width, height)
        crop_box = expand_box(box, width, height, self.margin)
        return image.resize((side, side), resampling, box=crop_box), crop_box
