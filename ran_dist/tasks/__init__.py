"""The tasks, which define what a model predicts. Other code depends on a task only through `Task`."""

from collections.abc import Sequence

from ran_dist.datasets.manifest import Manifest
from ran_dist.tasks.base import Task
from ran_dist.tasks.classification import Classification
from ran_dist.tasks.detection import ActionLengths, compute_action_lengths
from ran_dist.tasks.temporal_localization import TemporalLocalization

__all__ = ["Classification", "Task", "TemporalLocalization", "create_task", "restore_task"]


def create_task(manifest: Manifest) -> Task:
    """Return the task that the annotations of `manifest` define."""
    return restore_task(compute_action_lengths(manifest))


def restore_task(action_lengths: Sequence[float] | None) -> Task:
    """Return the task of a model whose metadata has `action_lengths`."""
    return TemporalLocalization(ActionLengths(*action_lengths)) if action_lengths else Classification()
