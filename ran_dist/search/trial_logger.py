"""Logs each trial's progress on stderr, and in MLflow under the same names for all trials."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

from ran_dist.config import remove_pretrained_tag
from ran_dist.models import MODELS
from ran_dist.pipelines import Pipeline
from ran_dist.progress import log_progress
from ran_dist.tracking.runs import SweepRun
from ran_dist.training.epoch import EpochResult
from ran_dist.trials.stage import TrialRecord

# MLflow's compare view plots the first three parameters that differ, by name. The prefix ``settings.``
# sorts all parameters but these last.
PRIMARY_PARAMS = ("backbone", "lr", "model", "regions", "stage", "validation_fold", "workers")
END_TO_END_PARAMS = ("backbone_lr", "trained_share", "augment", "flip")


class TrialLogger:
    """Logs the trials of a sweep as child runs of `run`. `metric` is the validation metric that ranks them."""

    def __init__(self, run: SweepRun, metric: str, pipeline: Pipeline) -> None:
        self._run = run
        self._metric = metric
        self._pipeline = pipeline
        self._logged_epoch_counts: dict[int, int] = {}
        """The number of epochs that MLflow holds, by the number of each started trial."""

    def on_trial_proposed(self, record: TrialRecord) -> None:
        """Create the trial's child run in MLflow, and set `record.run` to its id."""
        record.run = self._run.start_child_run(format_title(record))
        self._run.log_batch(record.run, params=self._get_params(record))
        self._logged_epoch_counts[record.number] = 0

    def on_trial_started(self, record: TrialRecord) -> None:
        """Reopen the run of a trial from an earlier command, or report the restart of a trial's process."""
        if record.number not in self._logged_epoch_counts:
            self._run.reopen_run(record.run)
            loss_history = self._run.client.get_metric_history(record.run, "epoch/train_loss")
            self._logged_epoch_counts[record.number] = len(loss_history)
        elif record.epochs:
            log_progress(f"{format_title(record)}: its process was lost, and is restarting")

    def on_epoch_ended(self, record: TrialRecord) -> None:
        """Log the epochs of `record` that MLflow does not hold yet."""
        # MLflow's tables show a metric's last value, so val_* holds the best epoch's scores so far, and the curves
        # have other names. Its compare view plots the metric that was logged first.
        for epoch in record.epochs[self._logged_epoch_counts[record.number] :]:
            best_scores = replace(record, epochs=record.epochs[: epoch.number]).best_epoch.scores
            metrics = {f"val_{key}": best_scores[key] for key in (self._metric, *best_scores)} if best_scores else {}
            metrics |= {f"epoch/val_{key}": value for key, value in epoch.scores.items()}
            metrics["epoch/train_loss"] = epoch.train_loss
            self._run.log_batch(record.run, metrics=metrics, step=epoch.number)
            self._logged_epoch_counts[record.number] = epoch.number
            if record.workers:
                log_progress(
                    f"{format_title(record)}: epoch {epoch.number} of {record.trial.epochs}, "
                    f"{self._format_score(epoch)}"
                )

    def on_trial_ended(self, record: TrialRecord) -> None:
        """Log the outcome of `record`, and end its run."""
        run_id = record.run
        if record.error:
            self._run.log_batch(run_id, tags={"outcome": record.outcome, "error": record.error})
            log_progress(f"{format_title(record)}: failed: {record.error}")
        else:
            self._run.log_batch(run_id, metrics=_get_summary_metrics(record), tags={"outcome": record.outcome})
            log_progress(
                f"{format_title(record)}: {self._format_score(record.best_epoch)}, "
                f"{record.outcome} at epoch {len(record.epochs)}"
            )
        self._run.end_run(run_id, "FAILED" if record.error else "FINISHED")

    def log_split_scores(self, record: TrialRecord, split: str, scores: Mapping[str, float]) -> None:
        """Log `scores` in the trial's run, with `split` as their prefix."""
        self._run.log_batch(record.run, metrics={f"{split}_{key}": value for key, value in scores.items()})

    def log_sweep_result(
        self, selected: Sequence[TrialRecord], registered: TrialRecord, scores: Mapping[str, float]
    ) -> None:
        """Tag the `selected` trials, and log the settings of `registered` and `scores` in the parent run."""
        for record in selected:
            self._run.log_batch(record.run, tags={"winner": True})
        self._run.log_batch(
            self._run.id, params=self._get_params(registered), metrics={**_get_summary_metrics(registered), **scores}
        )

    def link_comparison(self, records: Sequence[TrialRecord]) -> None:
        """Link the parent run to MLflow's comparison of `records`."""
        self._run.link_comparison([record.run for record in records])

    def _format_score(self, epoch: EpochResult) -> str:
        if not epoch.scores:
            return f"training loss {epoch.train_loss:.2f}"
        return f"validation {self._metric.replace('_', ' ')} {epoch.scores[self._metric]:.1%}"

    def _get_params(self, record: TrialRecord) -> dict[str, object]:
        trial = record.trial
        is_unaugmented = not self._pipeline.can_augment(frozen=trial.frozen)
        unused_names = MODELS[trial.model].ignores + (END_TO_END_PARAMS if is_unaugmented else ())
        values = asdict(trial) | dict.fromkeys(unused_names, "none")
        values |= {"stage": record.stage, "workers": record.workers or 1, "validation_fold": record.fold or "none"}
        applicable_values = {name: value for name, value in values.items() if name not in self._pipeline.ignores}
        return {
            name if name in PRIMARY_PARAMS else f"settings.{name}": value for name, value in applicable_values.items()
        }


def format_title(record: TrialRecord) -> str:
    """Return the name of the trial's MLflow run, which also labels its progress messages."""
    backbone = f" on {remove_pretrained_tag(record.trial.backbone)}" if record.trial.backbone else ""
    fold = f", fold {record.fold}" if record.fold else ""
    return f"{record.number:03} {record.stage} {record.trial.model}{backbone}{fold}"


def _get_summary_metrics(record: TrialRecord) -> dict[str, float]:
    last_epoch = record.epochs[-1]
    return {
        "best_epoch": record.best_epoch.number,
        "seconds": (record.ended or record.started) - record.started,
        "samples_per_second": last_epoch.samples_per_second,
        "data_wait": last_epoch.data_wait,
    }
