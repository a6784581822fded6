"""Run any recipe, such as one of the papers' experiments, as a Ray job.

ray job submit -- python jobs/tune.py --recipe ablation [--data PATH] [--full] [any flag of ran-dist tune]
"""

from ran_dist.cli import job

if __name__ == "__main__":
    job.tune_recipe(__file__)
