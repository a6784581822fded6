"""Defines the initial trials of a search and its search space."""

import math
from dataclasses import dataclass, replace
from typing import Any

from ran_dist.config import Settings, Trial
from ran_dist.datasets.manifest import Manifest
from ran_dist.models import MODELS
from ran_dist.pipelines import Pipeline
from ran_dist.tasks import Task
from ran_dist.trials.sampler import Plan

# The maximum number of trials without --trials: if finalists follow, and if they do not.
MAX_TRIALS_BEFORE_FINALISTS = 40
MAX_TRIALS = 200


@dataclass(frozen=True)
class Planner:
    """Creates the search plan of one fold."""

    pipeline: Pipeline
    task: Task
    settings: Settings
    manifest: Manifest
    trial_overrides: dict[str, Any]
    """The defaults of `Trial` that the stage's training mode changes."""
    available_seconds: float = math.inf
    """The time for this fold's trials."""

    def create_plan(self, backbones: list[str], default_trial_count: int) -> Plan:
        """Return the initial trials on `backbones`, the total trial count and the search space."""
        settings = self.settings
        pipeline = self.pipeline
        models = settings.model or self.task.select_searched_models(pipeline.models)
        initial_models = settings.model or self.task.select_initial_models(pipeline.models, pipeline.initial_models)
        # The sampler varies a model's initial trial, so a model with its own defaults needs one.
        initial_models += tuple(name for name in models if MODELS[name].defaults and name not in initial_models)
        initial_trials = self._create_initial_trials(initial_models, backbones)
        if settings.grid:
            trial_count = min(settings.trials or len(initial_trials), len(initial_trials))
        else:
            trial_count = settings.trials or default_trial_count
        tunable_values = {
            name: values for name, values in self.pipeline.search_space.items() if name not in settings.pinned
        }
        space = {"model": models, "backbone": backbones, **tunable_values}
        return Plan(planned=initial_trials[:trial_count], count=trial_count, space=space)

    def _create_initial_trials(self, models: tuple[str, ...], backbones: list[str]) -> list[Trial]:
        settings = self.settings
        # Without a grid, each backbone starts with the default models and the baseline, at their default settings.
        grid = settings.grid or [{"model": model} for model in models]
        cells = [{"model": models[0], **cell, **settings.pinned} for cell in grid]
        cells = [self._get_defaults(cell["model"]) | cell for cell in cells]
        unique_trials = dict.fromkeys(Trial(**cell, backbone=backbone) for cell in cells for backbone in backbones)
        return [replace(trial, seed=trial.seed + offset) for offset in range(settings.seeds) for trial in unique_trials]

    def _get_defaults(self, model: str) -> dict[str, Any]:
        train_count = self.manifest.split_counts["train"]
        return {
            "flip": self.manifest.flip_safe,
            **self.pipeline.defaults,
            **self.pipeline.get_data_defaults(train_count, self.settings, self.available_seconds),
            **MODELS[model].defaults,
            **self.task.trial_defaults,
            **self.trial_overrides,
        }
