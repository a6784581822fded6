"""Time ``check`` on 10,000 and 100,000 crops of Stanford-40's photos, with near-duplicates added to the test set."""

import math
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks import common

CROP_SIZE = 128
DUPLICATE_COUNT = 200


def save_jpeg(image: Image.Image, file: Path, quality: int) -> None:
    """Save `image` to `file`, creating the parent directories."""
    file.parent.mkdir(parents=True, exist_ok=True)
    image.save(file, quality=quality)


def write_crops(root: Path, photos: list[Path], crop_count: int) -> set[frozenset[str]]:
    """Write `crop_count` crops of `photos` under `root`, and return the pairs of near-duplicate files.

    All crops of one photo are in the same split.
    """
    rng = np.random.default_rng(0)
    duplicate_pairs: set[frozenset[str]] = set()
    crops_per_photo = math.ceil(crop_count / len(photos))
    for index in range(crop_count):
        photo_index, crop_index = divmod(index, crops_per_photo)
        if crop_index == 0:
            photo = Image.open(photos[photo_index]).convert("RGB")
        left = int(rng.integers(photo.width - CROP_SIZE))
        top = int(rng.integers(photo.height - CROP_SIZE))
        crop = photo.crop((left, top, left + CROP_SIZE, top + CROP_SIZE))
        split = "test" if photo_index % 5 == 1 else "train"
        label = photo_index % 7
        crop_path = f"{split}/{label}/{index}.jpg"
        save_jpeg(crop, root / crop_path, quality=90)
        if crop_index == 0 and photo_index % 5 == 0 and len(duplicate_pairs) < DUPLICATE_COUNT:
            duplicate_path = f"test/{label}/copy-{index}.jpg"
            save_jpeg(crop.resize((80, 80)), root / duplicate_path, quality=40)
            duplicate_pairs.add(frozenset((crop_path, duplicate_path)))
    return duplicate_pairs


def main() -> None:
    """Print the time, the memory and the number of detected near-duplicates for each data set size."""
    photos = common.list_training_images(common.get_stanford40_directory())
    for crop_count in (10_000, 100_000):
        with common.create_temporary_home() as home:
            duplicate_pairs = write_crops(home / "data", photos, crop_count)
            result, seconds, peak_gib = common.run_command("check", home / "data")
        leaks = [set(leak["files"]) for leak in result["leaks"]]
        detected_count = sum(any(pair <= leak for leak in leaks) for pair in duplicate_pairs)
        other_leak_count = sum(not any(pair <= leak for pair in duplicate_pairs) for leak in leaks)
        print(
            f"{crop_count:,} files: {seconds:.1f} s, {peak_gib:.2f} GiB; "
            f"{detected_count} of {len(duplicate_pairs)} found, {other_leak_count} others"
        )


if __name__ == "__main__":
    main()
