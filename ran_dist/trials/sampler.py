"""Samples the settings of the next trial with Optuna, and gives it its pruning thresholds."""

import contextlib
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ran_dist.config import LogRange, Trial
from ran_dist.models import MODELS
from ran_dist.trials import pruner
from ran_dist.trials.stage import TrialRecord

if TYPE_CHECKING:  # It is imported on first use, which a stage with only planned trials never reaches.
    import optuna

# Optuna samples at random until it has this many results. Its default of 10 is too many for a short time budget.
STARTUP_TRIAL_COUNT = 4


@dataclass(frozen=True, kw_only=True)
class Plan:
    """The trials of one stage."""

    planned: Sequence[Trial]
    """These trials run first, and are never pruned."""
    start_from: Sequence[str] = ()
    """The location of the initial weights of each planned trial."""
    count: int
    """The total number of trials. Each later one varies its model's first planned trial, or else the very first."""
    space: Mapping[str, Sequence[Any] | LogRange] = field(default_factory=dict)
    """The search space. Unless it is empty, its first key is ``model``."""


class Proposal(NamedTuple):
    """The settings of a new trial, and the validation score below which it stops, by epoch."""

    trial: Trial
    pruning_thresholds: dict[int, float]


class TrialSampler:
    """Proposes the trials of one `Plan`, which it identifies by their index.

    Optuna and the pruner would observe trials in order of completion, which differs between runs. With a `lag`, trial n
    waits for and observes exactly the trials up to n - `lag`, which makes the search reproducible.
    """

    def __init__(self, plan: Plan, metric: str, lag: int | None) -> None:
        self._plan = plan
        self._metric = metric
        self._lag = lag
        self._pending_optuna_trials: dict[int, optuna.Trial] = {}
        self._observed_records: dict[int, TrialRecord] = {}

    @cached_property
    def study(self) -> optuna.Study:
        """The Optuna study of this plan."""
        import optuna

        sampler = optuna.samplers.TPESampler(n_startup_trials=STARTUP_TRIAL_COUNT, seed=self._plan.planned[0].seed)
        return optuna.create_study(direction="maximize", sampler=sampler)

    def propose_trial(self, records: Sequence[TrialRecord]) -> Proposal | None:
        """Return the trial that follows `records`, or None if one of them must end first."""
        next_index = len(records)
        if next_index < len(self._plan.planned):
            return Proposal(self._plan.planned[next_index], {})
        visible_records = records
        if self._lag is not None:
            visible_records = records[: max(next_index - self._lag + 1, 0)]
            if not all(record.ended for record in visible_records):
                return None
        with _silence_optuna():
            for index, record in enumerate(visible_records):
                if record.ended and index not in self._observed_records:
                    self._observe_result(index, record)
            settings = self._sample_settings(next_index)
        planned = self._plan.planned
        template = next((trial for trial in planned if trial.model == settings.get("model")), planned[0])
        thresholds = pruner.compute_thresholds(list(self._observed_records.values()), self._metric, template.epochs)
        return Proposal(replace(template, **settings), thresholds)

    def replay_trials(self, records: Sequence[TrialRecord]) -> None:
        """Restore the state of an interrupted search by proposing the trials of `records` again."""
        for index, record in enumerate(records):
            proposal = self.propose_trial(records[:index])
            if proposal and not record.pruning_thresholds:  # The field is optional in a stored record.
                record.pruning_thresholds = proposal.pruning_thresholds
            matches = proposal and all(
                getattr(proposal.trial, name) == getattr(record.trial, name) for name in self._plan.space
            )
            # With a time budget, the original proposal may have observed a different set of trials.
            if not matches and index in self._pending_optuna_trials:
                with _silence_optuna():
                    self._fail_optuna_trial(index)

    def _sample_settings(self, index: int) -> dict[str, Any]:
        optuna_trial = self.study.ask()
        self._pending_optuna_trials[index] = optuna_trial
        settings: dict[str, Any] = {}
        for name, values in self._plan.space.items():
            if "model" in settings and name in MODELS[settings["model"]].ignores:
                continue
            if isinstance(values, LogRange):
                value = optuna_trial.suggest_float(name, values.low, values.high, log=True)
                settings[name] = float(f"{value:.2g}")
            else:
                settings[name] = optuna_trial.suggest_categorical(name, values)
        return settings

    def _observe_result(self, index: int, record: TrialRecord) -> None:
        self._observed_records[index] = record
        if index not in self._pending_optuna_trials:  # A planned trial is added as if Optuna had proposed it.
            self.study.enqueue_trial({name: getattr(record.trial, name) for name in self._plan.space})
            self._sample_settings(index)
        if record.error:
            self._fail_optuna_trial(index)
        else:
            self.study.tell(self._pending_optuna_trials.pop(index), record.best_epoch.scores[self._metric])

    def _fail_optuna_trial(self, index: int) -> None:
        from optuna.trial import TrialState

        self.study.tell(self._pending_optuna_trials.pop(index), state=TrialState.FAIL)


@contextlib.contextmanager
def _silence_optuna() -> Iterator[None]:
    """Keep Optuna from printing each study and result inside the block."""
    import optuna

    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module=r"optuna\.")
            yield
    finally:
        optuna.logging.set_verbosity(verbosity)
