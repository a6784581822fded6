"""Soak-test one server with several models: speed, promotion under load, and ten minutes with a replica killed midway.

python -m benchmarks.soak MODEL=DIRECTORY...

Each directory holds input files for its model. The models are copied into an empty registry, where the first one is
promoted and rolled back.
"""

import collections
import contextlib
import json
import random
import statistics
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from benchmarks import common, load_generator
from ran_dist import processes
from ran_dist.media import MODALITIES
from ran_dist.tracking import registry
from tests import helpers

CLIENT_COUNT = 8
FILES_PER_MODEL = 100
SPEED_TEST_SECONDS = 15
SOAK_MINUTES = 10


@contextlib.contextmanager
def generate_background_load(
    port: int, requests: list[load_generator.Request]
) -> Iterator[list[load_generator.Response]]:
    """Send `requests` from `CLIENT_COUNT` clients during the block. The yielded list is filled when the block ends."""
    responses: list[load_generator.Response] = []
    stop_event = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(load_generator.run_clients, port, requests, CLIENT_COUNT, stop_event.is_set)
        try:
            yield responses
        finally:
            stop_event.set()
        responses += future.result()


def count_statuses(responses: list[load_generator.Response]) -> dict[int, int]:
    """Return the number of `responses` per HTTP status code."""
    return dict(collections.Counter(response.status for response in responses))


def measure_models(port: int, requests_by_model: dict[str, list[load_generator.Request]]) -> None:
    """Print each model's latency and throughput, and the first model's latency while the last one is under load."""
    first_model, *_, last_model = requests_by_model
    for model, requests in requests_by_model.items():
        latency_ms = load_generator.measure_performance(port, requests, 1, SPEED_TEST_SECONDS).median_latency_ms
        throughput = load_generator.measure_performance(
            port, requests, CLIENT_COUNT, SPEED_TEST_SECONDS
        ).requests_per_second
        print(
            f"{model}: {latency_ms:.0f} ms for one client, {throughput:.1f} requests/s from {CLIENT_COUNT}", flush=True
        )
    with generate_background_load(port, requests_by_model[last_model]):
        latency_ms = load_generator.measure_performance(
            port, requests_by_model[first_model], 1, SPEED_TEST_SECONDS
        ).median_latency_ms
        print(f"{first_model}, while {CLIENT_COUNT} clients query {last_model}: {latency_ms:.0f} ms")


def measure_promotions(port: int, model: str, requests: list[load_generator.Request]) -> None:
    """Switch `model` between versions 2 and 1 under load, and print how long each switch takes to be served."""
    delays_seconds = []
    with generate_background_load(port, requests) as responses:
        for version in (2, 1, 2, 1):
            registry.promote_version(model, version)
            start_time = time.monotonic()
            while json.loads(load_generator.send_requests(port, requests[:1])[0].body)["version"] != version:
                time.sleep(0.5)
            delays_seconds.append(round(time.monotonic() - start_time))
    version_counts = collections.Counter(
        json.loads(response.body).get("version") for response in responses if response.status == 200
    )
    print(
        f"Promotion and rollback, twice: after {delays_seconds} s; statuses {count_statuses(responses)}; "
        f"versions {dict(version_counts)}"
    )


def create_mixed_requests(files_by_model: dict[str, list[bytes]]) -> dict[load_generator.Request, bool]:
    """Return shuffled valid and invalid requests, each mapped to whether it is valid.

    The corrupted file of an invalid request may still be decodable.
    """
    rng = random.Random(0)
    requests = []
    for model, files in files_by_model.items():
        for data in files:
            endpoint = "explain" if rng.random() < 0.1 else "predict"
            path = f"/v1/models/{model}/{endpoint}"
            offset = rng.randrange(len(data))
            valid_request = load_generator.create_multipart_request(path, data)
            corrupted_data = data[:offset] + rng.randbytes(64) + data[offset + 64 :]
            random_model_files = rng.choice(list(files_by_model.values()))
            random_file = rng.choice(random_model_files)
            field_name = rng.choice(["box", "start", "end"])
            invalid_value = rng.choice(["x", "-1", "nan", "1e99"])
            invalid_requests = [
                load_generator.create_multipart_request(path, data[:offset]),
                load_generator.create_multipart_request(path, corrupted_data),
                load_generator.create_multipart_request(path, random_file),
                load_generator.create_multipart_request(path, data, **{field_name: invalid_value}),
                valid_request._replace(body=valid_request.body[offset:]),
            ]
            requests += [(valid_request, True), (rng.choice(invalid_requests), False)]
    rng.shuffle(requests)
    return dict(requests)


