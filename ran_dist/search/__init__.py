"""Searches for the best model within a time budget, scores it, and registers it.

Each fold has its own search, which never sees that fold's test samples. Without cross-validation there is one fold.
"""

from ran_dist import environment

environment.disable_telemetry()
