"""Sweep AMV-LSTM and its baselines on UCF-101, or with --model sta-cnn a 3D CNN, as a Ray job.

ray job submit -- python jobs/tune_ucf101.py [--data PATH] [--protocol split1] [any flag of ran-dist tune]
"""

from ran_dist.cli import job

if __name__ == "__main__":
    job.tune(__file__, "UCF-101", "ucf101")
