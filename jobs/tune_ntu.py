"""Sweep STA-LSTM, AMV-LSTM and their ablations on NTU RGB+D, raw or as a pyskl file, as a Ray job.

ray job submit -- python jobs/tune_ntu.py [--data PATH] [--protocol xview] [any flag of ran-dist tune]
"""

from ran_dist.cli import job

if __name__ == "__main__":
    job.tune(__file__, "NTU RGB+D", "ntu")
