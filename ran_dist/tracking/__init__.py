"""Integrates MLflow: runs, the model registry and the UI."""

from ran_dist import environment

environment.disable_telemetry()
