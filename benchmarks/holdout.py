"""Measure the accuracy drop of AMV-LSTM and the plain LSTM on synthetic video with held-out lighting."""

import statistics

import ran_dist
from benchmarks import common
from ran_dist.datasets import synthetic_video
from ran_dist.executors.ray import cluster
from ran_dist.pipelines import DINO_SMALL

SEED_COUNT = 3
# With `shortcut` off, every feature reaches the prediction through the recurrent model.
SETTINGS = {
    "holdout": "lighting=dark",
    "trials": 1,
    "shortcut": False,
    "test_fraction": 0.4,
    "backbone": f"{DINO_SMALL}@140",
}


def main() -> None:
    """Print the mean and standard deviation over seeds of each model's test and holdout accuracy."""
    with common.create_temporary_home() as home, cluster.connect():
        data = home / "data"
        synthetic_video.write_class_directories(data, subject_count=20)
        for model in ("amv-lstm", "lstm"):
            runs = [
                ran_dist.tune(data, model, model=model, seed=seed, **SETTINGS).metrics for seed in range(SEED_COUNT)
            ]
            test_percentages = [100 * run["test_accuracy"] for run in runs]
            holdout_percentages = [100 * run["holdout_accuracy"] for run in runs]
            drops = [test - holdout for test, holdout in zip(test_percentages, holdout_percentages, strict=True)]
            columns = {"seen": test_percentages, "dark": holdout_percentages, "drop": drops}
            cells = [
                f"{name} {statistics.mean(values):.1f} ± {statistics.stdev(values):.1f}"
                for name, values in columns.items()
            ]
            print(model, *cells, f"on {runs[0]['test_samples']} and {runs[0]['holdout_samples']} clips", flush=True)


if __name__ == "__main__":
    main()
