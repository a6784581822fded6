import os

import numpy as np
import pytest

from ran_dist import UserError, pipelines
from ran_dist.cache.decoding import Augmentation, Decoder
from ran_dist.executors import local
from ran_dist.executors.base import MapSteps
from ran_dist.executors.ray import data_streams
from ran_dist.executors.resources import PoolPlan
from ran_dist.trials.stage import ResourceRequest


def test_augmentation_depends_only_on_the_seed_the_epoch_and_the_sample(ray_cluster, manifest, spec):
    def load_inputs(batches, seed, epoch, stream_batches=data_streams.stream_batches):
        decoder = Decoder(spec.kind, pipelines.build_preprocessor(spec), Augmentation(seed, epoch, flip=True))
        input_batches = list(stream_batches(manifest, batches, decoder, 2))
        assert list(map(len, input_batches)) == list(map(len, batches))
        return np.concatenate(input_batches)[np.concatenate(batches).argsort()]

    ordered_batches = np.array_split(np.arange(len(manifest)), 4)
    shuffled_batches = np.array_split(np.random.default_rng(0).permutation(len(manifest)), 13)
    reference_inputs = load_inputs(ordered_batches, seed=0, epoch=0)
    assert np.array_equal(load_inputs(shuffled_batches, seed=0, epoch=0), reference_inputs)
    assert np.array_equal(load_inputs(shuffled_batches, 0, 0, local.stream_batches), reference_inputs)
    for seed, epoch in ((0, 1), (1, 0)):
        assert (load_inputs(ordered_batches, seed, epoch) != reference_inputs).any(axis=(1, 2, 3)).all()


def test_a_file_that_changes_during_a_run_is_detected(manifest, spec):
    sample = manifest.table.to_pylist()[0] | {"location": manifest.get_column("location")[1]}
    with pytest.raises(UserError, match="changed during the run"):
        Decoder(spec.kind, pipelines.build_preprocessor(spec)).decode_sample(sample)


def test_each_row_is_processed_once_and_in_order_after_an_actor_crash(ray_cluster, manifest, tmp_path):
    crash_marker = tmp_path / "crashed"

    class CrashOnceActor:
        def __call__(self, rows):
            if rows["row"][0].as_py() > 40 and not crash_marker.exists():
                crash_marker.touch()
                os._exit(1)
            return {"row": rows["row"].to_numpy()}

    blocks = data_streams.map_batches(
        manifest,
        np.arange(len(manifest)),
        PoolPlan(1, ResourceRequest(1, 0)),
        MapSteps(actor=CrashOnceActor),
        ordered=True,
    )
    assert [row for block in blocks for row in block["row"]] == list(range(len(manifest)))
    assert crash_marker.exists()
