"""Compare a grid of eight variants and three seeds under Tune and MLflow with one forward pass of the backbone."""

import statistics
import time
from collections import defaultdict
from pathlib import Path

import timm
import torch
from PIL import Image
from torchvision import transforms

from benchmarks import common
from ran_dist.pipelines import DINO_SMALL
from ran_dist.tracking import store
from ran_dist.training.hardware import Hardware

BATCH_SIZE = 16


def time_backbone_pass(files: list[Path]) -> float:
    """Return the seconds to decode and encode `files`, in the precision that ran-dist selects on this machine."""
    hardware = Hardware.detect()
    model = timm.create_model(DINO_SMALL, pretrained=True, num_classes=0, img_size=224).eval().to(hardware.device)
    transform = transforms.Compose([transforms.Resize((224, 224)), transforms.ToTensor()])
    start_time = time.perf_counter()
    with torch.inference_mode(), hardware.autocast():
        for start in range(0, len(files), BATCH_SIZE):
            batch_files = files[start : start + BATCH_SIZE]
            batch = torch.stack([transform(Image.open(file).convert("RGB")) for file in batch_files])
            model(batch.to(hardware.device)).cpu()
    return time.perf_counter() - start_time


def main() -> None:
    """Print each variant's validation accuracy, and the time of the grid relative to one backbone pass."""
    files = common.list_training_images(common.get_stanford40_directory())
    with common.create_temporary_home() as home:
        data = common.create_class_directories(files, home / "data")
        result, seconds, peak_gib = common.run_command("tune", data, "--name", "grid", "--recipe", "ablation")
        accuracies_by_variant = defaultdict(list)
        for run in store.create_client().search_runs(
            [store.get_or_create_experiment("grid")], "tags.outcome = 'completed'"
        ):
            variant = (run.data.params["model"], run.data.params["regions"])
            accuracies_by_variant[variant].append(run.data.metrics["val_accuracy"])
    baseline_seconds = time_backbone_pass(files)
    for (model, regions), accuracies in sorted(accuracies_by_variant.items()):
        accuracy = f"{statistics.mean(accuracies):.1%} ± {statistics.stdev(accuracies):.1%}"
        print(f"{model}, regions {regions}: validation {accuracy}")
    print(f"{result['trials']} trials, the whole command: {seconds:.0f} s, {peak_gib:.1f} GiB")
    print(f"One backbone pass: {baseline_seconds:.0f} s. Ratio: {seconds / baseline_seconds:.2f}")


if __name__ == "__main__":
    main()
