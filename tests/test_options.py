"""Tests of how recipes, config files and flags are merged and validated."""

import pytest

from ran_dist import UserError, config, config_loader


def test_flags_override_the_config_file_which_overrides_the_recipe(tmp_path):
    file = tmp_path / "settings.yaml"
    file.write_text("recipe: paper\nepochs: 3\nbatch-size: 4\n")
    settings = config_loader.build_tune_settings({"config": file, "epochs": 2})
    assert (settings.pinned["epochs"], settings.pinned["batch_size"], settings.pinned["lr"]) == (2, 4, 1e-5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_config_file_accepts_any_encoding_case_and_quoting(tmp_path, encoding):
    file = tmp_path / "settings.yaml"
    text = "# mine\n\nLR: 1e-3\nregions: '8'\nprotocol: 12\nflip: no\nbackbone: resnet50\nMetric: mAP\nseed:\n"
    file.write_text(text, encoding, newline="\r\n")
    overrides = {"lr": 0.001, "regions": 8, "protocol": "12", "flip": False, "backbone": ["resnet50"], "metric": "map"}
    assert config_loader.build_tune_settings({"config": file}) == config_loader.build_tune_settings(overrides)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("- a\n", "one setting per line"),
        ("lr: 1\nlr: 2\n", "twice"),
        ("epoch: 3\n", "mean epochs"),
        ("a: [", "Cannot read"),
    ],
)
def test_invalid_config_file_raises_user_error(tmp_path, text, message):
    (tmp_path / "settings.yaml").write_text(text)
    with pytest.raises(UserError, match=message):
        config_loader.build_tune_settings({"config": tmp_path / "settings.yaml"})


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"budget": "soon"}, "such as 90s"),
        ({"budget": "0m"}, "such as 90s"),
        ({"budget": "10ms"}, "such as 90s"),
        ({"trials": 0}, "--trials is 0"),
        ({"lr": "nan"}, "--lr is nan"),
        ({"regions": 9}, "8, 35 or 50"),
        ({"weights": "x.pt"}, "exactly one --backbone"),
        ({"seeds": 3}, "--recipe, or each --model"),
        ({"recipe": "cake"}, "Choose from"),
    ],
)
def test_invalid_setting_raises_user_error(overrides, message):
    with pytest.raises(UserError, match=message):
        config_loader.build_tune_settings(overrides)


@pytest.mark.parametrize(
    ("text", "expected_seconds"), [("90", 90), ("90s", 90), ("10M", 600), ("1h 30min", 5400), ("0.5h", 1800)]
)
def test_duration_is_parsed_to_seconds(text, expected_seconds):
    assert config.parse_duration(text) == expected_seconds


def test_only_an_unbounded_sweep_gets_the_default_budget():
    assert config_loader.build_tune_settings({}).budget == "10m"
    assert config_loader.build_tune_settings({"trials": 3}).budget is None
    assert config_loader.build_tune_settings({"recipe": "ablation"}).budget is None
