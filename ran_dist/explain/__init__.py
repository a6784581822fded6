"""Renders an input with a model's attention or gradients."""
