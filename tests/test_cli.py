"""Tests of the ``ran-dist`` command: errors, JSON output, import time, packaging and signals."""

import json
import os
import re
import signal
import subprocess
import sys
import sysconfig
import venv
from typing import NamedTuple

import pytest

from ran_dist import signals
from ran_dist.cache.encoder_store import EncoderStore
from ran_dist.cli import runner
from ran_dist.cli.commands import app
from ran_dist.config import Settings
from ran_dist.pipelines import PIPELINES
from ran_dist.search.encoder_loader import EncoderLoader
from ran_dist.tracking import store
from tests import helpers


class CommandResult(NamedTuple):
    exit_code: int
    stdout: str
    stderr: str


@pytest.fixture
def run_in_process(monkeypatch, capsys):
    """Return a function that runs a command in this process, which saves the import time."""

    def run_command(*arguments):
        monkeypatch.setattr(sys, "argv", ["ran-dist", *map(str, arguments)])
        original_handlers = {number: signal.getsignal(number) for number in signals.TERMINATION_SIGNALS}
        exit_code = 0
        try:
            runner.run_app(app)
        except SystemExit as error:
            exit_code = error.code
        finally:
            for number, handler in original_handlers.items():
                signal.signal(number, handler)
        return CommandResult(exit_code, *capsys.readouterr())

    return run_command


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--backbone", "resnet5O"], "Unknown backbone"),
        (["--backbone", "test_byobnet"], "Cannot download the weights"),
        (["--backbone", "test_resnet", "--weights", "nowhere.pt"], "not a file"),
        (["--backbone", "test_resnet", "--no-pretrained", "--workers", "999"], "--workers is 999"),
        (["--model", "lstm"], "Choose from: ran"),
        (["--epochs", "many"], "--epochs"),
        (["--colour", "red"], "--colour"),
    ],
)
def test_user_error_prints_one_message_and_exits_with_code_2(run_in_process, colour_dataset, arguments, message):
    exit_code, stdout, stderr = run_in_process("tune", colour_dataset, "--name", "mistake", *arguments)
    assert (exit_code, stdout) == (2, "")
    assert message in stderr.splitlines()[-1]


def test_a_failed_download_prints_its_cause_and_records_it(capsys):
    encoder_loader = EncoderLoader(PIPELINES["images"], Settings(), EncoderStore.from_home_directory())
    assert not encoder_loader.is_available("test_byobnet")
    message = capsys.readouterr().err
    assert "OfflineModeIsEnabled" in message or "LocalEntryNotFoundError" in message
    assert encoder_loader.notes == [message.strip()]


def test_check_shows_its_report_and_fails_on_data_that_tune_refuses(run_in_process, tmp_path):
    data = helpers.write_images(tmp_path, ["train/cat/1.png", "train/cat/2.png", "train/dog/1.png", "test/Dog/1.png"])
    tune_exit_code, _, tune_error = run_in_process("tune", data, "--name", "refused")
    check_exit_code, report, check_error = run_in_process("check", data)
    assert (tune_exit_code, check_exit_code) == (2, 2)
    assert "Splits: train 3, test 1" in report
    assert tune_error.removeprefix("Error: ") in check_error


def test_name_that_is_not_url_safe_is_rejected(run_in_process, colour_dataset):
    assert run_in_process("train", colour_dataset, "--name", "../x").exit_code == 2


@pytest.mark.slow
@pytest.mark.parametrize("variable", ["RAY_ADDRESS", "MLFLOW_TRACKING_URI"])
def test_unreachable_server_prints_one_message(colour_dataset, tiny_backbone_settings, variable):
    from ran_dist.processes import get_free_port

    variables = {variable: f"http://127.0.0.1:{get_free_port(0)}", "MLFLOW_HTTP_REQUEST_MAX_RETRIES": 0}
    process = helpers.run_cli(
        "tune", colour_dataset, "--name", "dead", *helpers.format_flags(tiny_backbone_settings), **variables
    )
    assert process.returncode == 2
    assert variable in process.stderr and "Traceback" not in process.stderr


def test_json_output_has_the_documented_keys(run_in_process, image_sweep, colour_dataset):
    summary = json.loads(run_in_process("check", colour_dataset, "--json").stdout)
    assert summary.keys() >= {"samples", "classes", "splits", "unreadable", "leaks"}
    scores = json.loads(run_in_process("evaluate", "colours", colour_dataset, "--json").stdout)
    assert scores.keys() >= {"samples", "accuracy", "map"}
    predictions = json.loads(run_in_process("predict", "colours", colour_dataset / "test/red", "--json").stdout)
    assert [prediction.keys() for prediction in predictions] == [{"file", "label", "probabilities", "attention"}] * 7


def test_control_characters_in_file_names_are_escaped(run_in_process, tmp_path):
    stdout = run_in_process("check", helpers.write_images(tmp_path, ["\x1b[2Jcat/1.png", "dog/1.png"])).stdout
    assert "\\x1b[2Jcat" in stdout and "\x1b" not in stdout


