"""Measure memory and data wait time on 56,880 synthetic sequences in NTU's layout.

python -m benchmarks.ntu_scale DIRECTORY

The files, 6 GB in total, are written to DIRECTORY unless it already contains them.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks import common
from ran_dist.datasets import synthetic_skeletons
from ran_dist.tracking import store

FILE_COUNT = 56_880
FRAME_COUNT_RANGE = (40, 130)
SHARD_COUNT = 24


def write_sequences(directory: Path) -> None:
    """Write `FILE_COUNT` .skeleton files to `directory` with a process pool."""
    names = synthetic_skeletons.generate_ntu_names(subject_count=40, action_count=60, setup_count=8)[:FILE_COUNT]
    with ProcessPoolExecutor() as pool:
        futures = [
            pool.submit(synthetic_skeletons.write_ntu, directory, names[shard::SHARD_COUNT], FRAME_COUNT_RANGE, shard)
            for shard in range(SHARD_COUNT)
        ]
    for future in futures:
        future.result()


def main() -> None:
    """Print the time and memory of a sweep, and the throughput and data wait of each trial."""
    if len(sys.argv) != 2:
        sys.exit("Pass a directory for the generated files.")
    directory = Path(sys.argv[1])
    if len(list(directory.glob("*.skeleton"))) != FILE_COUNT:
        write_sequences(directory)
    with common.create_temporary_home():
        flags = ["--name", "ntu", "--trials", 2, "--epochs", 3, "--repeats", 1]
        result, seconds, peak_gib = common.run_command("tune", directory, *flags)
        client = store.create_client()
        trial_runs = client.search_runs(
            [store.get_or_create_experiment("ntu")], f"tags.mlflow.parentRunId = '{result['run_id']}'"
        )
    print(f"{seconds:.0f} s and {peak_gib:.1f} GiB, of which {result['search_seconds']:.0f} s until the search ended")
    for run in trial_runs:
        metrics = run.data.metrics
        print(f"{run.info.run_name}: {metrics['samples_per_second']:.0f} clips/s, {metrics['data_wait']:.1%} waiting")


if __name__ == "__main__":
    main()
