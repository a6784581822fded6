"""Runs the trials of one stage on Ray Tune."""

import os
import tempfile
from functools import partial
from typing import Any

from ray import tune
from ray.tune.experiment import Trial as TuneTrial
from ray.tune.search import Searcher

from ran_dist.errors import StorageError, get_last_line
from ran_dist.executors.ray import data_streams, ddp
from ran_dist.executors.ray.nodes import COORDINATOR_RESOURCES
from ran_dist.executors.ray.trainable import Trainable
from ran_dist.training.epoch import EpochResult
from ran_dist.trials import trial_runner
from ran_dist.trials.coordinator import StageCoordinator
from ran_dist.trials.stage import MAX_RESTARTS, TrialFunction, TrialRecord

RAY_TUNE_VARIABLES = {
    "RAY_AIR_NEW_OUTPUT": "0",  # The new output prints tables to stdout even with verbose=0.
    "TUNE_DISABLE_AUTO_CALLBACK_LOGGERS": "1",  # Results are logged to MLflow instead.
    "TUNE_DISABLE_SIGINT_HANDLER": "1",  # Tune would suppress Ctrl-C, and the sweep would continue with its next stage.
}


def run_trials(coordinator: StageCoordinator) -> None:
    """Run the trials of `coordinator` in Tune's actors, or under Ray Train if its stage has a worker count."""
    if not coordinator.has_pending_trials():
        return
    os.environ.update(RAY_TUNE_VARIABLES)
    stage = coordinator.stage
    run_trial: TrialFunction
    if stage.worker_count:
        trial_resources = {"CPU": 0, **COORDINATOR_RESOURCES}
        run_trial = ddp.build_trial_function(stage)
    else:
        trial_resources = {"CPU": stage.resource_request.cpu_count, "GPU": stage.resource_request.gpu_count}
        run_trial = partial(trial_runner.run_trial, stage, data_streams.stream_batches)
    searcher = SearcherAdapter(coordinator)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary_directory:
        tune.Tuner(
            tune.with_resources(tune.with_parameters(Trainable, run_trial=run_trial), trial_resources),
            tune_config=tune.TuneConfig(
                search_alg=searcher,
                num_samples=coordinator.max_trial_count,
                max_concurrent_trials=stage.concurrency,
                reuse_actors=True,
                trial_dirname_creator=lambda trial: trial.trial_id,
            ),
            run_config=tune.RunConfig(
                storage_path=temporary_directory,
                verbose=0,
                stop=lambda _trial_id, _result: coordinator.fatal_error is not None,
                callbacks=[RecordingCallback(coordinator, searcher.records_by_trial_id)],
                checkpoint_config=tune.CheckpointConfig(checkpoint_at_end=False),
                failure_config=tune.FailureConfig(max_failures=MAX_RESTARTS),
            ),
        ).fit()


class SearcherAdapter(Searcher):
    """A Tune searcher that takes its trials from the coordinator."""

    def __init__(self, coordinator: StageCoordinator) -> None:
        super().__init__()
        self._coordinator = coordinator
        self.records_by_trial_id: dict[str, TrialRecord] = {}

    def suggest(self, trial_id: str) -> Any:
        """Return the config of the next trial, None if a running trial must end first, or `Searcher.FINISHED`."""
        if record := self._coordinator.take_next_trial():
            self.records_by_trial_id[trial_id] = record
            return {"record": record}
        return None if self._coordinator.has_pending_trials() else Searcher.FINISHED

    def on_trial_complete(
        self,
        trial_id: str,
        result: dict[str, Any] | None = None,
        error: bool = False,  # noqa: FBT001, FBT002 (Ray's signature)
    ) -> None:
        """Do nothing, because the samplers read results from the records."""


class RecordingCallback(tune.Callback):
    """A Tune callback that passes the events of each trial to the coordinator."""

    def __init__(self, coordinator: StageCoordinator, records_by_trial_id: dict[str, TrialRecord]) -> None:
        self._coordinator = coordinator
        self._records_by_trial_id = records_by_trial_id

    def on_trial_start(self, iteration: int, trials: list[TuneTrial], trial: TuneTrial, **info: Any) -> None:
        """Record the start of `trial`."""
        self._coordinator.start_trial(self._records_by_trial_id[trial.trial_id])

    def on_trial_result(
        self, iteration: int, trials: list[TuneTrial], trial: TuneTrial, result: dict[str, Any], **info: Any
    ) -> None:
        """Record the epochs or the error in `result`."""
        record = self._records_by_trial_id[trial.trial_id]
        record.error = result.get("error")
        if result.get("fatal"):
            self._coordinator.abort(StorageError(record.error))
        if not record.error:
            self._coordinator.add_epochs(record, [EpochResult(**fields) for fields in result["epochs"]])

    def on_trial_complete(self, iteration: int, trials: list[TuneTrial], trial: TuneTrial, **info: Any) -> None:
        """Record the end of `trial`."""
        self._coordinator.end_trial(self._records_by_trial_id[trial.trial_id])

    def on_trial_error(self, iteration: int, trials: list[TuneTrial], trial: TuneTrial, **info: Any) -> None:
        """Record `trial` as failed after Tune has used all its restarts."""
        cause = get_last_line(trial.get_error() or "no cause is known")
        record = self._records_by_trial_id[trial.trial_id]
        record.error = f"its process was lost {MAX_RESTARTS + 1} times, perhaps for memory: {cause}"
        self._coordinator.end_trial(record)
