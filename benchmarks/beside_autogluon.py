"""Compare AutoGluon, limited to ten minutes, with ran-dist in a fifth of the time that AutoGluon took.

python -m benchmarks.beside_autogluon DATA PYTHON

PYTHON is the interpreter of an environment with autogluon.multimodal. Neither system is fitted with access to the test
images. For a video data set, the middle frame of each clip is used.
"""

import json
import subprocess
import sys
from pathlib import Path

from PIL import Image

from benchmarks import common
from ran_dist import datasets
from ran_dist.media import video_files

TIME_LIMIT_SECONDS = 600
TIME_FRACTION = 1 / 5
# `tune` registers the best model after its budget has expired.
REGISTRATION_SECONDS = 8


def write_images(data: str, root: Path) -> None:
    """Write `data` as class directories under `root`, following its official split or its first official fold."""
    manifest = datasets.read(data)
    for index, sample in enumerate(manifest.table.to_pylist()):
        split = sample["folds"][0] if sample["folds"] else sample["split"]
        file = root / ("test" if split == "test" else "known/train") / sample["label"] / f"{index}.jpg"
        file.parent.mkdir(parents=True, exist_ok=True)
        if manifest.kind == "images":
            file.symlink_to(sample["location"])
            continue
        with video_files.open_reader(sample["location"]) as reader:
            middle_index = len(reader.times) // 2 - 1
            frame = next(reader.read_frames([middle_index], reader.size))
            Image.fromarray(frame).save(file, quality=90)


def run_autogluon(root: Path, python: str) -> float:
    """Run AutoGluon under the interpreter `python`, print its scores, and return its fit time in seconds."""
    script = Path(__file__).with_name("autogluon_fit.py")
    subprocess.run([python, "-P", script, root, str(TIME_LIMIT_SECONDS)], check=True, stdout=sys.stderr)
    result = json.loads((root / "autogluon.json").read_text())
    print("AutoGluon: {accuracy:.1%}, {fit:.0f} s to fit, {score:.0f} s to score".format(**result), flush=True)
    return result["fit"]


def run_sweep(root: Path, autogluon_seconds: float) -> None:
    """Tune for `TIME_FRACTION` of `autogluon_seconds`, and print the test accuracy and the timings."""
    budget = f"{autogluon_seconds * TIME_FRACTION - REGISTRATION_SECONDS:.0f}s"
    result, fit_seconds, _ = common.run_command("tune", root / "known", "--name", "ours", "--budget", budget)
    scores, score_seconds, _ = common.run_command("evaluate", "ours", root / "test")
    print(f"--budget {budget}: {result['model']} on {result['backbone']}, of {result['trials']} trials")
    accuracy = "{accuracy:.1%} ({accuracy_low:.1%} to {accuracy_high:.1%})".format(**scores)
    print(
        f"ran-dist: {accuracy}, {fit_seconds:.0f} s to fit, which is {fit_seconds / autogluon_seconds:.0%}, "
        f"{score_seconds:.0f} s to score"
    )


def main(data: str, python: str) -> None:
    """Run AutoGluon and then ran-dist on `data`."""
    with common.create_temporary_home() as home:
        root = home / "data"
        write_images(data, root)
        autogluon_seconds = run_autogluon(root, python)
        run_sweep(root, autogluon_seconds)


if __name__ == "__main__":
    main(*sys.argv[1:])
