"""Compare a budgeted sweep on labelled video with the mean over the frame features of the same backbone.

python -m benchmarks.video DATA BUDGET
"""

import sys

from benchmarks import common


def main(data: str, budget: str) -> None:
    """Print the test accuracy on `data` of a sweep limited to `budget`, and of the baseline."""
    with common.create_temporary_home():
        sweep_result, _, peak_gib = common.run_command("tune", data, "--name", "searched", "--budget", budget)
        baseline_flags = ("--model", "mean", "--backbone", sweep_result["backbone"], "--trials", 1)
        baseline_result = common.run_command("tune", data, "--name", "mean", *baseline_flags).result
    print(f"{sweep_result['trials']} trials in {sweep_result['search_seconds']:.0f} s and {peak_gib:.1f} GiB")
    for result in (sweep_result, baseline_result):
        print(result["model"], "on", result["backbone"], common.format_metrics(result, "test_accuracy", "test_fold_"))


if __name__ == "__main__":
    main(*sys.argv[1:])
