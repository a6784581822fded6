import pytest

from ran_dist import config_loader, datasets
from ran_dist.cache.encoder_store import EncoderStore
from ran_dist.pipelines import PIPELINES
from ran_dist.search.encoder_loader import EncoderLoader


@pytest.fixture(scope="session")
def spec(tiny_backbone_settings):
    return EncoderLoader(
        PIPELINES["images"],
        config_loader.build_tune_settings(tiny_backbone_settings),
        EncoderStore.from_home_directory(),
    ).load_spec(tiny_backbone_settings["backbone"])


@pytest.fixture(scope="session")
def manifest(colour_dataset):
    return datasets.read(colour_dataset)
