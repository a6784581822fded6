"""`make bench`: compare every command, for each modality and through each interface, with its baseline script.

python -m benchmarks.interfaces [images] [skeletons] [video] [demos]
"""

import contextlib
import io
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import huggingface_hub.constants

import ran_dist
from benchmarks import baseline_scripts, common, load_generator
from benchmarks.inputs import INPUTS
from ran_dist import environment, processes
from ran_dist.inference.predictor import Predictor
from ran_dist.tracking import registry, store

TRIAL_COUNT = 2
EPOCH_COUNT = 3
CLIENT_COUNT = 8
MIN_TOTAL_SECONDS = 3
MAX_REPETITIONS = 30
TINY_FILE_TITLE = "a tiny file"

Action = Callable[[], object]


def time_once(action: Action) -> float:
    """Return the wall seconds of one call of `action`."""
    start_time = time.perf_counter()
    action()
    return time.perf_counter() - start_time


def time_median(action: Action) -> float:
    """Repeat `action` until `MIN_TOTAL_SECONDS` or `MAX_REPETITIONS` is reached, and return the median seconds."""
    durations: list[float] = []
    while sum(durations) < MIN_TOTAL_SECONDS and len(durations) < MAX_REPETITIONS:
        durations.append(time_once(action))
    return statistics.median(durations)


def format_duration(seconds: float) -> str:
    """Format `seconds` with a unit, in milliseconds if it is less than one."""
    return f"{1000 * seconds:.3g} ms" if seconds < 1 else f"{seconds:.1f} s"


def print_row(title: str, seconds: float, baseline_seconds: float | None = None) -> None:
    """Print a Markdown table row with `seconds`, `baseline_seconds` and the speedup."""
    if baseline_seconds:
        baseline_cells = f"{format_duration(baseline_seconds)} | {baseline_seconds / seconds:.2f} |"
    else:
        baseline_cells = "| |"
    print(f"| {title} | {format_duration(seconds)} | {baseline_cells}", flush=True)


def compare_durations(title: str, action: Action, baseline: Action | float | None = None) -> float | None:
    """Time `action` and `baseline`, print their row, and return the baseline's seconds for reuse in later rows."""
    seconds = time_median(action)
    baseline_seconds = time_median(baseline) if callable(baseline) else baseline
    print_row(title, seconds, baseline_seconds)
    return baseline_seconds


def create_python_action(*arguments: object, exit_code: int = 0) -> Action:
    """Return an action that runs ``python ARGUMENTS`` and asserts that it exits with `exit_code`."""

    def run() -> None:
        process = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True)
        assert process.returncode == exit_code, process.stdout[-2000:] + process.stderr[-2000:]

    return run


def create_command_action(*arguments: object, exit_code: int = 0) -> Action:
    """Return an action that runs ``ran-dist ARGUMENTS``."""
    return create_python_action("-m", "ran_dist", *arguments, exit_code=exit_code)


def create_baseline_action(*arguments: object, exit_code: int = 0) -> Action:
    """Return an action that runs the baseline script with `arguments`."""
    return create_python_action("-m", baseline_scripts.__name__, *arguments, exit_code=exit_code)


