"""Proposes, prunes and trains the trials of one stage. Nothing here depends on where a trial runs."""
