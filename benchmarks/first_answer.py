"""Time `ran-dist predict` on one file, including process startup, against a script that loads the same weights."""

from dataclasses import replace
from statistics import median

from benchmarks import common
from benchmarks.inputs import INPUTS
from benchmarks.interfaces import create_baseline_action, create_command_action, print_row, time_once
from ran_dist import pipelines
from tests import helpers

ROUND_COUNT = 7
MODEL_BY_MODALITY = {"images": "ran", "skeletons": "sta-lstm", "video": "amv-lstm"}


def main() -> None:
    """Print the median time of the command and of the baseline script for each modality, with untrained models."""
    for modality, model in MODEL_BY_MODALITY.items():
        bundle = helpers.build_untrained_bundle(
            model, modality, trial={"frames": 8, "hidden": 100, "backbone": pipelines.DINO_SMALL}
        )
        metadata = bundle.metadata
        if modality == "skeletons":
            metadata.encoder.preparation["people"] = 1
            network = pipelines.build_network(metadata.trial, metadata.encoder, 3, None)
            bundle = replace(bundle, weights=network.state_dict())
        elif modality == "video":
            metadata.encoder.preparation["rate"] = 6  # This rate yields as many frames as the baseline script reads.
        with common.create_temporary_home() as home:
            helpers.register_model(modality, bundle)
            bundle.save(str(home / "model"))
            file = home / f"file{INPUTS[modality].suffix}"
            INPUTS[modality].write_tiny_file(file, "waving", 0)
            run_command = create_command_action("predict", f"{modality}/1", file)
            run_baseline = create_baseline_action("predict", home / "model", file)
            command_seconds = []
            baseline_seconds = []
            for _ in range(ROUND_COUNT):
                command_seconds.append(time_once(run_command))
                baseline_seconds.append(time_once(run_baseline))
            print_row(modality, median(command_seconds), median(baseline_seconds))


if __name__ == "__main__":
    main()
