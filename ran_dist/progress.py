"""Progress messages. They go to stderr, so that stdout contains only results."""

import sys
import time


def escape_control_characters(text: str) -> str:
    """Escape the control characters in `text`, so that a file or class name cannot inject terminal escape codes."""
    return "".join(char if char.isprintable() or char == "\n" else ascii(char)[1:-1] for char in text)


def log_progress(message: str) -> None:
    """Print `message` to stderr, with its control characters escaped."""
    print(escape_control_characters(message), file=sys.stderr, flush=True)


class ProgressCounter:
    """Logs the progress of a long operation periodically and on completion.

    If `quiet` is true, it logs nothing for an operation that completes within the first interval.
    """

    LOG_INTERVAL_SECONDS = 30

    def __init__(self, description: str, total: int, *, quiet: bool = False) -> None:
        self.description = description
        self.total = total
        self.completed_count = 0
        self.quiet = quiet
        self.start_time = time.monotonic()
        self.last_log_time = self.start_time

    def add(self, count: int) -> None:
        """Record `count` more completed items, and log the progress if a message is due."""
        self.completed_count += count
        logs_completion = self.completed_count == self.total and not self.quiet
        if logs_completion or time.monotonic() - self.last_log_time > self.LOG_INTERVAL_SECONDS:
            self.last_log_time = time.monotonic()
            self.quiet = False
            elapsed_seconds = self.last_log_time - self.start_time
            log_progress(f"{self.description}: {self.completed_count:,} of {self.total:,} in {elapsed_seconds:.0f} s")
