import pytest

from ran_dist.search.training_modes import EndToEnd, FrozenBackbone
from tests.search.factories import create_context, get_stages


@pytest.mark.parametrize(
    ("modality", "overrides", "fields", "names", "mode"),
    [
        ("images", {}, {}, ["screen", "fine-tune"], FrozenBackbone()),
        ("images", {"frozen": True}, {}, ["screen"], FrozenBackbone()),
        ("images", {"finalists": 0}, {}, ["screen"], FrozenBackbone()),
        ("images", {}, {"fold_count": 3}, ["screen", "refit"], FrozenBackbone()),
        ("images", {"full": True}, {}, ["train"], EndToEnd()),
        ("images", {"full": True, "frozen": True}, {}, ["train"], FrozenBackbone()),
        ("skeletons", {}, {"train_count": 4950}, ["screen", "refit"], FrozenBackbone()),
        ("skeletons", {}, {"train_count": 4951}, ["screen"], FrozenBackbone()),
        ("skeletons", {"full": True}, {}, ["train", "refit"], FrozenBackbone()),
        ("video", {}, {}, ["screen", "refit"], FrozenBackbone()),
        ("video", {"model": "sta-cnn"}, {}, ["train"], EndToEnd()),
        ("video", {"model": "sta-cnn"}, {"fold_count": 3}, ["train", "refit"], EndToEnd()),
    ],
)
def test_the_stages_follow_the_pipeline_the_settings_and_the_data(modality, overrides, fields, names, mode):
    stages = get_stages(create_context(modality, overrides, **fields))
    assert [stage.name for stage in stages] == names
    assert stages[0].training_mode == mode
