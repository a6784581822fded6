"""Entry point of ``python -m ran_dist``."""

from ran_dist.cli import main

main()
