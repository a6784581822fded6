"""Runs a command or a job, and converts user errors and termination signals to a message and an exit code."""

import signal
import sys
from types import FrameType
from typing import NoReturn

import cyclopts

from ran_dist import environment
from ran_dist.errors import UserError
from ran_dist.progress import log_progress
from ran_dist.signals import TERMINATION_SIGNALS
from ran_dist.storage_errors import explain_storage_errors

USER_ERROR_EXIT_CODE = 2
INTERRUPTED_EXIT_CODE = 130


def run_app(app: cyclopts.App) -> None:
    """Parse ``sys.argv`` with `app` and run the command. Exit with code 2 on a user error, and 130 on a signal."""
    environment.raise_gc_threshold()
    for signal_number in TERMINATION_SIGNALS:
        # A signal that is already ignored, such as SIGHUP under nohup, stays ignored.
        if signal_number == signal.SIGINT or signal.getsignal(signal_number) != signal.SIG_IGN:
            signal.signal(signal_number, _raise_keyboard_interrupt)
    try:
        command, arguments, _ = app.parse_args(sys.argv[1:], exit_on_error=False, print_error=False)
        with explain_storage_errors():
            command(*arguments.args, **arguments.kwargs)
    except (UserError, cyclopts.CycloptsError) as error:
        log_progress(f"Error: {error}")
        sys.exit(USER_ERROR_EXIT_CODE)
    except KeyboardInterrupt:
        log_progress("Interrupted.")
        sys.exit(INTERRUPTED_EXIT_CODE)


def _raise_keyboard_interrupt(signal_number: int, frame: FrameType | None) -> NoReturn:
    for ignored_signal in TERMINATION_SIGNALS:  # A second Ctrl-C must not interrupt the cleanup.
        signal.signal(ignored_signal, signal.SIG_IGN)
    raise KeyboardInterrupt
