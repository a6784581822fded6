"""Tests of the throughput measurement, which uses each pipeline's cost estimates."""

import math

import pytest

from ran_dist import datasets
from ran_dist.config import Settings
from ran_dist.datasets import partitioning
from ran_dist.executors import selection
from ran_dist.pipelines import PIPELINES
from ran_dist.workloads import throughput


@pytest.mark.parametrize("name", ["images", "video", "video for 3D CNNs"])
def test_backbone_throughput_is_finite(name, request):
    pipeline = PIPELINES[name]
    directory = request.getfixturevalue({"images": "colour_dataset", "video": "fade_dataset"}[pipeline.modality])
    manifest = partitioning.create_partitions(datasets.read(directory), Settings())[0]
    with selection.open_executor("fp32", None, str(directory), use_ray=False) as executor:
        rates = throughput.measure_backbone_throughput(pipeline, ["test_resnet@64"], manifest, executor, 4)
    assert 0 < rates["test_resnet@64"] < math.inf
