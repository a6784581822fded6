import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import torch

from ran_dist.inference.predictor import Predictor
from ran_dist.models.network import Output
from ran_dist.runtime import openvino_backend
from tests import helpers


@pytest.mark.parametrize(
    ("model", "modality", "trial"),
    [("ran", "images", {"heads": 2}), ("base", "images", {"backbone": "test_vit@48"}), ("amv-lstm", "video", {})],
)
def test_compiled_predictions_match_torch(model, modality, trial):
    predictor = Predictor(helpers.build_untrained_bundle(model, modality, trial=trial), gpu=False)
    if modality == "images":
        files = [helpers.create_image(seed=seed) for seed in range(3)]
    else:
        files = predictor.preprocessor.create_example()
    expected_predictions = predictor.predict(files)
    assert predictor.runner.compiled_model is None

    predictor.compile_if_beneficial(10**4)

    assert isinstance(
        (predictor.runner.compiled_model or predictor.preprocessor).encoder, openvino_backend.CompiledModule
    )
    for actual, expected in zip(predictor.predict(files), expected_predictions, strict=True):
        assert actual["probabilities"] == pytest.approx(expected["probabilities"], abs=1e-3)
        assert helpers.flatten_json(actual["attention"]) == pytest.approx(
            helpers.flatten_json(expected["attention"]), abs=1e-3
        )


def test_concurrent_bfloat16_predictions_have_the_float32_labels():
    bundle = helpers.build_untrained_bundle("ran", "images")
    files = [helpers.create_image(seed=seed) for seed in range(24)]
    bf16_predictor = Predictor(replace(bundle, metadata=replace(bundle.metadata, precision="bf16")), gpu=False)
    bf16_predictor.compile_if_beneficial(10**4)
    assert bf16_predictor.runner.compiled_model
    with ThreadPoolExecutor(6) as pool:
        predictions_per_file = list(pool.map(bf16_predictor.predict, files))
    expected_predictions = Predictor(bundle, gpu=False).predict(files)
    for (actual,), expected in zip(predictions_per_file, expected_predictions, strict=True):
        assert actual["label"] == expected["label"]
        assert actual["probabilities"] == pytest.approx(expected["probabilities"], abs=0.02)


def test_module_whose_compiled_output_differs_is_rejected():
    class StatefulModule(torch.nn.Module):
        call_count = 0

        def forward(self, x):
            self.call_count += 1
            return x * self.call_count

    with pytest.raises(openvino_backend.CompilationError):
        openvino_backend.CompiledModule.from_module(StatefulModule(), torch.ones(1, 3))


def test_only_samples_with_a_small_logit_margin_are_recomputed():
    runner = Predictor(helpers.build_untrained_bundle("base", "images"), gpu=False).runner
    runner = replace(
        runner, compiled_model=lambda batch: Output(batch, None), fp32_model=lambda batch: Output(-batch, None)
    )
    logits = torch.tensor([[0, 5, 1], [0, 5, 5.1], [9, 5, 5]]).numpy()
    output = runner.classify_spans([(row, None) for row in logits], [None] * 3).output
    assert output.logits.tolist() == (logits * [[1], [-1], [1]]).tolist()


def test_openvino_loads_no_telemetry_and_writes_no_identifier(tmp_path):
    script = """import sys, torch
from ran_dist.runtime.openvino_backend import CompiledModule
CompiledModule.from_module(torch.nn.Linear(2, 2), torch.ones(1, 2))
print([name for name, module in sys.modules.items() if name.startswith("openvino_telemetry") and module])"""
    result = subprocess.run([sys.executable, "-c", script], env={"HOME": tmp_path}, capture_output=True, text=True)
    assert result.stdout == "[]\n", result.stderr
    assert not (tmp_path / "intel").exists()
