"""Compare RAN's training and inference on a GPU with standard torch code. It needs no Ray, data or weights."""

import io
import statistics
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from PIL import Image
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

from ran_dist import pipelines
from ran_dist.inference.predictor import Predictor
from ran_dist.media import images
from ran_dist.training.hardware import Hardware
from ran_dist.training.trainer import Trainer
from tests import helpers

BATCH_SIZE = 64
CLASS_COUNT = 40
ROUND_COUNT = 5
PIXELS = np.random.default_rng(0).integers(0, 255, (40 * BATCH_SIZE, 224, 224, 3), np.uint8)
LABELS = np.arange(len(PIXELS)) % CLASS_COUNT


def measure_throughputs(image_count: int, implementations: dict[str, Callable[[], object]]) -> str:
    """Run `implementations` alternately, and format their median images per second without the warm-up round."""
    seconds: dict[str, list[float]] = {title: [] for title in implementations}
    for _ in range(ROUND_COUNT + 1):
        for title, run in implementations.items():
            start_time = time.perf_counter()
            run()
            torch.cuda.synchronize()
            seconds[title].append(time.perf_counter() - start_time)
    throughputs = {title: image_count / statistics.median(durations[1:]) for title, durations in seconds.items()}
    return "; ".join(f"{title} {throughput:.0f}" for title, throughput in throughputs.items())


def train_baseline_epoch(
    network: nn.Module, optimizer: torch.optim.Optimizer, loader: DataLoader, *, bf16: bool
) -> None:
    """Train `network` for one epoch with a standard torch loop, under autocast if `bf16` is set."""
    for pixels, labels in loader:
        with torch.autocast("cuda", torch.bfloat16, enabled=bf16):
            loss = nn.functional.cross_entropy(network(pixels.cuda()).logits, labels.cuda())
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()


@torch.inference_mode()
def run_baseline_inference(network: nn.Module, photos: list[bytes]) -> None:
    """Decode `photos` with Pillow and run `network` on them in batches."""
    for start in range(0, len(photos), BATCH_SIZE):
        batch = [Image.open(io.BytesIO(photo)).resize((224, 224)) for photo in photos[start : start + BATCH_SIZE]]
        network(torch.from_numpy(np.stack(batch)).cuda()).logits.softmax(1).tolist()


def main() -> None:
    """Print the training and inference throughput on ResNet-50 and DINOv2-S."""
    print(f"{torch.cuda.get_device_name()}, torch {torch.__version__}. Images per second:")
    jpeg_buffer = io.BytesIO()
    Image.fromarray(images.generate_test_pattern(500)[:375]).save(jpeg_buffer, "JPEG", quality=90)
    dataset = TensorDataset(torch.from_numpy(PIXELS), torch.from_numpy(LABELS))
    loader = DataLoader(dataset, BATCH_SIZE, shuffle=True, num_workers=4, pin_memory=True, persistent_workers=True)
    classes = [str(index) for index in range(CLASS_COUNT)]
    for backbone in ("resnet50.a1_in1k", pipelines.DINO_SMALL):
        settings = {"backbone": backbone, "frozen": False, "batch_size": BATCH_SIZE, "lr": 1e-6}
        bundle = helpers.build_untrained_bundle("ran", "images", classes, settings, precision="auto")
        predictor = Predictor(bundle)
        baseline_network = Predictor(bundle, gpu=False).runner.network
        baseline_network = baseline_network.to("cuda", memory_format=torch.contiguous_format).train()
        trainer = Trainer(Predictor(bundle).runner.network, bundle.metadata.trial, CLASS_COUNT, Hardware.detect())
        baseline_optimizer = torch.optim.AdamW(baseline_network.parameters(), 1e-6)
        train_baseline = partial(train_baseline_epoch, baseline_network, baseline_optimizer, loader)
        implementations = {
            "ran-dist": partial(trainer.train_epoch, helpers.create_batch_source(PIXELS, LABELS)),
            "baseline": partial(train_baseline, bf16=False),
            "baseline with autocast": partial(train_baseline, bf16=True),
        }
        print(f"{backbone}, training: {measure_throughputs(len(PIXELS), implementations)}")
        for image_count in (1, 640):
            photos = [jpeg_buffer.getvalue()] * image_count
            implementations = {
                "ran-dist": partial(predictor.predict, photos),
                "baseline": partial(run_baseline_inference, baseline_network.eval(), photos),
            }
            throughputs = measure_throughputs(image_count, implementations)
            print(f"{backbone}, inference on {image_count}: {throughputs}", flush=True)


if __name__ == "__main__":
    main()
