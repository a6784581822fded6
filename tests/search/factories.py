"""Builds contexts and trial records without files, and plans stages under an injected clock."""

from ran_dist import config_loader, pipelines, tasks
from ran_dist.config import Trial
from ran_dist.datasets.manifest import Manifest, Sample, table_of
from ran_dist.executors.base import StartupCosts
from ran_dist.executors.resources import Resources
from ran_dist.search.budget import TimeBudget
from ran_dist.search.context import SweepContext
from ran_dist.search.stage_selection import select_stages
from ran_dist.training.epoch import EpochResult
from ran_dist.training.hardware import Hardware
from ran_dist.trials.stage import TrialRecord

START_TIME = 50_000
LIMIT_SECONDS = 1000
LOCAL = {"startup_costs": StartupCosts(pool_seconds=1, training_seconds=3), "max_concurrency": 1}
RAY = {"startup_costs": StartupCosts(pool_seconds=8, training_seconds=30), "max_concurrency": 2}


def create_manifest(modality, train_count, val_count, *, untrimmed=False):
    splits = ["train"] * train_count + ["val"] * val_count + ["test"] * 10
    samples = [
        Sample(id=f"{row:05}", location=f"/{row}", label="ab"[row % 2], split=split, digest=str(row))
        for row, split in enumerate(splits)
    ]
    return Manifest(table=table_of(samples), kind=modality, untrimmed=untrimmed)


def create_context(modality, overrides=None, *, train_count=250, val_count=50, fold_count=1, untrimmed=False, **fields):
    """Return the context of a sweep on two CPUs. By default it is local, and has a budget of `LIMIT_SECONDS`."""
    settings = config_loader.build_tune_settings({"budget": f"{LIMIT_SECONDS}s", **(overrides or {})})
    return SweepContext(
        pipeline=pipelines.select_pipeline(modality, settings.model),
        task=tasks.restore_task((1, 2, 3) if untrimmed else None),
        settings=settings,
        metric="accuracy",
        partitions=[create_manifest(modality, train_count, val_count, untrimmed=untrimmed)] * fold_count,
        resources=Resources((2,), 0, Hardware("cpu", bf16=False)),
        **{"backbones": [""], **LOCAL, **fields},
    )


def create_record(number, accuracy, *, stage="screen", fold=0, error=None, samples_per_second=100, **trial_fields):
    """Return the record of a trial that ended after one epoch. With an `accuracy` of None, it was not validated."""
    scores = {} if accuracy is None else {"accuracy": accuracy, "loss": 1.0}
    epoch = EpochResult(1, 1.0, scores, best=True, last=True, samples_per_second=samples_per_second, data_wait=0)
    epochs = [] if error else [epoch]
    trial = Trial(**trial_fields)
    return TrialRecord(number, trial, stage, None, f"/trial-{number}", fold=fold, epochs=epochs, error=error, ended=1)


def get_stages(context):
    return select_stages(context.pipeline, context.settings, context.partitions)


def plan_stage(context, stage_name, remaining_seconds, trials=()):
    """Plan the stage `stage_name` when the clock is `remaining_seconds` before `LIMIT_SECONDS` have elapsed."""
    (stage,) = [stage for stage in get_stages(context) if stage.name == stage_name]
    now = START_TIME + LIMIT_SECONDS - remaining_seconds
    time_budget = TimeBudget(START_TIME, context.limit_seconds, clock=lambda: now)
    return stage.plan(context, trials, time_budget.remaining_seconds)


def get_trial_lengths(schedule):
    """Return the distinct pairs of epochs and repeats among the planned trials of `schedule`."""
    return {(trial.epochs, trial.repeats) for plan in schedule.plans.values() for trial in plan.planned}


def get_trial_counts(schedule):
    return {fold: plan.count for fold, plan in schedule.plans.items()}
