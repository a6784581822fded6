"""Sweep backbones and RAN variants on PPMI, as a Ray job.

ray job submit -- python jobs/tune_ppmi.py [--data PATH] [any flag of ran-dist tune]
"""

from ran_dist.cli import job

if __name__ == "__main__":
    job.tune(__file__, "PPMI", "ppmi")
