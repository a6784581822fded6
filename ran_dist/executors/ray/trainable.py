"""Adapts a trial to the `Trainable` interface of Ray Tune."""

import traceback
from typing import Any

from ray import tune

from ran_dist.errors import StorageError, get_last_line
from ran_dist.trials.stage import TrialFunction


class Trainable(tune.Trainable):
    """A reusable Tune actor in which one step is one epoch."""

    def setup(self, config: dict[str, Any], run_trial: TrialFunction) -> None:
        """Create the epoch generator of the trial ``config["record"]`` with `run_trial`."""
        self._run_trial = run_trial
        self._epoch_generator = run_trial(config["record"])

    def reset_config(self, new_config: dict[str, Any]) -> bool:
        """Stop the current trial, and reuse this actor for ``new_config["record"]``."""
        self.cleanup()
        self._epoch_generator = self._run_trial(new_config["record"])
        return True

    def step(self) -> dict[str, Any]:
        """Run one epoch, and return either the new ``epochs`` or an ``error``."""
        try:
            new_epochs = next(self._epoch_generator)
        except Exception as error:  # Raising would terminate the actor, and starting another takes seconds.
            traceback.print_exc()
            return {"error": get_last_line(error), "fatal": isinstance(error, StorageError), "done": True}
        return {"epochs": [vars(epoch) for epoch in new_epochs], "done": new_epochs[-1].last}

    def cleanup(self) -> None:
        """Close the epoch generator, which releases any DDP workers."""
        self._epoch_generator.close()
