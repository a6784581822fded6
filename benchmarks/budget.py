"""Tune on Stanford-40 from a cold cache, and generate the report.

python -m benchmarks.budget STANFORD40 [flags of tune]
"""

import shutil
import sys
from pathlib import Path

from benchmarks import common


def main() -> None:
    """Print the scores and timings of the sweep, and copy its report to the working directory."""
    if len(sys.argv) < 2:
        sys.exit("Pass the Stanford-40 directory, and any flags of tune.")
    with common.create_temporary_home():
        result, _, peak_gib = common.run_command("tune", *sys.argv[1:], "--name", "s40")
        backbone_mode = "frozen" if result["frozen"] else "trained"
        print(f"{result['model']} on {backbone_mode} {result['backbone']}, {peak_gib:.1f} GiB")
        print(f"{result['trials']} trials in {result['search_seconds']:.0f} s, {result['total_seconds']:.0f} s total")
        print(common.format_metrics(result, "val_", "test_accuracy", "test_map", "test_calib", "test_uncalib"))
        print(
            common.format_metrics(result, "test_clean_accuracy", "test_clean_map", "baseline_accuracy", "baseline_map")
        )
        report_paths, seconds, _ = common.run_command("report", "s40")
        report_copy = Path(shutil.copy(report_paths["html"], ".")).resolve()
        print(f"The report took {seconds:.0f} s: {report_copy}")


if __name__ == "__main__":
    main()
