"""Compare fine-tuning RAN on ResNet-50 under Ray Train with a plain timm loop, and with the paper's literal RAN."""

import time
from collections.abc import Callable
from pathlib import Path

import timm
import torch
from torch import Tensor, nn
from torchvision import datasets, transforms

from benchmarks import common
from ran_dist.config import Trial
from ran_dist.models import MODELS
from ran_dist.tracking import store
from tests.models.reference_ran import run_reference_ran

BACKBONE = "resnet50.a1_in1k"
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def measure_baseline_throughput(
    data: Path, model: nn.Module, forward: Callable[[Tensor], Tensor], batch_size: int, step_count: int
) -> float:
    """Return the images per second of a standard float32 loop over `step_count` steps, after one warm-up step."""
    transform = transforms.Compose(
        [
            transforms.Resize((256, 256)),
            transforms.RandomAffine(15, scale=(0.85, 1.15)),
            transforms.RandomCrop(224),
            transforms.ToTensor(),
        ]
    )
    dataset = datasets.ImageFolder(data / "train", transform)
    optimizer = torch.optim.AdamW(model.to(DEVICE).parameters(), 1e-5)
    step_end_times = []
    for pixels, labels in torch.utils.data.DataLoader(dataset, batch_size, shuffle=True, num_workers=1):
        loss = nn.functional.cross_entropy(forward(pixels.to(DEVICE)), labels.to(DEVICE))
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        loss.item()  # Synchronize with the device.
        step_end_times.append(time.perf_counter())
        if len(step_end_times) > step_count:
            break
    return batch_size * step_count / (step_end_times[-1] - step_end_times[0])


def main() -> None:
    """Print the training throughput of ``train`` and of both baselines on every 20th training image."""
    files = common.list_training_images(common.get_stanford40_directory())[::20]
    with common.create_temporary_home() as home:
        data = common.create_class_directories(files, home / "data")
        flags = ["--name", "speed", "--backbone", BACKBONE, "--epochs", 2, "--batch-size", 16]
        result, _, peak_gib = common.run_command("train", data, *flags)
        metrics = store.create_client().get_run(result["run_id"]).data.metrics

        backbone = timm.create_model(BACKBONE, pretrained=True, num_classes=40)
        timm_throughput = measure_baseline_throughput(data, backbone, backbone, batch_size=16, step_count=6)
        head = MODELS["ran"].build(Trial(), 2048, 40)

        def forward_literal_ran(pixels: Tensor) -> Tensor:
            feature_map = backbone.forward_features(pixels)
            return run_reference_ran(head, feature_map, feature_map.mean((2, 3)))[0]

        literal_throughput = measure_baseline_throughput(
            data, nn.ModuleList([backbone, head]), forward_literal_ran, batch_size=16, step_count=2
        )
    throughput = metrics["samples_per_second"]
    print(f"ran-dist train: {throughput:.2f} images/s, {metrics['data_wait']:.1%} waiting for data, {peak_gib:.1f} GiB")
    print(f"Plain timm loop, no RAN: {timm_throughput:.2f} images/s. Ratio: {throughput / timm_throughput:.2f}")
    print(f"Literal RAN: {literal_throughput:.2f} images/s. Ratio: {throughput / literal_throughput:.2f}")


if __name__ == "__main__":
    main()
