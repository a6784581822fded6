"""The ``ran-dist`` command."""

import os

from ran_dist import environment
from ran_dist.cli.commands import app
from ran_dist.cli.runner import run_app


def main() -> None:
    """Set the environment variables of ran-dist's processes, and run the command in ``sys.argv``."""
    os.environ.update(environment.get_worker_variables())
    run_app(app)
