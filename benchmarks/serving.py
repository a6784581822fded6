"""Compare the HTTP throughput of registered image models with plain Ray Serve and `mlflow models serve`.

python -m benchmarks.serving STANFORD40 MODEL...
"""

import base64
import json
import math
import os
import statistics
import sys
import time
from pathlib import Path

import ran_dist
from benchmarks import common, load_generator
from ran_dist.inference.predictor import MIN_IMAGES_FOR_COMPILATION, Predictor
from ran_dist.tracking import registry, store

CLIENT_COUNT = 8
WARM_UP_SECONDS = 3
ROUND_SECONDS = 8
ROUND_COUNT = 3


def measure_throughput(port: int, requests: list[load_generator.Request]) -> float:
    """Return the median requests per second over `ROUND_COUNT` rounds, after a warm-up."""
    load_generator.measure_performance(port, requests, CLIENT_COUNT, WARM_UP_SECONDS)
    return statistics.median(
        load_generator.measure_performance(port, requests, CLIENT_COUNT, ROUND_SECONDS).requests_per_second
        for _ in range(ROUND_COUNT)
    )


def measure_ran_dist(model: str, photos: list[bytes]) -> float:
    """Return the throughput of ``ran-dist serve``, and print its latency and that of in-process inference."""
    requests = [load_generator.create_multipart_request(f"/v1/models/{model}/predict", photo) for photo in photos]
    predictor: Predictor = ran_dist.load(model)
    predictor.compile_if_beneficial(math.inf)
    http_seconds = []
    local_seconds = []
    with load_generator.run_server("ran_dist", "serve", model, readiness_route="/healthz") as (port, _):
        throughput = measure_throughput(port, requests)
        # Alternate between HTTP and in-process inference, so that background load affects both equally.
        for start in range(0, 200, 20):
            http_seconds += [
                response.latency_seconds
                for response in load_generator.send_requests(port, requests[start : start + 20])
            ]
            for photo in photos[start : start + 20]:
                start_time = time.monotonic()
                predictor.predict_batch([predictor.prepare(photo)])
                local_seconds.append(time.monotonic() - start_time)
    http_ms = 1000 * statistics.median(http_seconds)
    local_ms = 1000 * statistics.median(local_seconds)
    print(
        f"{model}: {throughput:.1f} requests/s. One client: {http_ms:.1f} ms; decoding and the model: {local_ms:.1f} ms"
    )
    return throughput


def measure_plain_ray_serve(model: str, photos: list[bytes], *flags: str) -> float:
    """Return the throughput of `benchmarks.plain_serve`, started with `flags`."""
    with load_generator.run_server("benchmarks.plain_serve", model, *flags, readiness_route="/") as (port, _):
        return measure_throughput(port, [load_generator.create_multipart_request("/", photo) for photo in photos])


def measure_mlflow_serve(model: str, photos: list[bytes]) -> float:
    """Return the throughput of ``mlflow models serve``, after the `Predictor` that it runs has compiled the model."""
    bodies = (json.dumps({"dataframe_records": [{"file": base64.b64encode(photo).decode()}]}) for photo in photos)
    requests = [load_generator.Request("/invocations", body.encode(), "application/json") for body in bodies]
    arguments = (
        "mlflow",
        "models",
        "serve",
        "--model-uri",
        registry.find_model(model).source,
        "--env-manager",
        "local",
    )
    with load_generator.run_server(
        *arguments, readiness_route="/ping", env=os.environ | {"MLFLOW_TRACKING_URI": store.get_tracking_uri()}
    ) as (port, _):
        load_generator.send_requests(port, requests[:MIN_IMAGES_FOR_COMPILATION])
        return measure_throughput(port, requests)


def main(data: str, *models: str) -> None:
    """Measure each of `models` on every tenth training image of the Stanford-40 directory `data`."""
    photos = [file.read_bytes() for file in common.list_training_images(Path(data))[::10]]
    for model in models:
        throughput = measure_ran_dist(model, photos)
        baseline_throughputs = {
            "plain Ray Serve": measure_plain_ray_serve(model, photos),
            "with serve.batch": measure_plain_ray_serve(model, photos, "--batched"),
            "mlflow models serve": measure_mlflow_serve(model, photos),
        }
        for title, baseline_throughput in baseline_throughputs.items():
            ratio = throughput / baseline_throughput
            print(f"  {title}: {baseline_throughput:.1f} requests/s. Ratio: {ratio:.2f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
