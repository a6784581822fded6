"""Static checks of the AWS cluster configuration in ``clusters/``."""

import copy
import os
import re
import subprocess
import tomllib

import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from ray._private import ray_constants
from ray.autoscaler._private.util import hash_runtime_conf, prepare_config, validate_config

from ran_dist.executors.ray import nodes
from tests.cluster.local_cluster import CLUSTER_CONFIG
from tests.helpers import CHECKOUT

PREPARED_CONFIG = prepare_config(copy.deepcopy(CLUSTER_CONFIG))


def test_config_matches_rays_schema_and_scales_from_zero_to_eight_gpus():
    validate_config(PREPARED_CONFIG)
    head, gpu_worker = PREPARED_CONFIG["available_node_types"].values()
    assert "GPU" not in head["resources"] and "InstanceMarketOptions" not in head["node_config"]
    assert (gpu_worker["min_workers"], gpu_worker["node_config"]["InstanceMarketOptions"]) == (
        0,
        {"MarketType": "spot"},
    )
    assert nodes.get_max_gpu_count(PREPARED_CONFIG) == 8


def test_rays_defaults_open_no_port_and_install_nothing_unpinned():
    assert not re.search(r"0\.0\.0\.0|pip install|security_group", yaml.safe_dump(PREPARED_CONFIG))


def test_a_link_to_data_outside_the_checkout_does_not_break_the_autoscaler(tmp_path):
    """`ray up` copies the link to the head, where the autoscaler hashes the checkout before it starts a worker."""
    data_directory = tmp_path / "ran-dist/data"
    data_directory.mkdir(parents=True)
    (data_directory / "ppmi").symlink_to(tmp_path / "absent")
    (data_directory / "labels.csv").write_text("path,label")

    for command in CLUSTER_CONFIG["setup_commands"][:-1]:  # The last one installs the packages.
        subprocess.run(["bash", "-c", command], env={"HOME": tmp_path, "PATH": os.environ["PATH"]}, check=True)

    runtime_hash, _ = hash_runtime_conf({"~/ran-dist": str(tmp_path / "ran-dist")}, None, [])
    assert runtime_hash
    assert [path.name for path in data_directory.iterdir()] == ["labels.csv"]


def test_the_docs_state_rays_limit_for_a_working_directory():
    limit_mib = ray_constants.DASHBOARD_CLIENT_MAX_SIZE // 2**20
    assert f"{limit_mib} MiB" in (CHECKOUT / "docs/clusters.md").read_text()


def test_instance_profiles_are_defined_in_the_roles_template():
    resources = yaml.safe_load((CHECKOUT / "clusters/roles.yaml").read_text())["Resources"].values()
    node_types = CLUSTER_CONFIG["available_node_types"].values()
    used_profiles = {node_type["node_config"]["IamInstanceProfile"]["Name"] for node_type in node_types}
    defined_profiles = {resource["Properties"].get("InstanceProfileName") for resource in resources} - {None}
    assert used_profiles == defined_profiles


def test_every_dependency_is_pinned_to_a_version_that_the_project_allows():
    lines = (CHECKOUT / "clusters/versions.txt").read_text().splitlines()
    pins = (line.split("==") for line in lines if line[0] != "#")
    pinned_versions = {canonicalize_name(name): version for name, version in pins}
    for dependency in tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["dependencies"]:
        requirement = Requirement(dependency)
        assert pinned_versions[canonicalize_name(requirement.name)] in requirement.specifier