def measure_memory_gib(server: psutil.Process) -> float:
    """Return the proportional set size of `server` and its descendants in GiB."""
    total_bytes = 0
    for process in processes.get_process_tree([server]):
        with contextlib.suppress(psutil.NoSuchProcess):
            total_bytes += process.memory_full_info().pss
    return total_bytes / 2**30


def sample_memory_for_one_minute(server: psutil.Process) -> float:
    """Return the median GiB of `server` over six samples, taken ten seconds apart."""
    samples_gib = []
    for _ in range(6):
        time.sleep(10)
        samples_gib.append(measure_memory_gib(server))
    return statistics.median(samples_gib)


def run_soak_test(port: int, server: psutil.Process, validity_by_request: dict[load_generator.Request, bool]) -> None:
    """Load `server` for `SOAK_MINUTES`, kill its replica midway, and print memory, recovery time and status codes."""
    gib_per_minute = []
    with generate_background_load(port, list(validity_by_request)) as responses:
        for minute in range(SOAK_MINUTES):
            if minute == SOAK_MINUTES // 2:
                (replica,) = helpers.find_replicas(server)
                kill_time = time.monotonic()
                replica.kill()
            gib_per_minute.append(round(sample_memory_for_one_minute(server), 2))
    in_flight_responses = [
        response
        for response in responses
        if response.start_time < kill_time + 1 and kill_time < response.start_time + response.latency_seconds
    ]
    recovery_time = min(
        response.start_time + response.latency_seconds
        for response in responses
        if response.start_time > kill_time + 1 and response.status == 200
    )
    print(f"GiB in each minute: {gib_per_minute}")
    print(
        f"In flight when the replica was killed: {count_statuses(in_flight_responses)}. "
        f"Recovered after {recovery_time - kill_time:.0f} s"
    )
    for title, is_valid in (("valid", True), ("invalid", False)):
        other_responses = [
            response
            for response in responses
            if validity_by_request[response.request] == is_valid and response not in in_flight_responses
        ]
        print(f"All other {title} requests: {count_statuses(other_responses)}")


def main(*arguments: str) -> None:
    """Register the models that the MODEL=DIRECTORY `arguments` name, serve them, and run all three measurements."""
    directories_by_model = dict(argument.split("=", 1) for argument in arguments)
    bundles = {model: registry.find_model(model).load_bundle() for model in directories_by_model}
    files_by_model = {}
    requests_by_model = {}
    with common.create_temporary_home():
        for model, bundle in bundles.items():
            suffixes = MODALITIES[bundle.metadata.encoder.kind].suffixes
            paths = sorted(path for path in Path(directories_by_model[model]).rglob("*") if path.suffix in suffixes)
            files = [path.read_bytes() for path in random.Random(0).sample(paths, FILES_PER_MODEL)]
            files_by_model[model] = files
            requests_by_model[model] = [
                load_generator.create_multipart_request(f"/v1/models/{model}/predict", data) for data in files
            ]
            version = helpers.register_model(model, bundle)
            registry.promote_version(model, version)
        first_model = next(iter(bundles))
        helpers.register_model(first_model, bundles[first_model])
        with load_generator.run_server("ran_dist", "serve", readiness_route="/healthz") as (port, server):
            measure_models(port, requests_by_model)
            measure_promotions(port, first_model, requests_by_model[first_model])
            run_soak_test(port, server, create_mixed_requests(files_by_model))


if __name__ == "__main__":
    main(*sys.argv[1:])
