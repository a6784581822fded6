"""Tests of the environment variables and the home directory."""

import json
import subprocess
import sys

from ran_dist import environment
from tests.helpers import CHECKOUT

TELEMETRY_VARIABLES = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_USAGE_STATS_REPORT_URL": "",
    "MLFLOW_DISABLE_TELEMETRY": "true",
    "MLFLOW_MODEL_CATALOG_URI": "",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "ORT_DISABLE_TELEMETRY": "1",
}
LOOPBACK_VARIABLES = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
PRINT_VARIABLES_SCRIPT = "import json, os; print(json.dumps(dict(os.environ)))"


def test_private_ray_variables_from_an_empty_environment(tmp_path):
    variables = environment.prepare_private_ray_variables({}, tmp_path / "ray", tmp_path / "token")
    assert variables.items() >= (TELEMETRY_VARIABLES | LOOPBACK_VARIABLES).items()
    assert (tmp_path / "ray/ray_bootstrap_config.yaml").exists()
    assert variables["HOME"] == str(tmp_path / "ray")
    assert variables["RAY_AUTH_TOKEN_PATH"] == str(tmp_path / "token")


def test_telemetry_is_disabled_before_ray_or_mlflow_is_imported():
    code = f"import ran_dist.tracking, sys; assert not {{'ray', 'mlflow'}} & set(sys.modules); {PRINT_VARIABLES_SCRIPT}"
    output = subprocess.run([sys.executable, "-c", code], env={}, cwd=CHECKOUT, capture_output=True, check=True).stdout
    assert json.loads(output).items() >= TELEMETRY_VARIABLES.items()


def test_local_env_file_sets_the_same_variables(tmp_path):
    shell_command = f'. clusters/local.env && exec "$0" -c "{PRINT_VARIABLES_SCRIPT}"'
    process = subprocess.run(
        ["sh", "-c", shell_command, sys.executable], env={"HOME": tmp_path}, cwd=CHECKOUT, capture_output=True
    )
    assert json.loads(process.stdout).items() >= (TELEMETRY_VARIABLES | LOOPBACK_VARIABLES).items()
    assert (tmp_path / "ray_bootstrap_config.yaml").exists()


def test_default_home_is_not_in_the_working_directory(monkeypatch, tmp_path):
    monkeypatch.delenv("RAN_DIST_HOME")
    monkeypatch.chdir(tmp_path)
    assert not environment.get_home().startswith(str(tmp_path))
