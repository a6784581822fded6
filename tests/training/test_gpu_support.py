"""A machine whose ``nvidia-smi`` lists a GPU that torch cannot use."""

import pytest
import torch

from ran_dist.training.hardware import Hardware

pytestmark = pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without a usable GPU")


@pytest.fixture
def install_nvidia_smi(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)

    def install_script(output, exit_status=0):
        (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\necho '{output}'\nexit {exit_status}\n")
        (tmp_path / "nvidia-smi").chmod(0o755)

    return install_script


@pytest.mark.parametrize(
    ("cuda_version", "requirement"),
    [("13.0", "needs NVIDIA driver 580 or later"), ("12.8", "driver 525 or later"), (None, "built without CUDA")],
)
def test_cpu_fallback_message_names_the_requirement(install_nvidia_smi, monkeypatch, capsys, cuda_version, requirement):
    install_nvidia_smi("Tesla T4, 470.57.02")
    monkeypatch.setattr(torch.version, "cuda", cuda_version)
    assert [Hardware.detect().device for _ in range(2)] == ["cpu"] * 2
    (message,) = capsys.readouterr().err.splitlines()
    assert "Running on the CPU. torch cannot use the Tesla T4 with driver 470.57.02" in message
    assert requirement in message


def test_nothing_is_printed_if_the_gpu_is_hidden_or_absent(install_nvidia_smi, monkeypatch, capsys):
    install_nvidia_smi("No devices were found", exit_status=6)
    Hardware.detect()
    install_nvidia_smi("Tesla V100, 470.57.02")
    Hardware.detect(gpu=False)
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    Hardware.detect()
    assert capsys.readouterr().err == ""


def test_unsupported_compute_capability_is_reported():
    from ran_dist.training.gpu_support import describe_unsupported_architecture

    architectures = ["sm_75", "sm_90a", "sm_120", "compute_120"]
    assert "compute capability 6.1" in describe_unsupported_architecture((6, 1), architectures)
    assert describe_unsupported_architecture((8, 9), architectures) is None
