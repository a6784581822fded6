"""Storage, inference and evaluation of trained models."""
