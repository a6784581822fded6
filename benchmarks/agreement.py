"""Compare the compiled predictor with float32 torch on Stanford-40's test images: labels, probabilities and speed.

python -m benchmarks.agreement STANFORD40 MODEL...
"""

import math
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from ran_dist.inference.predictor import MIN_IMAGES_FOR_COMPILATION, Predictor
from ran_dist.tracking import registry


def compare_backends(model: str, files: list[Path]) -> None:
    """Print the agreement and the throughput of the compiled and the float32 predictor of `model` on `files`."""
    bundle = registry.find_model(model).load_bundle()
    compiled_predictor = Predictor(bundle, gpu=False)
    compiled_predictor.compile_if_beneficial(math.inf)
    fp32_predictor = Predictor(replace(bundle, metadata=replace(bundle.metadata, precision="fp32")), gpu=False)
    fp32_predictor.compile_if_beneficial = lambda file_count: None  # Disable compilation.

    probabilities: list[list[list[float]]] = [[], []]
    seconds = np.zeros(2)
    # Alternate between the predictors, so that background load affects both equally.
    for start in range(0, len(files), MIN_IMAGES_FOR_COMPILATION):
        for index, predictor in enumerate((compiled_predictor, fp32_predictor)):
            start_time = time.perf_counter()
            predictions = predictor.predict(files[start : start + MIN_IMAGES_FOR_COMPILATION])
            seconds[index] += time.perf_counter() - start_time
            probabilities[index].extend(list(prediction["probabilities"].values()) for prediction in predictions)

    actual, expected = np.array(probabilities)
    match_count = (actual.argmax(1) == expected.argmax(1)).sum()
    max_difference = abs(actual - expected).max()
    compiled_throughput, fp32_throughput = len(files) / seconds
    print(
        f"{model} ({compiled_predictor.runner.hardware}): the same label for {match_count} of {len(actual)}; "
        f"probabilities differ by {max_difference:.1g} at most; "
        f"{compiled_throughput:.1f} images/s against {fp32_throughput:.1f}",
        flush=True,
    )


def main(data: str, *models: str) -> None:
    """Compare the backends of each of `models` on the test images of the Stanford-40 directory `data`."""
    file_names = Path(data, "ImageSplits/test.txt").read_text().split()
    files = [Path(data, "JPEGImages", name) for name in file_names]
    for model in models:
        compare_backends(model, files)


if __name__ == "__main__":
    main(*sys.argv[1:])
