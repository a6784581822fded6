"""Implements each command by composing the lower-level packages."""

from ran_dist import environment

environment.disable_telemetry()
