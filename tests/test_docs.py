"""Tests of the commands, links, generated pages and code examples in the documentation."""

import re
import runpy
import shlex
from dataclasses import replace
from types import ModuleType

import pytest

from ran_dist import config_loader, datasets
from ran_dist.cli.commands import app
from ran_dist.cli.flags import get_overrides
from tests import helpers

PAGES = [helpers.CHECKOUT / "README.md", helpers.CHECKOUT / "CHANGELOG.md", *helpers.CHECKOUT.glob("docs/*.md")]


def find_code_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def find_anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def find_commands(page):
    """Yield the arguments of each ``ran-dist`` command in `page`, without the brackets around optional ones."""
    for block in find_code_blocks(page, "sh"):
        for line in block.replace("\\\n", "").splitlines():
            if line.startswith("ran-dist"):
                yield shlex.split(re.sub(r"[][]", "", line), comments=True)


def test_every_documented_command_has_valid_flags_and_values():
    commands = [command for page in PAGES for command in find_commands(page)]
    assert len(commands) > 25
    for _, command_name, *tokens in commands:
        _, bound_arguments, _ = app.parse_args([command_name, *tokens], exit_on_error=False)
        if build_settings := {
            "tune": config_loader.build_tune_settings,
            "train": config_loader.build_train_settings,
        }.get(command_name):
            build_settings(get_overrides(bound_arguments.arguments.get("flags")))


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_every_link_target_exists(page):
    for file, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in find_anchors(target)), f"{file}#{anchor}"


def test_committed_reference_pages_equal_the_generated_text():
    generate_pages = runpy.run_path(str(helpers.CHECKOUT / "docs/generate_reference.py"))["generate_pages"]
    expected_pages = generate_pages()
    assert {path.name for path in expected_pages} == {"flags.md", "python.md"}
    for path, expected_text in expected_pages.items():
        assert path.read_text(encoding="utf-8") == expected_text, "Run `python docs/generate_reference.py`."


def test_example_model_and_reader_run_unmodified(monkeypatch, tmp_path):
    from ran_dist import models, pipelines
    from ran_dist.inference.predictor import Predictor

    model_code, registry_entry, reader_code, _ = find_code_blocks(helpers.CHECKOUT / "docs/extending.md", "python")
    namespace = {"Model": models.Model}
    exec(model_code, namespace)
    model_name, model = eval(f"{{{registry_entry}}}", namespace).popitem()
    monkeypatch.setitem(models.MODELS, model_name, model)
    monkeypatch.setitem(pipelines.PIPELINES, "images", replace(pipelines.PIPELINES["images"], models=("strongest",)))
    assert Predictor(helpers.build_untrained_bundle("strongest", "images"), gpu=False).predict(helpers.create_image())[
        0
    ]["label"]

    reader_module = ModuleType("prefixed")
    exec(reader_code, vars(reader_module))
    monkeypatch.setattr(datasets, "READERS", {"prefixed": reader_module} | datasets.READERS)
    manifest = datasets.read(helpers.write_images(tmp_path, ["waving--ann--1.png", "bowing--bob--1.png"]))
    assert manifest.layout == "prefixed"
    assert manifest.classes == ["bowing", "waving"]
    assert manifest.get_column("group") == ["bob", "ann"]
