"""Runs the stages of a sweep: takes their measurements, stores their schedules, and executes their trials."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ran_dist.errors import UserError
from ran_dist.progress import log_progress
from ran_dist.search.context import SweepContext
from ran_dist.search.runtime import SweepRuntime
from ran_dist.search.selection import Winner
from ran_dist.search.stages.base import Schedule, Stage
from ran_dist.search.trial_logger import TrialLogger
from ran_dist.search.trial_store import TrialStore
from ran_dist.trials.coordinator import StageCoordinator
from ran_dist.trials.stage import StageConfig, TrialRecord
from ran_dist.workloads import throughput


def run_stages(
    stages: Sequence[Stage], context: SweepContext, runtime: SweepRuntime, trial_store: TrialStore, logger: TrialLogger
) -> list[Winner]:
    """Run what an earlier command has not finished of `stages`, and return the winner of each fold."""
    for stage in stages:
        _run_stage(stage, context, runtime, trial_store, logger)
    return stages[-1].select_winners(context, trial_store.ended_records)


def plan_stage(stage: Stage, context: SweepContext, runtime: SweepRuntime, trials: Sequence[TrialRecord]) -> Schedule:
    """Take the measurement that `stage` needs, plan it for the time that then remains, and log its messages."""
    if trial := stage.get_trial_to_measure(context):
        encoder_store = runtime.encoder_loader.encoder_store
        clips_per_second = throughput.measure_training_throughput(
            trial, context.encoders[trial.backbone], encoder_store, context.manifest, runtime.executor
        )
        context = replace(context, clips_per_second=clips_per_second)
    schedule, messages = stage.plan(context, trials, runtime.time_budget.remaining_seconds)
    for message in messages:
        log_progress(message)
    return schedule


def _run_stage(
    stage: Stage, context: SweepContext, runtime: SweepRuntime, trial_store: TrialStore, logger: TrialLogger
) -> None:
    schedule = runtime.state_store.load_or_compute(
        stage.name, Schedule, lambda: plan_stage(stage, context, runtime, trial_store.ended_records)
    )
    if not schedule.plans:
        return
    config = _create_config(stage, schedule, context, runtime)
    log_progress(f"{stage.progress_label} {stage.placement.describe_location(context, runtime.executor.name)}")
    listener = _StageListener(stage, context, trial_store, logger)
    coordinator = StageCoordinator(config, schedule.plans, listener, list(trial_store.all_records))
    runtime.executor.run_trials(coordinator)
    if coordinator.fatal_error:
        raise coordinator.fatal_error


def _create_config(stage: Stage, schedule: Schedule, context: SweepContext, runtime: SweepRuntime) -> StageConfig:
    folds = stage.get_folds(context)
    trial_count = sum(plan.count for plan in schedule.plans.values())
    allocation = stage.placement.allocate_resources(context, trial_count)
    worker_count = allocation.worker_count
    if worker_count and min(fold.split_counts["train"] for fold in folds) < worker_count:
        raise UserError(f"--workers is {worker_count}, which is more than there are training samples.")
    validation_seconds = stage.training_mode.estimate_validation_seconds(context)
    return StageConfig(
        name=stage.name,
        folds=folds,
        encoders=dict(context.encoders),
        metric=context.metric,
        encoder_store=runtime.encoder_loader.encoder_store,
        run_directory=runtime.state_store.run_directory,
        hardware=context.resources.hardware,
        resource_request=allocation.resource_request,
        worker_count=worker_count,
        concurrency=allocation.concurrency,
        deadline=runtime.time_budget.start_time + schedule.until - validation_seconds,
        trial_startup_seconds=allocation.trial_startup_seconds,
        checkpoints_every_epoch=worker_count is not None and runtime.executor.checkpoints_every_epoch,
    )


@dataclass(frozen=True)
class _StageListener:
    """Passes the events of a stage's trials to the logger and the store, and deletes the weights it does not retain."""

    stage: Stage
    context: SweepContext
    trial_store: TrialStore
    logger: TrialLogger

    def on_trial_proposed(self, record: TrialRecord) -> None:
        self.logger.on_trial_proposed(record)  # It sets the run id, which is stored with the record.
        self.trial_store.add_record(record)

    def on_trial_started(self, record: TrialRecord) -> None:
        self.logger.on_trial_started(record)

    def on_epoch_ended(self, record: TrialRecord) -> None:
        self.logger.on_epoch_ended(record)

    def on_trial_ended(self, record: TrialRecord) -> None:
        self.logger.on_trial_ended(record)
        self.trial_store.save_record(record)
        trials = [
            trial
            for trial in self.trial_store.ended_records
            if trial.stage == record.stage and trial.fold == record.fold
        ]
        self.trial_store.delete_weights(trials, retained=self.stage.select_retained_trials(self.context, trials))