class ModalityBenchmark:
    """The data and the measurements of one modality. Later measurements use the model and baselines of earlier ones."""

    def __init__(self, modality: str, home: Path) -> None:
        inputs = INPUTS[modality]
        self.home = home
        self.model_name = modality
        self.model_directory = home / "model"
        self.small_data = inputs.write_dataset(home / "few", inputs.small_file_count)
        self.large_data = inputs.write_dataset(home / "many", inputs.large_file_count, 1000)
        self.small_title = f"{inputs.small_file_count} files"
        self.large_title = f"{inputs.large_file_count:,} files"
        large_file = home / f"large{inputs.suffix}"
        inputs.write_large_file(large_file)
        self.files_by_title = {
            TINY_FILE_TITLE: baseline_scripts.list_files(self.small_data)[0],
            inputs.large_file_description: large_file,
        }
        self.settings = inputs.settings | {"epochs": EPOCH_COUNT, "patience": 0}
        self.flags: list[object] = []
        for key, value in self.settings.items():
            self.flags += [f"--{key}"] if value is True else [f"--{key}", value]
        self.baseline_tune_seconds: float | None = None
        self.baseline_predict_seconds: float | None = None

    def _prepare_cold_tune(self, data: Path, name: str) -> tuple[object, ...]:
        """Empty the cache, and return the arguments of ``tune`` on `data`."""
        shutil.rmtree(self.home / "cache", ignore_errors=True)
        return "tune", data, "--name", name, "--trials", TRIAL_COUNT, *self.flags

    def _time_baseline_training(self, data: Path, epoch_count: int) -> float:
        return time_once(create_baseline_action("train", self.model_directory, data, "--passes", epoch_count))

    def measure_training(self) -> None:
        """Time ``tune`` and ``train``, and copy the first registered model to `model_directory` for the baselines."""
        seconds = time_once(create_command_action(*self._prepare_cold_tune(self.small_data, self.model_name)))
        self.model_directory.mkdir()
        for file_name, content in registry.find_model(self.model_name).download_files().items():
            (self.model_directory / file_name).write_bytes(content)
        self.baseline_tune_seconds = self._time_baseline_training(self.small_data, TRIAL_COUNT * EPOCH_COUNT)
        print_row(f"`tune`, {self.small_title}", seconds, self.baseline_tune_seconds)

        seconds = time_once(create_command_action(*self._prepare_cold_tune(self.large_data, "many")))
        baseline_seconds = self._time_baseline_training(self.large_data, TRIAL_COUNT * EPOCH_COUNT)
        print_row(f"`tune`, {self.large_title}", seconds, baseline_seconds)
        seconds = time_once(partial(ran_dist.tune, self.large_data, "many", trials=TRIAL_COUNT, **self.settings))
        print_row("The same again, in Python", seconds, baseline_seconds)

        seconds = time_once(create_command_action("train", self.small_data, "--name", "one", *self.flags))
        baseline_seconds = self._time_baseline_training(self.small_data, EPOCH_COUNT)
        print_row(f"`train`, {self.small_title}, cached", seconds, baseline_seconds)

    def measure_commands(self) -> None:
        """Time ``check``, ``predict``, ``evaluate``, ``export`` and ``report``."""
        name = self.model_name
        for title, data in ((self.small_title, self.small_data), (self.large_title, self.large_data)):
            compare_durations(
                f"`check`, {title}",
                create_command_action("check", data),
                create_baseline_action("check", self.model_directory, data),
            )
        for title, file in self.files_by_title.items():
            baseline = create_baseline_action("predict", self.model_directory, file)
            compare_durations(f"`predict`, {title}", create_command_action("predict", name, file), baseline)
        self.baseline_predict_seconds = compare_durations(
            f"`predict`, {self.large_title}",
            create_command_action("predict", name, self.large_data),
            create_baseline_action("predict", self.model_directory, self.large_data),
        )
        write_csv = create_command_action(
            "predict", name, self.large_data, "--output", self.home / "answers.csv", "--overwrite"
        )
        compare_durations(f"`predict --output`, {self.large_title}", write_csv, self.baseline_predict_seconds)
        evaluate = create_command_action("evaluate", name, self.large_data)
        compare_durations(f"`evaluate`, {self.large_title}", evaluate, self.baseline_predict_seconds)
        compare_durations(
            "`export`",
            create_command_action("export", name, self.home / "model.onnx", "--overwrite"),
            create_baseline_action("export", self.model_directory, self.files_by_title[TINY_FILE_TITLE]),
        )
        compare_durations("`report`", create_command_action("report", name))

    def measure_python_api(self) -> None:
        """Time `Predictor.predict` on single files and on the large data set."""
        predictor: Predictor = ran_dist.load(self.model_name)
        predict_baseline = partial(
            baseline_scripts.predict_labels, *baseline_scripts.load_network(self.model_directory)
        )
        for title, file in self.files_by_title.items():
            compare_durations(f"Python, {title}", partial(predictor.predict, file), partial(predict_baseline, [file]))
        files = baseline_scripts.list_files(self.large_data)
        compare_durations(
            f"Python, {self.large_title}", partial(predictor.predict, files), partial(predict_baseline, files)
        )

    def measure_http(self) -> None:
        """Time the startup and the requests of ``serve`` and of the FastAPI baseline."""
        server = load_generator.run_server("ran_dist", "serve", self.model_name, readiness_route="/healthz")
        durations = self._time_server(server, f"/v1/models/{self.model_name}/predict")
        baseline_server = load_generator.run_server(
            baseline_scripts.__name__, "serve", self.model_directory, readiness_route="/docs"
        )
        baseline_durations = self._time_server(baseline_server, "/")
        for title, seconds in durations.items():
            print_row(title, seconds, baseline_durations[title])

    def _time_server(
        self, server: contextlib.AbstractContextManager[load_generator.Server], route: str
    ) -> dict[str, float]:
        """Start `server`, and return the seconds of its startup and of requests to `route`, by row title."""
        start_time = time.perf_counter()
        with server as (port, _):
            durations = {"`serve`, until ready": time.perf_counter() - start_time}
            requests_by_title = {
                title: [load_generator.create_multipart_request(route, file.read_bytes())]
                for title, file in self.files_by_title.items()
            }
            for title, requests in requests_by_title.items():
                durations[f"HTTP, {title}"] = (
                    load_generator.measure_performance(port, requests, 1, 3).median_latency_ms / 1000
                )
            throughput = load_generator.measure_performance(
                port, requests_by_title[TINY_FILE_TITLE], CLIENT_COUNT, 3
            ).requests_per_second
            durations[f"HTTP, {TINY_FILE_TITLE}, with {CLIENT_COUNT} clients"] = 1 / throughput
        return durations

    def measure_ray_jobs(self) -> None:
        """Time ``tune`` and ``predict --output`` as jobs on a local Ray head."""
        with start_ray_head(self.home) as create_job:
            tune_job = create_job(*self._prepare_cold_tune(self.small_data, "job"))
            print_row(f"A job, `tune`, {self.small_title}", time_once(tune_job), self.baseline_tune_seconds)
            predict_job = create_job("predict", self.model_name, self.large_data, "--output", self.home / "job.csv")
            print_row(
                f"A job, `predict --output`, {self.large_title}", time_once(predict_job), self.baseline_predict_seconds
            )

    def measure_maintenance_commands(self) -> None:
        """Time the commands that do not depend on the modality."""
        compare_durations("`--help`", create_command_action("--help"), create_baseline_action("--help"))
        invalid_command = create_command_action("tune", self.small_data, "--epochs", "many", exit_code=2)
        compare_durations("An invalid argument", invalid_command, create_baseline_action("no", exit_code=2))
        client_code = f"import mlflow; mlflow.MlflowClient({store.get_tracking_uri()!r}, {store.get_tracking_uri()!r})"
        alias_code = f"{client_code}.set_registered_model_alias({self.model_name!r}, 'champion', '1')"
        compare_durations(
            "`promote`", create_command_action("promote", self.model_name, 1), create_python_action("-c", alias_code)
        )
        ui_seconds = time_startup("ran_dist", "ui")
        mlflow_ui_seconds = time_startup("mlflow", "ui", "--backend-store-uri", store.get_tracking_uri())
        print_row("`ui`, until ready", ui_seconds, mlflow_ui_seconds)
        compare_durations("`clean --dry-run`", create_command_action("clean", "--dry-run"))


