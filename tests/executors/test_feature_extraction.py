import shutil
from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pytest
import torch

from ran_dist import datasets, pipelines
from ran_dist.cache.decoding import Decoder
from ran_dist.cache.encoder_store import EncoderStore
from ran_dist.config import Trial
from ran_dist.executors import resources
from ran_dist.executors.ray import capacity
from ran_dist.executors.ray.executor import RayExecutor
from ran_dist.models import IMAGE_MODELS
from ran_dist.pipelines.images import build_cached_source
from ran_dist.training.hardware import Hardware
from ran_dist.workloads import feature_extraction
from tests.helpers import create_image


@pytest.fixture(scope="module")
def feature_store(ray_cluster, manifest, spec):
    with patch.object(resources, "MAX_DRIVER_WORKLOAD", 0):  # Forces the use of an actor pool.
        assert not feature_extraction.extract_features(
            EncoderStore.from_home_directory(), spec, manifest, RayExecutor(capacity.detect_resources("fp32"))
        )
    return EncoderStore.from_home_directory().get_feature_store(spec, bf16=False)


@pytest.mark.parametrize("model", IMAGE_MODELS)
def test_cached_features_give_the_same_logits_as_raw_images(feature_store, manifest, spec, model):
    encoder = pipelines.build_encoder(spec)
    encoder.load_state_dict(EncoderStore.from_home_directory().load_weights(spec))
    network = pipelines.build_network(Trial(model=model, frozen=False), spec, 3, encoder).eval()
    decoder = Decoder(spec.kind, pipelines.build_preprocessor(spec))
    pixels = np.stack([decoder.decode_sample(sample)[0] for sample in manifest.table.to_pylist()])

    entries = feature_store.load_entries(manifest.get_input_keys())
    source = build_cached_source(entries, manifest, manifest.classes)
    (cached_features,) = source.load([np.arange(len(manifest))], None)

    assert cached_features.dtype == np.float16
    expected = network(torch.from_numpy(pixels)).logits
    actual = network.head(torch.from_numpy(cached_features).float()).logits
    torch.testing.assert_close(actual, expected, atol=3e-3, rtol=0)


def test_features_are_also_cached_in_bfloat16(manifest, spec, tmp_path):
    encoder_store = EncoderStore(str(tmp_path))
    subset = manifest.filter_rows([row < 20 for row in range(len(manifest))])
    spec = encoder_store.add_encoder([], spec, EncoderStore.from_home_directory().load_weights(spec))
    decoder = Decoder(spec.kind, pipelines.build_preprocessor(spec))
    pixels, windows = zip(*map(decoder.decode_sample, subset.table.to_pylist()), strict=True)
    block = {
        "row": np.arange(20),
        "key": np.array(subset.get_input_keys()),
        "input": np.stack(pixels),
        "window": windows,
    }
    actor = feature_extraction.ImageEncodingActor(encoder_store, spec, Hardware("cpu", bf16=True), 1)
    actor(block)
    assert encoder_store.get_feature_store(spec, bf16=True).get_cached_mask(subset).all()


def test_the_cache_is_keyed_by_content_instead_of_file_name(feature_store, spec, colour_dataset, tmp_path, capsys):
    shutil.copytree(colour_dataset / "train", tmp_path / "moved")
    (tmp_path / "moved/blue/000.png").write_bytes(create_image(seed=12345))
    (tmp_path / "moved/red/000.png").rename(tmp_path / "moved/red/renamed.png")
    moved_manifest = datasets.read(tmp_path / "moved")
    assert np.flatnonzero(~feature_store.get_cached_mask(moved_manifest)).tolist() == [0]
    feature_extraction.extract_features(
        EncoderStore.from_home_directory(), spec, moved_manifest, RayExecutor(capacity.detect_resources("fp32"))
    )
    assert feature_store.get_cached_mask(moved_manifest).all()
    assert ": 1 of 1 in" in capsys.readouterr().err


def test_different_weights_preprocessing_or_precision_miss_the_cache(feature_store, manifest, spec):
    variants = [
        (replace(spec, digest="other"), False),
        (replace(spec, preparation=spec.preparation | {"size": 96}), False),
        (replace(spec, options=spec.options | {"mean": [0, 0, 0]}), False),
        (spec, True),
    ]
    for variant_spec, bf16 in variants:
        assert (
            not EncoderStore.from_home_directory()
            .get_feature_store(variant_spec, bf16=bf16)
            .get_cached_mask(manifest)
            .any()
        )
