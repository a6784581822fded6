"""Defines the MLflow model. MLflow stores this source file and executes it on loading, so nothing is pickled."""

import base64
from typing import Any

import mlflow
import pandas

from ran_dist.inference.bundle import Bundle
from ran_dist.inference.predictor import Predictor


class Model(mlflow.pyfunc.PythonModel):
    """Adapts `Predictor` to MLflow's pyfunc interface."""

    def load_context(self, context: Any) -> None:
        """Load the predictor from the ``bundle`` artifact in `context`."""
        self.predictor = Predictor(Bundle.load(context.artifacts["bundle"]))

    def predict(self, context: Any, model_input: pandas.DataFrame, params: dict[str, Any] | None = None) -> Any:
        """Return predictions, as in ``predict --json``, for the bytes in the ``file`` column of `model_input`."""
        files = [base64.b64decode(file) if isinstance(file, str) else bytes(file) for file in model_input["file"]]
        params = params or {}
        box = list(params.get("box", ()))
        span = list(params.get("span", ()))
        start, end = span or (None, None)
        return self.predictor.predict(files, box=box or None, start=start, end=end)


mlflow.models.set_model(Model())
