import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from ran_dist.errors import UnreadableError
from ran_dist.media import images
from tests.helpers import create_image

PREPROCESSOR = images.ImagePreprocessor(size=32, interpolation="bicubic")


def encode_image(image, image_format, **options):
    buffer = io.BytesIO()
    image.save(buffer, image_format, **options)
    return buffer.getvalue()


def test_unusual_images_have_their_expected_sizes(real_data_directory):
    rows = csv.DictReader((real_data_directory / "unusual/expected.csv").read_text().splitlines())
    expected_sizes = {
        row["file"]: (int(row["displayed_width"]), int(row["displayed_height"]))
        for row in rows
        if row["kind"] == "image"
    }
    assert len(expected_sizes) > 30
    for file, size in expected_sizes.items():
        data = (real_data_directory / "unusual" / file).read_bytes()
        image, full_size = images.decode_image(data)
        assert image.mode == "RGB", file
        assert image.size == full_size == images.decode_image(data, 16).full_size == size, file
        assert np.asarray(image).std() > 0 or file.endswith("multipage.tiff"), file


def test_unusual_images_are_upright_and_as_bright_as_their_reference_images(real_data_directory):
    def load_pixels(name):
        return PREPROCESSOR.prepare((real_data_directory / "unusual/images" / name).read_bytes(), None)[0].astype(float)

    pairs = [("Portrait_1.jpg", f"Portrait_{number}.jpg") for number in range(2, 9)]
    pairs += [("hopper.jpg", f"hopper{suffix}") for suffix in (".bmp", ".gif", ".tif", ".webp", "_orientation_6.webp")]
    for reference, unusual in [*pairs, ("hopper_gray.jpg", "made_grey16.png")]:
        assert np.abs(load_pixels(reference) - load_pixels(unusual)).mean() < 5, unusual
    for dark_image in ("16bit.cropped.tif", "i_trns.png"):
        assert 40 < load_pixels(dark_image).mean() < 215, dark_image


@pytest.mark.parametrize("bit_depth", [8, 10, 12, 16])
def test_high_bit_depth_greyscale_keeps_its_brightness(bit_depth):
    ramp = np.linspace(0, 2**bit_depth - 1, 256).astype(np.uint16).reshape(16, 16)
    decoded = np.asarray(images.decode_image(encode_image(Image.fromarray(ramp), "PNG")).image)
    np.testing.assert_allclose(decoded[..., 0].ravel(), np.arange(256), atol=1)


def test_a_box_is_in_upright_coordinates_and_is_expanded_by_the_margin():
    upright = Image.new("RGB", (400, 800), "black")
    upright.paste("white", (200, 0, 400, 200))
    exif = Image.Exif()
    exif[274] = 6
    data = encode_image(upright.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif)

    pixels, crop_box = PREPROCESSOR.prepare(data, [260, 40, 340, 120])

    assert crop_box == (240, 20, 360, 140)
    assert pixels.min() > 240
    assert PREPROCESSOR.prepare(data, None)[1] == (0, 0, 400, 800)
    with pytest.raises(UnreadableError, match="contains no pixel of the 400x800 image"):
        PREPROCESSOR.prepare(data, [500, 0, 600, 50])


@given(st.integers(0, 999))
def test_augmentation_mirrors_only_when_allowed(seed):
    half_white = Image.new("RGB", (64, 64), "black")
    half_white.paste("white", (0, 0, 32, 64))
    data = encode_image(half_white, "PNG")

    def is_left_half_white(draw, *, flip):
        pixels = PREPROCESSOR.prepare_augmented(data, None, np.random.default_rng([seed, draw]), flip=flip)
        return bool(pixels[:, :16].mean() > pixels[:, 16:].mean())

    assert {is_left_half_white(draw, flip=False) for draw in range(20)} == {True}
    assert {is_left_half_white(draw, flip=True) for draw in range(20)} == {True, False}


@given(image_format=st.sampled_from(["JPEG", "PNG", "WEBP", "GIF", "BMP"]), kept_fraction=st.floats(0, 0.9))
def test_a_truncated_file_is_unreadable(image_format, kept_fraction):
    data = create_image(image_format=image_format)
    with pytest.raises(UnreadableError):
        images.verify_image(data[: int(len(data) * kept_fraction)], None)