def time_startup(*arguments: str) -> float:
    """Return the seconds until the server ``python -m ARGUMENTS`` responds at /health."""
    start_time = time.perf_counter()
    with load_generator.run_server(*arguments, readiness_route="/health"):
        return time.perf_counter() - start_time


@contextlib.contextmanager
def start_ray_head(home: Path) -> Iterator[Callable[..., Action]]:
    """Run a Ray head on loopback, and yield a function that creates actions which submit ran-dist commands to it."""
    ray_cli = "ray.scripts.scripts"
    dashboard_port = processes.get_free_port(0)
    start_arguments = (ray_cli, "start", "--head", "--block", "--dashboard-port", dashboard_port)
    token_file = Path.home() / ".ray/auth_token"
    variables = os.environ | environment.prepare_private_ray_variables(os.environ, home / "head", token_file)
    variables["HF_HOME"] = huggingface_hub.constants.HF_HOME
    with load_generator.run_server(
        *start_arguments, readiness_route="/api/gcs_healthz", readiness_port=dashboard_port, env=variables
    ):
        address = f"http://{processes.LOOPBACK}:{dashboard_port}"
        submit_arguments = ("-m", ray_cli, "job", "submit", "--address", address)
        yield partial(create_python_action, *submit_arguments, "--", sys.executable, "-m", "ran_dist")


def main(*sections: str) -> None:
    """Print a table for each modality in `sections`, and the time of each demo if `sections` contains "demos"."""
    environment.disable_telemetry()
    modalities = [modality for modality in INPUTS if modality in sections]
    for index, modality in enumerate(modalities):
        print(f"\n| {modality.title()} | ran-dist | Baseline | Speedup |\n|---|---|---|---|", flush=True)
        with common.create_temporary_home() as home, contextlib.redirect_stderr(io.StringIO()):
            benchmark = ModalityBenchmark(modality, home)
            benchmark.measure_training()
            benchmark.measure_commands()
            benchmark.measure_python_api()
            benchmark.measure_http()
            benchmark.measure_ray_jobs()
            if index == 0:
                benchmark.measure_maintenance_commands()
    if "demos" in sections:
        for modality in INPUTS:
            with common.create_temporary_home():
                print_row(f"`demo {modality}`", time_once(create_command_action("demo", modality)))


if __name__ == "__main__":
    main(*sys.argv[1:] or [*INPUTS, "demos"])
