"""Ray and torch on large hosts, in containers, and with Ubuntu's ``/etc/hosts``."""

import json
import os
import shlex
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from ray._private import ray_constants

from ran_dist.executors.ray import cluster
from tests import helpers

CPU_COUNT_SCRIPT = "from ran_dist import processes; print(processes.get_cpu_count())"
GLOO_SCRIPT = """
import fcntl, json, os, socket, struct, psutil
from torch import distributed
from ran_dist.executors.ray import ddp_worker
SIOCSIFFLAGS, SIOCSIFADDR, UP_LOOPBACK_RUNNING = 0x8914, 0x8916, 0x49
control = socket.socket()
fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", UP_LOOPBACK_RUNNING))
fcntl.ioctl(control, SIOCSIFADDR, struct.pack("16sH2x4s16x", b"lo:1", socket.AF_INET, socket.inet_aton("10.0.0.7")))
socket.sethostname("worker")
os.environ.pop("GLOO_SOCKET_IFNAME", None)
ddp_worker.select_network_interface("10.0.0.7")
distributed.init_process_group("gloo", store=distributed.HashStore(), rank=0, world_size=1)
print(json.dumps([item.laddr.ip for item in psutil.Process().net_connections() if item.status == "LISTEN"]))
"""


@given(memory_gib=st.integers(1, 4096))
def test_the_object_store_stays_within_the_limits_that_ray_enforces(memory_gib):
    memory_bytes = memory_gib * 2**30
    assert cluster.get_object_store_bytes(memory_bytes, "linux") < ray_constants.REQUIRE_SHM_SIZE_THRESHOLD
    assert cluster.get_object_store_bytes(memory_bytes, "darwin") <= ray_constants.MAC_DEGRADED_PERF_MMAP_SIZE_LIMIT


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="needs Linux")
def test_the_cpu_count_honours_the_affinity():
    command = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0))), sys.executable, "-c", CPU_COUNT_SCRIPT]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "1\n"


def test_the_cpu_count_honours_a_containers_quota():
    script = f"""
        mount -t tmpfs none /sys/fs/cgroup
        echo 100000 100000 >/sys/fs/cgroup/cpu.max
        python -c {shlex.quote(CPU_COUNT_SCRIPT)}
    """
    assert helpers.run_in_namespaces(script, "--mount").stdout == "1\n"


def test_gloo_listens_on_the_node_address_instead_of_the_host_name_address(tmp_path):
    (tmp_path / "hosts").write_text("127.0.0.1 localhost\n127.0.1.1 worker\n")
    script = f"mount --bind {tmp_path}/hosts /etc/hosts; python -c {shlex.quote(GLOO_SCRIPT)}"
    result = helpers.run_in_namespaces(script, "--mount", "--net", "--uts")
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout.splitlines()[-1]) == ["10.0.0.7"]
