"""Run the same sweep, with a finalist on two workers, on 400 and on 4,000 images.

python -m benchmarks.scale STANFORD40
"""

from benchmarks import common
from ran_dist import pipelines

SWEEP_FLAGS = ("--backbone", f"{pipelines.RESNET_18}@128", "--trials", 2, "--finalist-epochs", 1, "--workers", 2)
# Disable early stopping, and use the same head count and batch size for both data set sizes.
FIXED_FLAGS = ("--patience", 0, "--heads", 1, "--batch-size", 32)


def main() -> None:
    """Print the time and memory of both sweeps, and their ratios."""
    all_files = common.list_training_images(common.get_stanford40_directory())
    measurements = []
    for files in (all_files[::10], all_files):
        with common.create_temporary_home() as home:
            data = common.create_class_directories(files, home / "data")
            measurement = common.run_command("tune", data, "--name", "scale", *SWEEP_FLAGS, *FIXED_FLAGS)
        measurements.append(measurement)
        print(f"{len(files):,} images: {measurement.wall_seconds:.0f} s, {measurement.peak_gib:.2f} GiB", flush=True)
    small, large = measurements
    time_ratio = large.wall_seconds / small.wall_seconds
    memory_ratio = large.peak_gib / small.peak_gib
    print(f"{time_ratio:.1f} times the time, {memory_ratio:.2f} times the memory")


if __name__ == "__main__":
    main()
