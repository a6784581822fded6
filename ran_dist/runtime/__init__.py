"""Runs networks on preprocessed inputs. Tasks and pipelines are composed of these parts."""
