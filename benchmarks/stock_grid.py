"""Compare RAN's ablation under `tune` with a standard baseline: one Ray Train run per trial, on the raw images.

python -m benchmarks.stock_grid STANFORD40

Both use the same networks, split, optimiser, schedule and precision, and both cores.
"""

import math
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, stdev
from typing import Any

import numpy as np
import ray.data
import ray.train
import torch
from PIL import Image
from ray.train.torch import TorchTrainer

from benchmarks import common
from ran_dist import datasets, environment, pipelines, recipes
from ran_dist.config import Trial
from ran_dist.executors import resources
from ran_dist.executors.ray import cluster
from ran_dist.models import backbones
from ran_dist.training.hardware import Hardware

IMAGE_SIZE = 96
CLASS_COUNT = 6
EPOCH_COUNT = 6
BATCH_SIZE = 16
SEED_COUNT = 3
BACKBONE = f"{pipelines.RESNET_18}@{IMAGE_SIZE}"


def decode_batch(rows: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Replace the ``file`` column of `rows` with the resized ``pixels``."""
    images = (Image.open(file).convert("RGB") for file in rows["file"])
    return {"pixels": np.stack([image.resize((IMAGE_SIZE, IMAGE_SIZE)) for image in images]), "label": rows["label"]}


def train_on_worker(config: dict[str, Any]) -> None:
    """Train the head of one variant, and report the test accuracy of the epoch with the best validation accuracy."""
    torch.manual_seed(config["seed"])
    torch.set_num_threads(config["threads"])
    trial = Trial(**config["variant"])
    spec = config["spec"]
    hardware = Hardware.detect()
    encoder = pipelines.build_encoder(spec)
    encoder.load_state_dict(torch.load(config["weights"]))
    encoder.requires_grad_(requires_grad=False)
    network = hardware.move_module(pipelines.build_network(trial, spec, CLASS_COUNT, encoder))
    optimizer = torch.optim.AdamW(network.head.parameters(), trial.lr, weight_decay=trial.weight_decay)
    scheduler = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, trial.lr, config["steps"], pct_start=0.05, cycle_momentum=False
    )

    def iterate_batches(split: str, **iterator_options: Any) -> Any:
        return ray.train.get_dataset_shard(split).iter_torch_batches(batch_size=BATCH_SIZE, **iterator_options)

    @torch.no_grad()
    def compute_accuracy(split: str) -> float:
        network.eval()
        with hardware.autocast():
            correct = [network(batch["pixels"]).logits.argmax(1) == batch["label"] for batch in iterate_batches(split)]
        return torch.cat(correct).float().mean().item()

    best_accuracy = -1.0
    best_weights = {}
    for _ in range(EPOCH_COUNT):
        network.train()
        for batch in iterate_batches("train", local_shuffle_buffer_size=512):
            with hardware.autocast():
                loss = torch.nn.functional.cross_entropy(network(batch["pixels"]).logits.float(), batch["label"])
            loss.backward()
            optimizer.step()
            scheduler.step()
            optimizer.zero_grad()
        validation_accuracy = compute_accuracy("val")
        if validation_accuracy > best_accuracy:
            best_accuracy = validation_accuracy
            best_weights = {key: value.clone() for key, value in network.head.state_dict().items()}
    network.head.load_state_dict(best_weights)
    with tempfile.TemporaryDirectory() as directory:
        torch.save(best_weights, f"{directory}/head.pt")
        ray.train.report({"accuracy": compute_accuracy("test")}, ray.train.Checkpoint.from_directory(directory))


def run_baseline_grid(data: Path, home: Path) -> list[list[float]]:
    """Return the baseline's test accuracy on `data` for each variant and each seed."""
    spec = backbones.build_spec(BACKBONE, pretrained=True)
    manifest = datasets.read(data)
    torch.save(backbones.load_initial_weights(spec, None), home / "weights.pt")
    rows_by_split = defaultdict(list)
    for row in np.random.default_rng(0).permutation(manifest.table.to_pylist()):
        rows_by_split[row["split"]].append({"file": row["location"], "label": manifest.classes.index(row["label"])})
    step_count = EPOCH_COUNT * math.ceil(len(rows_by_split["train"]) / BATCH_SIZE)
    shared_config = {"spec": spec, "weights": home / "weights.pt", "steps": step_count}

    def run_trial(variant: dict[str, Any], seed: int) -> float:
        datasets_by_split = {
            split: ray.data.from_items(rows, override_num_blocks=2).map_batches(decode_batch, num_cpus=0.25)
            for split, rows in rows_by_split.items()
        }
        trainer = TorchTrainer(
            train_on_worker,
            train_loop_config=shared_config
            | {"variant": variant, "seed": seed, "threads": resources.get_machine_cpu_count()},
            scaling_config=ray.train.ScalingConfig(num_workers=1),
            run_config=ray.train.RunConfig(storage_path=str(home / "stock")),
            datasets=datasets_by_split,
        )
        return trainer.fit().metrics["accuracy"]

    with cluster.connect():
        return [[run_trial(variant, seed) for seed in range(SEED_COUNT)] for variant in recipes.TABLE_VII]


def write_subset(source: Path, root: Path) -> Path:
    """Symlink the first `CLASS_COUNT` classes of `source` under `root`, with 1/7 of the training images as ``val``."""
    manifest = datasets.read(source)
    classes = manifest.classes[:CLASS_COUNT]
    for index, sample in enumerate(manifest.table.to_pylist()):
        if sample["label"] in classes:
            split = "val" if sample["split"] == "train" and index % 7 == 0 else sample["split"]
            directory = root / split / sample["label"]
            directory.mkdir(parents=True, exist_ok=True)
            (directory / f"{index}.jpg").symlink_to(sample["location"])
    return root


def format_accuracies(accuracies: Sequence[float]) -> str:
    """Format the mean and the standard deviation of `accuracies` as percentages."""
    return f"{mean(accuracies):.1%} ± {stdev(accuracies):.1%}"


def main() -> None:
    """Print the time of both grids, and each variant's test accuracy in both."""
    with common.create_temporary_home() as home:
        data = write_subset(common.get_stanford40_directory(), home / "data")
        flags = ("--backbone", BACKBONE, "--epochs", EPOCH_COUNT, "--batch-size", BATCH_SIZE, "--no-class-weights")
        result, seconds, _ = common.run_command("tune", data, "--name", "grid", "--recipe", "ablation", *flags)
        print(
            f"ran-dist: {result['trials']} trials on {datasets.read(data).split_counts} in {seconds:.0f} s", flush=True
        )
        environment.PERFORMANCE_VARIABLES.clear()
        start_time = time.perf_counter()
        baseline_grid = run_baseline_grid(data, home)
        baseline_seconds = time.perf_counter() - start_time
    print(f"Baseline: {baseline_seconds:.0f} s, or {baseline_seconds / seconds:.1f} times as long")
    for cell, baseline_accuracies in zip(result["ablation"], baseline_grid, strict=True):
        accuracy = format_accuracies(cell["scores"]["accuracy"])
        print(f"{cell['variant']}: {accuracy}; baseline {format_accuracies(baseline_accuracies)}")


if __name__ == "__main__":
    main()
