"""The private names of Ray that ran-dist replaces still exist, and are restored."""

import inspect

import pytest
from ray._private import parameter, ray_constants, worker
from ray.serve._private import replica
from ray.train.v2.api import data_parallel_trainer

from ran_dist.executors.ray import nodes, ray_compat


@pytest.mark.parametrize(
    ("create_context", "owner", "name"),
    [
        (ray_compat.use_minimal_head, parameter, "RayParams"),
        (ray_compat.shorten_trainer_shutdown, data_parallel_trainer, "PlacementGroupCleanerCallback"),
    ],
)
def test_a_replaced_class_accepts_the_keywords_and_is_restored(create_context, owner, name):
    with create_context():
        replacement = getattr(owner, name)
    assert replacement.keywords.keys() <= inspect.signature(replacement.func).parameters.keys()
    assert getattr(owner, name) is replacement.func


def test_the_loopback_constant_is_replaced():
    with ray_compat.keep_on_loopback():
        assert ray_constants.ENABLE_RAY_CLUSTER is False


def test_node_output_is_redirected(capsys):
    lines = []
    with ray_compat.redirect_node_output(lines.append):
        worker.print_to_stdstream({"lines": ["first", "second"]}, ignore_prefix=True)
    assert (lines, capsys.readouterr().out) == (["first\nsecond"], "")


def test_a_replica_still_opens_its_port_through_the_replaced_function():
    assert "add_port_to_grpc_server(" in inspect.getsource(replica)


def test_the_head_is_recognised(ray_cluster):
    (head,) = nodes.list_alive_nodes()
    assert ray_compat.HEAD_RESOURCE in head["Resources"]
    assert ray_compat.is_cluster_started_here()
    assert ray_compat.get_system_memory_bytes() > head["Resources"]["object_store_memory"]
