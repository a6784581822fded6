"""The HTTP routes."""

import json
import time
from collections.abc import Awaitable, Callable, Mapping
from importlib import metadata, resources
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from fastapi_offline import FastAPIOffline
from prometheus_client import CONTENT_TYPE_LATEST
from pydantic import BaseModel, Field

from ran_dist.errors import UnreadableError, UserError
from ran_dist.serving import uploads
from ran_dist.serving.auth import RequestAuthorizer
from ran_dist.serving.messages import RETRY_AFTER_SECONDS, RequestRecord
from ran_dist.serving.request_batcher import RequestBatcher

# The status that nginx logs if the client disconnects before the response.
CLIENT_CLOSED_REQUEST = 499
ERROR_RESPONSES: dict[int | str, dict[str, Any]] = {
    401: {"description": "The server has a token, and the request lacks it"},
    404: {"description": "No such model"},
    408: {"description": "The upload is too slow"},
    413: {"description": "The request is too large"},
    422: {"description": "The file cannot be read, or exceeds a limit; or a field is invalid"},
    503: {"description": "The model's queue is full. Retry-After says when to try again"},
}
CONTENT_SECURITY_POLICY = (
    "default-src 'none'; connect-src 'self'; img-src blob: data:; script-src 'unsafe-inline'; style-src 'unsafe-inline'"
)


class Answer(BaseModel):
    """The schema of a prediction. It only documents the response, which is not validated against it."""

    file: str | None
    version: int | None = Field(description="The version of the model that made the prediction")
    label: str | None
    probabilities: dict[str, float]
    attention: dict[str, Any] | None = Field(description="null for a model without attention")
    segments: list[dict[str, Any]] = Field([], description="Only from a detector")
    note: str = Field("", description="Set if the model was trained on boxes, and the request has none")


def create_app(
    batchers: Mapping[str, RequestBatcher],
    token_digest: bytes | None,
    record_request: Callable[[RequestRecord], None],
    fetch_metrics: Callable[[], Awaitable[bytes]],
) -> FastAPI:
    """Return the FastAPI application for `batchers`, which maps model names and may change while it runs."""
    app = FastAPIOffline(title="ran-dist", version=metadata.version("ran-dist"), redoc_url=None)
    protected_router = APIRouter(dependencies=[Depends(RequestAuthorizer(token_digest))])

    def get_batcher(name: str) -> RequestBatcher:
        if name not in batchers:
            raise HTTPException(404, f"No model is named {name!r}. Served: {', '.join(batchers)}.")
        return batchers[name]

    async def handle_upload(name: str, request: Request, route: str) -> Response:
        batcher = get_batcher(name)
        start_time = time.perf_counter()
        status = CLIENT_CLOSED_REQUEST
        label = None
        headers = {"X-Model-Version": str(batcher.version.number or "")}
        try:
            batcher.require_capacity()  # Reject the request before the client uploads its body.
            async with batcher.upload_reader.read(request) as upload:
                with batcher.hold_slot():
                    if route == "explain":
                        response = Response(await batcher.explain(upload), 200, headers, "image/png")
                    else:
                        prediction: dict[str, Any] = await batcher.predict(upload) | {"version": batcher.version.number}
                        response = Response(json.dumps(prediction, allow_nan=False), 200, headers, "application/json")
                        label = prediction["label"]
            status = 200
            return response
        except UserError as error:
            status = 422
            detail = f"Cannot read the file: {error}." if isinstance(error, UnreadableError) else str(error)
            raise HTTPException(status, detail.encode(errors="replace").decode(), headers) from error
        except Exception as error:
            status = getattr(error, "status_code", 500)
            raise
        finally:
            record_request(RequestRecord(batcher.version, route, status, time.perf_counter() - start_time, label))

    @protected_router.post(
        "/v1/models/{name}/predict",
        openapi_extra=uploads.OPENAPI_EXTRA,
        response_model=Answer,
        responses=ERROR_RESPONSES,
    )
    async def predict(name: str, request: Request) -> Response:
        """Return the label, each class's probability and the attention. A detector also returns segments."""
        return await handle_upload(name, request, "predict")

    @protected_router.post(
        "/v1/models/{name}/explain",
        openapi_extra=uploads.OPENAPI_EXTRA,
        response_class=Response,
        responses={200: {"content": {"image/png": {}}}, **ERROR_RESPONSES},
    )
    async def explain(name: str, request: Request) -> Response:
        """Return a PNG of the attention over the input. A model without attention is explained by its gradients."""
        return await handle_upload(name, request, "explain")

    @protected_router.get("/v1/models")
    async def models() -> dict[str, Any]:
        """Return each model's version, classes, input modality and scores."""
        return {"models": [batcher.predictor.describe_model() for batcher in batchers.values()]}

    @protected_router.get("/v1/models/{name}")
    async def model(name: str) -> dict[str, Any]:
        return get_batcher(name).predictor.describe_model()

    @protected_router.get("/metrics", response_class=Response)
    async def metrics() -> Response:
        """Return the Prometheus metrics by model and version, summed over all replicas."""
        try:
            return Response(await fetch_metrics(), media_type=CONTENT_TYPE_LATEST)
        except Exception as error:
            raise HTTPException(
                503, "The metrics are restarting.", {"Retry-After": str(RETRY_AFTER_SECONDS)}
            ) from error

    @app.get("/healthz")
    async def health() -> dict[str, str]:
        """Respond once the models are loaded and warmed up."""
        return {"status": "ok"}

    @app.get("/", include_in_schema=False)
    async def page() -> HTMLResponse:
        html = (resources.files(__package__) / "page.html").read_bytes()
        return HTMLResponse(html, headers={"Content-Security-Policy": CONTENT_SECURITY_POLICY})

    app.include_router(protected_router)
    return app
