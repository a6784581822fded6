"""Compare the accuracy on real skeletons, from a cold cache, with a baseline.

python -m benchmarks.skeletons DATA BUDGET

A classifier's baseline is a plain LSTM with default settings. A detector's is the same network with sliding windows.
"""

import sys
from dataclasses import replace
from typing import Any

from benchmarks import common
from ran_dist import datasets
from ran_dist.inference import scoring
from ran_dist.inference.predictor import Predictor
from ran_dist.tracking import registry
from ran_dist.workflows import evaluation


def format_result(result: dict[str, Any]) -> str:
    """Format the model, trial count, search time and main test scores of the JSON `result` of ``tune``."""
    scores = {
        key.removeprefix("test_"): value
        for key, value in result["metrics"].items()
        if key.startswith(("test_accuracy", "test_map", "test_fold_"))
    }
    return f"{result['model']}, {result['trials']} trials in {result['search_seconds']:.0f} s: {format_scores(scores)}"


def format_scores(scores: dict[str, float]) -> str:
    """Format `scores` as a list of percentages."""
    return ", ".join(f"{key} {value:.1%}" for key, value in scores.items())


def evaluate_with_sliding_windows(data: str) -> dict[str, float]:
    """Return the test mAP values of the registered model "best" on `data`, with sliding-window proposals."""
    bundle = registry.find_model("best").load_bundle()
    test_manifest = datasets.read(data).select_splits("test")
    metadata = replace(bundle.metadata, trial=replace(bundle.metadata.trial, proposals="windows"))
    predictions = evaluation.predict_in_process(Predictor(replace(bundle, metadata=metadata)), test_manifest)
    scores = scoring.EvaluationResult.from_predictions(test_manifest, metadata.classes, predictions).compute_scores()
    return {key: value for key, value in scores.items() if key.startswith("map_")}


def main() -> None:
    """Print the test scores of a budgeted sweep and of its baseline."""
    if len(sys.argv) != 3:
        sys.exit("Pass the data set and the budget.")
    data, budget = sys.argv[1:]
    with common.create_temporary_home():
        result, _, peak_gib = common.run_command("tune", data, "--name", "best", "--budget", budget)
        print(f"--budget {budget}, {peak_gib:.1f} GiB: {format_result(result)}", flush=True)
        if "test_map_0.5" in result["metrics"]:
            print(f"The same network with sliding windows: {format_scores(evaluate_with_sliding_windows(data))}")
        else:
            baseline = common.run_command("tune", data, "--name", "plain", "--model", "lstm", "--trials", 1).result
            print(f"Baseline: {format_result(baseline)}")


if __name__ == "__main__":
    main()
