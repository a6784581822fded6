"""Tune, evaluate and serve attention models for human actions, gestures and expressions on Ray."""

import os

from ran_dist import environment
from ran_dist.api import check, clean, evaluate, export, load, predict, predict_to, promote, report, serve, train, tune
from ran_dist.errors import UserError

__all__ = [
    "UserError",
    "check",
    "clean",
    "evaluate",
    "export",
    "load",
    "predict",
    "predict_to",
    "promote",
    "report",
    "serve",
    "train",
    "tune",
]

if environment.OWN_PROCESS_VARIABLE in os.environ:
    environment.raise_gc_threshold()
