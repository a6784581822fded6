"""Handling of termination signals. Every command imports this module, so it must have no slow imports."""

import contextlib
import signal
import threading
from collections.abc import Iterable, Iterator

TERMINATION_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextlib.contextmanager
def preserve_handlers(signal_numbers: Iterable[int]) -> Iterator[list[int]]:
    """Yield the `signal_numbers` whose Python handlers this thread may replace, and restore the handlers on exit."""
    original_handlers = {}
    if threading.current_thread() is threading.main_thread():
        for signal_number in signal_numbers:
            handler = signal.getsignal(signal_number)
            if callable(handler):
                original_handlers[signal_number] = handler
    try:
        yield list(original_handlers)
    finally:
        for signal_number, handler in original_handlers.items():
            signal.signal(signal_number, handler)


@contextlib.contextmanager
def defer_signals() -> Iterator[None]:
    """Defer termination signals until the block exits, and then raise the first one that arrived."""
    pending_signals: list[int] = []
    try:
        with preserve_handlers(TERMINATION_SIGNALS) as signal_numbers:
            for signal_number in signal_numbers:
                signal.signal(signal_number, lambda received_signal, _: pending_signals.append(received_signal))
            yield
    finally:
        if pending_signals:
            signal.raise_signal(pending_signals[0])
