"""Registered models over HTTP, on Ray Serve."""

from ran_dist import environment

environment.disable_telemetry()
