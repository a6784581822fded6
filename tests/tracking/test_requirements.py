"""Tests that a registered model runs in an environment with only the packages of its ``requirements.txt``."""

import json
import os
import subprocess
import venv
from importlib import metadata
from pathlib import Path

import numpy as np
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from ran_dist import environment
from ran_dist.tracking import registry
from tests import helpers
from tests.golden import inputs

pytestmark = pytest.mark.slow

PREDICT_SCRIPT = """
import importlib.util, json, pathlib, sys
assert not importlib.util.find_spec("ran_dist") and not importlib.util.find_spec("ray")
import mlflow, pandas
labels = []
for model, file in json.loads(sys.argv[1]):
    table = pandas.DataFrame({"file": [pathlib.Path(file).read_bytes()]})
    labels.append(mlflow.pyfunc.load_model(model).predict(table)[0]["label"])
print(json.dumps(labels))
"""


def resolve_distributions(requirement_lines):
    """Return the installed distributions that `requirement_lines` need, directly or transitively."""
    pending = [Requirement(line) for line in requirement_lines]
    visited = set()
    while pending:
        requirement = pending.pop()
        for extra in {"", *requirement.extras}:
            key = (canonicalize_name(requirement.name), extra)
            if key not in visited:
                visited.add(key)
                dependencies = map(Requirement, metadata.requires(requirement.name) or ())
                pending += [item for item in dependencies if not item.marker or item.marker.evaluate({"extra": extra})]
    return [metadata.distribution(name) for name in {name for name, _ in visited}]


def create_environment(directory, requirement_lines):
    """Create a virtual environment of links to the installed packages. Return its interpreter."""
    venv.create(directory, symlinks=True)
    site_packages = next(directory.glob("lib/*/site-packages"))
    for distribution in resolve_distributions(requirement_lines):
        for name in {file.parts[0] for file in distribution.files} - {"..", "__pycache__"}:
            if not (site_packages / name).exists():
                (site_packages / name).symlink_to(distribution.locate_file(name))
    return directory / "bin/python"


def test_a_model_of_each_modality_predicts_with_only_its_requirements(tmp_path):
    cases = {
        ("ran", "images"): inputs.generate_image(),
        ("sta-lstm", "skeletons"): helpers.encode_npy(np.random.default_rng(0).normal(size=(12, 2, 20, 3))),
        ("amv-lstm", "video"): inputs.generate_video(frame_count=12),
    }
    arguments = []
    for (model, modality), content in cases.items():
        version = helpers.register_model("isolated", helpers.build_untrained_bundle(model, modality))
        model_directory = Path.from_uri(registry.find_model(f"isolated/{version}").source)
        (tmp_path / modality).write_bytes(content)
        arguments.append([str(model_directory), str(tmp_path / modality)])
    python = create_environment(tmp_path / "venv", (model_directory / "requirements.txt").read_text().splitlines())

    variables = environment.TELEMETRY_VARIABLES | {"HF_HUB_OFFLINE": "1", "HOME": str(tmp_path), "PATH": os.defpath}
    command = [python, "-c", PREDICT_SCRIPT, json.dumps(arguments)]
    result = subprocess.run(command, env=variables, cwd=tmp_path, capture_output=True, text=True)

    assert result.returncode == 0, result.stderr
    assert [label in "abc" for label in json.loads(result.stdout)] == [True] * 3
