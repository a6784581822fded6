import pytest

from ran_dist import UserError, config_loader, datasets
from ran_dist.cache.encoder_store import EncoderStore
from ran_dist.datasets import partitioning
from ran_dist.executors import selection
from ran_dist.executors.selection import has_cluster, should_use_ray
from ran_dist.pipelines import PIPELINES
from ran_dist.search import stage_selection, work_estimate
from ran_dist.search.encoder_loader import EncoderLoader


@pytest.mark.parametrize(
    ("requested", "worker_count", "repays_startup", "gpu_count", "expected"),
    [
        ("auto", None, False, 0, False),
        ("auto", 1, False, 1, False),
        ("auto", None, True, 0, True),
        ("auto", 2, False, 0, True),
        ("auto", None, False, 2, True),
        ("local", None, True, 2, False),
        ("ray", None, False, 0, True),
    ],
)
def test_the_executor_follows_the_flag_the_workers_and_the_work(
    monkeypatch, requested, worker_count, repays_startup, gpu_count, expected
):
    monkeypatch.setattr(selection.gpu_support, "count_usable_gpus", lambda: gpu_count)
    assert should_use_ray(requested, worker_count, repays_startup=repays_startup) == expected


@pytest.mark.parametrize(("name", "value"), [("RAY_ADDRESS", "auto"), (selection.RAY_JOB_VARIABLE, "{}")])
def test_a_job_or_an_address_counts_as_a_cluster(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    assert has_cluster()


def test_several_workers_are_refused_on_the_local_executor():
    with pytest.raises(UserError, match="Use --executor ray"):
        selection.validate_worker_count(2, "local")


@pytest.mark.parametrize(
    ("overrides", "expected"),
    [
        ({"trials": 2, "epochs": 3}, False),
        ({"trials": 40}, True),
        ({"budget": "50s"}, False),
        ({"budget": "10m"}, True),
        ({"budget": "10m", "trials": 1, "epochs": 1}, False),
    ],
)
def test_ray_is_worth_starting_only_with_enough_work_and_budget(skeleton_dataset, overrides, expected):
    settings = config_loader.build_tune_settings(overrides)
    folds = partitioning.create_partitions(datasets.read(skeleton_dataset), settings)
    loader = EncoderLoader(PIPELINES["skeletons"], settings, EncoderStore.from_home_directory())
    stages = stage_selection.select_stages(PIPELINES["skeletons"], settings, folds)
    assert work_estimate.repays_ray_startup(stages, folds, loader) == expected
