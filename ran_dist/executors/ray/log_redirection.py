"""Redirects the log messages of Ray from the terminal to a file."""

import contextlib
import logging
import warnings
from collections.abc import Iterator

from ray.util.annotations import RayDeprecationWarning

from ran_dist import environment
from ran_dist.executors.ray import ray_compat
from ran_dist.patching import replace_attribute

LOGGER_NAMES = ("ray", "ray.data", "ray.tune", "ray.train", "ray.serve")


class BestEffortFileHandler(logging.FileHandler):
    """Drops the records that it cannot write. The default handler prints a traceback for each one on a full disk."""

    def emit(self, record: logging.LogRecord) -> None:
        """Write `record`, ignoring a failure to open the file."""
        with contextlib.suppress(OSError):
            super().emit(record)

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """Ignore a failure to write `record`."""

    def close(self) -> None:
        """Close the file, ignoring a failure to flush it."""
        with contextlib.suppress(OSError):
            super().close()


@contextlib.contextmanager
def redirect_logs() -> Iterator[None]:
    """Send the records of `LOGGER_NAMES` to the log file, and ignore Ray's warnings, inside the block."""
    handler = BestEffortFileHandler(environment.create_log_path(), delay=True)
    handler.setLevel(logging.INFO)
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    with contextlib.closing(handler), contextlib.ExitStack() as stack, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"ray\.")
        warnings.filterwarnings("ignore", category=RayDeprecationWarning)
        for name in LOGGER_NAMES:
            logger = logging.getLogger(name)
            stack.enter_context(replace_attribute(logger, "handlers", [handler]))
            stack.enter_context(replace_attribute(logger, "propagate", value=False))
        # On stdout, the nodes' warnings would break --json.
        stack.enter_context(ray_compat.redirect_node_output(logging.getLogger("ray").warning))
        yield
