"""Benchmarks that compare ran-dist with a baseline, one per module: ``python -m benchmarks.NAME STANFORD40``."""
