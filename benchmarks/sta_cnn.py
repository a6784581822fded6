"""Compare 3D ResNet-18 with and without the STA module: step time, and accuracy on J-HMDB's first split.

python -m benchmarks.sta_cnn [JHMDB EPOCHS]
"""

import statistics
import sys
import time
from dataclasses import replace

import numpy as np

from benchmarks import common
from ran_dist import pipelines
from ran_dist.config import Trial
from ran_dist.models import CLIP_MODELS, backbones_3d
from ran_dist.training.clips import Clips
from ran_dist.training.hardware import Hardware
from ran_dist.training.trainer import Trainer

BATCH_SIZE = 16
CLASS_COUNT = 21
ROUND_COUNT = 15


def time_training_steps() -> dict[str, float]:
    """Return each model's median seconds per step. The models alternate, so background load affects both equally."""
    spec = backbones_3d.build_spec(pipelines.RESNET_18, pretrained=True)
    hardware = Hardware.detect()
    trial = Trial(
        **pipelines.get_pipeline(spec).defaults,
        frozen=False,
        batch_size=BATCH_SIZE,
        epochs=ROUND_COUNT + 2,
        backbone_lr=spec.lr,
    )
    frames = np.random.default_rng(0).integers(
        0, 255, (8, backbones_3d.DEFAULT_INPUT_SIZE, backbones_3d.DEFAULT_INPUT_SIZE, 3), np.uint8
    )
    # One clip, repeated `BATCH_SIZE` times, makes an epoch exactly one step.
    clips = Clips([""], np.zeros(1, int), [frames], np.array([(0.0, 8)]), replace(trial, repeats=BATCH_SIZE))
    batch_source = clips.build_training_source()
    trainers: dict[str, Trainer] = {}
    for model in CLIP_MODELS:
        network = pipelines.build_network(replace(trial, model=model), spec, CLASS_COUNT, pipelines.build_encoder(spec))
        trainers[model] = Trainer(network, trial, CLASS_COUNT, hardware)
    durations_by_model: dict[str, list[float]] = {model: [] for model in trainers}
    for _ in range(ROUND_COUNT + 1):
        for model, trainer in trainers.items():
            start_time = time.perf_counter()
            trainer.train_epoch(batch_source)
            durations_by_model[model].append(time.perf_counter() - start_time)
    return {model: statistics.median(durations[1:]) for model, durations in durations_by_model.items()}


def main(data: str | None = None, epochs: str = "6") -> None:
    """Print the step times and, if `data` is given, each model's test accuracy after `epochs` epochs."""
    step_seconds = time_training_steps()
    overhead = step_seconds["sta-cnn"] / step_seconds["cnn"] - 1
    print(f"A step of {BATCH_SIZE} clips: {step_seconds}; STA adds {overhead:.1%}", flush=True)
    if not data:
        return
    with common.create_temporary_home():
        for model in CLIP_MODELS:
            flags = ("--protocol", "split1", "--model", model, "--epochs", epochs)
            result, seconds, peak_gib = common.run_command("train", data, "--name", model, *flags)
            accuracy = common.format_metrics(result, "test_accuracy")
            print(f"{model}, {seconds:.0f} s, {peak_gib:.1f} GiB: {accuracy}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
