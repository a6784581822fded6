import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import ran_dist
from ran_dist import UserError, datasets
from ran_dist.search import promotion
from ran_dist.tracking import registry, store

LOAD_WITH_MLFLOW_SCRIPT = """
import json, pathlib, sys
import mlflow, pandas
model = mlflow.pyfunc.load_model("models:/colours/1")
predictions = model.predict(pandas.DataFrame({"file": [pathlib.Path(sys.argv[1]).read_bytes()]}))
print(json.dumps({"predictions": predictions, "code": sys.modules["ran_dist"].__file__, "ray": "ray" in sys.modules}))
"""


def test_the_model_contains_safetensors_and_no_pickle(image_sweep):
    model_directory = Path(urlsplit(registry.find_model("colours/1").source).path)
    files = [file for file in model_directory.rglob("*") if file.is_file()]
    assert {file.suffix for file in files} <= {"", ".py", ".html", ".json", ".yaml", ".txt", ".safetensors", ".parquet"}
    assert "weights.safetensors" in {file.name for file in files}


def test_mlflow_loads_the_model_from_its_stored_code_without_the_hub_or_ray(image_sweep, colour_dataset, tmp_path):
    file = colour_dataset / "test/red/000.png"
    variables = {
        "MLFLOW_TRACKING_URI": store.get_tracking_uri(),
        "MLFLOW_DISABLE_TELEMETRY": "true",
        "MLFLOW_MODEL_CATALOG_URI": "",
    }
    variables |= {"HF_HUB_OFFLINE": "1", "HOME": str(tmp_path), "MLFLOW_ALLOW_PICKLE_DESERIALIZATION": "false"}
    result = subprocess.run(
        [sys.executable, "-c", LOAD_WITH_MLFLOW_SCRIPT, file],
        env=variables,
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr

    output = json.loads(result.stdout)
    assert "/code/ran_dist/" in output["code"]
    assert not output["ray"]
    expected = ran_dist.predict("colours/1", file)[0]["probabilities"]
    assert output["predictions"][0]["probabilities"] == pytest.approx(expected, abs=1e-5)


def test_a_champion_is_replaced_only_by_a_better_score_on_the_same_data(image_sweep, colour_dataset):
    bundle = registry.find_model("colours/1").load_bundle()
    manifest = datasets.read(colour_dataset)

    def register_candidate(score, data):
        candidate = replace(bundle, metadata=replace(bundle.metadata, scores={"val_accuracy": score}))
        run = store.create_client().create_run(store.get_or_create_experiment("candidates"))
        return promotion.register_and_promote("candidates", candidate, run.info.run_id, data, "accuracy")

    smaller_manifest = manifest.filter_rows([row != 50 for row in range(len(manifest))])
    candidates = [(0.5, manifest), (0.5, manifest), (0.6, manifest), (0.9, smaller_manifest)]
    assert [register_candidate(score, data) for score, data in candidates] == [
        (1, True),
        (2, False),
        (3, True),
        (4, False),
    ]
    assert registry.find_model("candidates").version == 3

    ran_dist.promote("candidates", 1)
    names = (
        "candidates",
        "models:/candidates@champion",
        "candidates/2",
        "models:/candidates/2",
        "models:/candidates/latest",
        "models:/candidates@latest",
    )
    assert [registry.find_model(name).version for name in names] == [1, 1, 2, 2, 4, 4]


def test_a_model_loads_by_its_runs_uri(image_sweep):
    assert ran_dist.load(f"runs:/{image_sweep.run_id}/model").metadata == ran_dist.load("colours/1").metadata


@pytest.mark.parametrize(
    ("model", "message"),
    [
        ("nobody", "Registered: .*colours"),
        ("colours/99", "no version 99"),
        ("a/b/c", "names no model"),
        ("runs:/0/model", "no ran-dist model"),
    ],
)
def test_an_invalid_model_reference_is_explained(image_sweep, model, message):
    with pytest.raises(UserError, match=message):
        ran_dist.load(model)
