"""List the feature extraction passes of three sweeps: a first one, a repetition, and one with 1% of the files changed.

python -m benchmarks.second_sweep STANFORD40
"""

import re
import subprocess
import sys

from PIL import Image, ImageOps

from benchmarks import common

# Matches the progress line of a completed feature extraction pass, in which both counts are equal.
COMPLETED_PASS_PATTERN = r"Features of (\S+: ([\d,]+) of \2 in .*)"
TRIAL_SUMMARY_PATTERN = r"\d+ trial.*"


def main() -> None:
    """Run ``tune`` three times in one home directory, and print its trial summary and passes."""
    with common.create_temporary_home() as home:
        files = common.list_training_images(common.get_stanford40_directory())[::2]
        data = common.create_class_directories(files, home / "data")
        command_line = [sys.executable, "-m", "ran_dist", "tune", data, "--name", "again", "--budget", "80s"]
        changed_files_by_title = {"First": [], "Again": [], "With 1% changed": sorted(data.rglob("*.jpg"))[::100]}
        for title, changed_files in changed_files_by_title.items():
            for file in changed_files:
                image = ImageOps.autocontrast(Image.open(file))
                file.unlink()  # The file is a symlink into the original data set.
                image.save(file)
            process = subprocess.run(command_line, capture_output=True, text=True, check=True)
            pass_summaries = [summary for summary, _ in re.findall(COMPLETED_PASS_PATTERN, process.stderr)]
            trial_summary = re.findall(TRIAL_SUMMARY_PATTERN, process.stdout)[0]
            print(f"{title}: {trial_summary}. Passes: {'; '.join(pass_summaries) or 'none'}", flush=True)


if __name__ == "__main__":
    main()