@pytest.mark.parametrize(
    "command_line",
    [
        "--help",
        "tune . --name x --epochs 0",
        "tune . --name ../x",
        "train nowhere --name x",
        "evaluate x nowhere",
        "predict x nowhere.jpg",
        "predict x . --output a.txt",
        "export x a.txt",
        "report x --output a.txt",
    ],
)
def test_help_and_invalid_arguments_do_not_import_slow_libraries(command_line):
    process = helpers.run_cli(*command_line.split(), PYTHONPROFILEIMPORTTIME=1)
    assert process.returncode == (0 if command_line == "--help" else 2)
    imported_modules = get_imported_modules(process)
    assert {"torch", "ray", "mlflow"} & imported_modules == set()
    assert "cyclopts" in imported_modules


def get_imported_modules(process):
    return set(re.findall(r"^import time:.*\| +(\S+)$", process.stderr, re.MULTILINE))


@pytest.fixture
def run_installed_command(tmp_path):
    """Return a function that runs the command from a built wheel, in a new environment that shares the dependencies."""
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, helpers.CHECKOUT], check=True)
    venv_directory = tmp_path / "venv"
    venv.create(venv_directory, symlinks=True)
    install_arguments = ["--python", venv_directory, "install", "--no-deps", "--no-index", *tmp_path.glob("*.whl")]
    subprocess.run([*pip, *install_arguments], check=True)
    site_packages = next(venv_directory.glob("lib/*/site-packages"))
    (site_packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    def run_command(*arguments, **variables):
        variables = helpers.get_shell_variables(RAN_DIST_HOME=tmp_path / "home", PYTHONPATH="", **variables)
        command_line = [venv_directory / "bin/ran-dist", *arguments]
        return subprocess.run(command_line, capture_output=True, text=True, timeout=400, env=variables, cwd=tmp_path)

    return run_command


@pytest.mark.slow
def test_wheel_runs_the_demo_unconfigured_and_predicts_without_ray(run_installed_command, tmp_path):
    for page in ("reports/report.html", "serving/page.html"):
        assert list(tmp_path.glob(f"venv/**/ran_dist/{page}"))
    process = run_installed_command("demo", "skeletons", "--json")
    assert process.returncode == 0, process.stderr
    result = json.loads(process.stdout)
    assert result.keys() >= {"name", "version", "run_id", "search_seconds", "total_seconds", "metrics"}
    assert result["demo"] and result["metrics"]["test_accuracy"] > 3 / 6
    assert "2 DDP worker" in process.stderr and result["prediction"]["version"] == 1
    assert "WARNING" not in process.stderr and "core_worker" not in process.stderr

    (tmp_path / "new.json").write_text(json.dumps([[[joint, joint % 3, 1] for joint in range(20)]]))
    process = run_installed_command("predict", "demo-skeletons", "new.json", "--json", PYTHONPROFILEIMPORTTIME=1)
    assert "torch" in get_imported_modules(process) and not {"ray", "timm"} & get_imported_modules(process)
    assert json.loads(process.stdout)[0]["probabilities"].keys() == result["prediction"]["probabilities"].keys()
    process = run_installed_command("predict", "nobody", "new.json")
    assert process.returncode == 2
    assert process.stderr == "Error: No model is named 'nobody'. Registered: demo-skeletons.\n"


def test_sigint_is_deferred_until_the_block_exits(request):
    written = []
    original_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, original_handler))
    with pytest.raises(KeyboardInterrupt), signals.defer_signals():
        signal.raise_signal(signal.SIGINT)
        written.append("all")
    assert written == ["all"]


@pytest.mark.slow
def test_sigint_stops_all_processes_and_terminates_all_runs(colour_dataset, tiny_backbone_settings, tmp_path):
    command_line = [
        helpers.BIN_DIRECTORY / "ran-dist",
        "tune",
        colour_dataset,
        "--name",
        "interrupted",
        "--trials",
        "9999",
        "--executor",
        "ray",
    ]
    log_file = tmp_path / "log"
    with helpers.run_in_background(
        [*command_line, "--frozen", *helpers.format_flags(tiny_backbone_settings)], log_file, cwd=tmp_path
    ) as process:
        helpers.wait_until(lambda: "002 screen" in log_file.read_text())
        descendants = process.children(recursive=True)
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(60) == 130
        assert len(descendants) > 5 and not list(filter(helpers.is_alive, descendants))
    assert "Traceback" not in log_file.read_text()
    runs = store.create_client().search_runs([store.get_or_create_experiment("interrupted")])
    *trial_statuses, sweep_status = (run.info.status for run in runs)
    assert sweep_status == "KILLED" and set(trial_statuses) <= {"FINISHED", "KILLED"}
    assert [file.name for file in tmp_path.iterdir()] == ["log"]
