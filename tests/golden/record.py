"""Records the golden files of the importable ran-dist: ``python -m tests.golden.record OUTPUT_DIRECTORY``.

Run it once for each release that changes a stored format. Never record an existing directory again.
"""

import os
import signal
import sys
import tempfile
from pathlib import Path

import ran_dist
from ran_dist.datasets import synthetic_skeletons, synthetic_video
from tests import helpers
from tests.golden import inputs, outputs, snapshot

BACKBONE_SETTINGS = {"backbone": "test_resnet@96", "pretrained": False}
COMMON_SETTINGS = {"epochs": 2, "precision": "fp32"}
DETECTOR_SETTINGS = COMMON_SETTINGS | {"model": "sta-lstm", "hidden": 8, "frames": 4, "repeats": 2}


def run_sweeps(data_directory):
    images = helpers.write_colour_dataset(data_directory / "images", {"train": 3, "val": 2, "test": 2})
    synthetic_skeletons.write_utkinect(
        data_directory / "skeletons", subject_count=4, recordings_per_subject=2, actions=helpers.ACTIONS
    )
    synthetic_video.write_thumos14(
        data_directory / "video", train_count=3, test_count=1, actions=("cheering", "bowing")
    )
    ran_dist.tune(images, "images", trials=1, frozen=True, **BACKBONE_SETTINGS, **COMMON_SETTINGS)
    ran_dist.train(images, "finetuned", heads=1, **BACKBONE_SETTINGS, **COMMON_SETTINGS)
    ran_dist.tune(images, "table", model=["base", "ran"], seeds=2, frozen=True, **BACKBONE_SETTINGS, **COMMON_SETTINGS)
    ran_dist.train(data_directory / "skeletons", "skeleton-detector", protocol="detection", **DETECTOR_SETTINGS)
    ran_dist.train(data_directory / "video", "video-detector", fps=4, **BACKBONE_SETTINGS, **DETECTOR_SETTINGS)


def interrupt_sweep(data_directory):
    data = inputs.write_skeleton_dataset(data_directory / "interrupted")
    log_path = data_directory / "log"
    command = [sys.executable, "-m", "ran_dist", "tune", data, "--name", "interrupted"]
    with helpers.run_in_background([*command, *helpers.format_flags(inputs.INTERRUPTED_SETTINGS)], log_path) as process:
        helpers.wait_until(lambda: " screen " in log_path.read_text())
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130


def record_outputs(output_directory, root):
    os.environ["RAN_DIST_HOME"] = str(root / "home")
    snapshot.restore_home(output_directory, root / "home", recorded_root=root)
    expected = {f"prediction/{name}": outputs.get_prediction(name) for name in outputs.MODELS}
    expected |= {f"checkpoint/{name}": outputs.get_restored_state(name) for name in outputs.CHECKPOINTED_MODELS}
    expected |= {f"onnx/{name}": outputs.get_onnx_interface(name, root) for name in outputs.EXPORTED_MODELS}
    snapshot.write_json_lines(output_directory / "expected.json", expected)


def main(output_directory):
    output_directory.mkdir()
    with tempfile.TemporaryDirectory() as root:
        os.environ["RAN_DIST_HOME"] = f"{root}/home"
        run_sweeps(Path(root, "data"))
        interrupt_sweep(Path(root, "data"))
        snapshot.save_home(Path(root, "home"), output_directory)
    with tempfile.TemporaryDirectory() as root:
        record_outputs(output_directory, Path(root))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
