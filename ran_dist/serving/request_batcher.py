"""One loaded model version with its own queue and threads, so that no model waits for another's requests."""

import asyncio
import collections
import contextlib
import math
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

import torch
from fastapi import HTTPException

from ran_dist.config import Serving
from ran_dist.errors import UserError
from ran_dist.inference import explanation
from ran_dist.inference.predictor import Predictor, PreparedSample
from ran_dist.serving.messages import RETRY_AFTER_SECONDS, ServedVersion
from ran_dist.serving.uploads import Upload, UploadReader

MAX_BATCH_SIZE = 16

Prediction = dict[str, Any]


class _QueuedRequest(NamedTuple):
    sample: PreparedSample
    future: Future[Prediction]


class RequestBatcher:
    """Decodes and batches the requests for one model version.

    The constructor compiles and warms up `predictor`, and raises if the warm-up prediction fails.
    """

    def __init__(self, version: ServedVersion, predictor: Predictor, settings: Serving) -> None:
        predictor.compile_if_beneficial(math.inf)
        (prediction,) = predictor.predict(predictor.preprocessor.create_example())
        if not all(map(math.isfinite, prediction["probabilities"].values())):
            raise UserError("The model returned NaN or infinite probabilities for the warm-up input.")
        self.version = version
        self.predictor = predictor
        self.max_request_count = settings.queue
        self.active_request_count = 0
        max_megabytes = predictor.modality.get_max_upload_megabytes(settings)
        self.upload_reader = UploadReader(max_megabytes, settings.queue * max_megabytes, settings.upload_timeout)
        # A compiled model and a detector run one file per core, unbatched. One extra thread prepares the next file.
        is_unbatched = predictor.runner.compiled_model or predictor.task.scans_sequences
        self.max_batch_size = 1 if is_unbatched else MAX_BATCH_SIZE
        self.queue = collections.deque[_QueuedRequest]()
        self.decode_pool = ThreadPoolExecutor(max(torch.get_num_threads(), 2))
        self.inference_pool = ThreadPoolExecutor(torch.get_num_threads() + 1 if is_unbatched else 1)

    def require_capacity(self) -> None:
        """Raise a 503 error if the queue is full."""
        if self.active_request_count >= self.max_request_count:
            detail = f"{self.version.name} has {self.active_request_count} requests waiting. Try again."
            raise HTTPException(503, detail, {"Retry-After": str(RETRY_AFTER_SECONDS)})

    @contextlib.contextmanager
    def hold_slot(self) -> Iterator[None]:
        """Hold a slot of the queue. Only complete uploads take one, so that slow clients cannot fill it."""
        self.require_capacity()
        self.active_request_count += 1
        try:
            yield
        finally:
            self.active_request_count -= 1

    async def predict(self, upload: Upload) -> Prediction:
        """Decode and enqueue `upload`, and return its prediction."""
        future = Future[Prediction]()
        self.decode_pool.submit(self._decode_and_enqueue, upload, future)
        return await asyncio.wrap_future(future)

    async def explain(self, upload: Upload) -> bytes:
        """Return a PNG that explains the prediction for `upload`. It bypasses the batch queue."""

        def render_explanation() -> bytes:
            return explanation.render_explanation(
                self.predictor, self._get_content(upload), upload.box, upload.start, upload.end
            )

        return await asyncio.wrap_future(self.decode_pool.submit(render_explanation))

    def _get_content(self, upload: Upload) -> Any:
        return self.predictor.modality.read_upload(upload.file)

    def _decode_and_enqueue(self, upload: Upload, future: Future[Prediction]) -> None:
        """Decode `upload` before it joins a batch, so that an invalid file fails only its own request."""
        if future.cancelled():
            return
        try:
            sample = self.predictor.prepare(
                self._get_content(upload), upload.box, upload.start, upload.end, upload.name
            )
        except Exception as error:
            if future.set_running_or_notify_cancel():
                future.set_exception(error)
        else:
            self.queue.append(_QueuedRequest(sample, future))
            self.inference_pool.submit(self._run_next_batch)

    def _run_next_batch(self) -> None:
        """Run up to `max_batch_size` queued requests. There is no batching timeout."""
        dequeued = [self.queue.popleft() for _ in range(min(len(self.queue), self.max_batch_size))]
        # A request is cancelled if its client has disconnected.
        if batch := [request for request in dequeued if request.future.set_running_or_notify_cancel()]:
            self._run_batch(batch)

    def _run_batch(self, batch: list[_QueuedRequest]) -> None:
        """Resolve the futures of `batch`. If it fails as a whole, run each request separately."""
        try:
            predictions = self.predictor.predict_batch([request.sample for request in batch])
        except Exception as error:
            if len(batch) == 1:
                batch[0].future.set_exception(error)
                return
            for request in batch:
                self._run_batch([request])
        else:
            for request, prediction in zip(batch, predictions, strict=True):
                request.future.set_result(prediction)
