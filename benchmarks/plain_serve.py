"""The baseline of `serving`: a registered image model in float32 on all cores, deployed as in Ray Serve's tutorials."""

import argparse
import io
import os
import signal
import sys
from typing import Any

import numpy as np
import torch
from PIL import Image
from ray import serve
from starlette.requests import Request

import ran_dist
from ran_dist import environment
from ran_dist.executors.ray import cluster
from ran_dist.inference.predictor import Predictor


class UnbatchedDeployment:
    """A deployment that runs one forward pass per request."""

    def __init__(self, model: str) -> None:
        predictor: Predictor = ran_dist.load(model)
        self.network = predictor.runner.network.eval()
        self.classes = predictor.metadata.classes
        self.image_size = predictor.metadata.encoder.preparation["size"]

    async def __call__(self, request: Request) -> Any:
        """Return the class probabilities of the uploaded image, or "ready" for a GET request."""
        if request.method == "GET":
            return "ready"
        form = await request.form()
        image = Image.open(io.BytesIO(await form["file"].read())).convert("RGB")
        return await self.predict(np.array(image.resize((self.image_size, self.image_size))))

    async def predict(self, pixels: np.ndarray) -> Any:
        """Return the class probabilities of one image."""
        return self.predict_batch([pixels])[0]

    @torch.inference_mode()
    def predict_batch(self, batch: list[np.ndarray]) -> list[dict[str, float]]:
        """Return the probability of each class for each image in `batch`."""
        rows = self.network(torch.from_numpy(np.stack(batch))).logits.softmax(1).tolist()
        return [dict(zip(self.classes, row, strict=True)) for row in rows]


class BatchedDeployment(UnbatchedDeployment):
    """A deployment that batches concurrent requests with `serve.batch`."""

    @serve.batch(max_batch_size=8)
    async def predict(self, batch: list[np.ndarray]) -> Any:
        """Return the class probabilities of the images that `serve.batch` has collected."""
        return self.predict_batch(batch)


def main() -> None:
    """Serve the model that the command line names until the process is terminated."""
    parser = argparse.ArgumentParser()
    parser.add_argument("model")
    parser.add_argument("--batched", action="store_true")
    parser.add_argument("--port", type=int)
    arguments = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    environment.PERFORMANCE_VARIABLES.clear()
    with cluster.connect():
        serve.start(http_options={"port": arguments.port})
        deployment = serve.deployment(
            BatchedDeployment if arguments.batched else UnbatchedDeployment,
            ray_actor_options={"num_cpus": os.cpu_count()},
            max_ongoing_requests=16,
        )
        serve.run(deployment.bind(arguments.model), blocking=True)


if __name__ == "__main__":
    main()
