from typing import NamedTuple

import numpy as np

from ran_dist.config import Trial
from ran_dist.media import timeline
from ran_dist.training.clips import Clips, UntrimmedClips

# The value of each frame is its index.
FRAMES = np.arange(400, dtype=np.float16)[:, None]
INTERVALS = np.array([(20.0, 60.0), (100.0, 130.0), (300.0, 380.0)])


class TrainingBatch(NamedTuple):
    positions: np.ndarray
    extras: dict[str, np.ndarray]
    labels: np.ndarray


def build_clips(order=(0, 1, 2), seed=0, *, untrimmed=False) -> Clips:
    trial = Trial(frames=9, repeats=40, seed=seed)
    sample_ids = [f"clip {index}" for index in order]
    arguments = (sample_ids, np.array(order), [FRAMES] * 3, INTERVALS[list(order)], trial)
    if untrimmed:
        return UntrimmedClips(*arguments, background_label=3, max_interval_length=100)
    return Clips(*arguments)


def load_training_batch(clips: Clips, rows, epoch=0):
    source = clips.build_training_source()
    rows = np.array(rows)
    inputs = next(iter(source.load([rows], epoch)))
    return TrainingBatch(inputs[..., 0], source.get_extras(rows, epoch), source.labels[rows])


def test_validation_clips_span_from_the_first_frame_to_the_last():
    (batch,) = build_clips().build_evaluation_source().load([np.arange(3)], None)
    np.testing.assert_allclose(batch[1, :, 0], np.linspace(100, 129, 9))


def test_augmentation_depends_only_on_the_seed_the_epoch_and_the_sample_id():
    batch = load_training_batch(build_clips(), [0, 1, 2, 5])
    reordered_batch = load_training_batch(build_clips(order=(2, 0, 1)), [3])
    assert np.array_equal(reordered_batch.positions[0], batch.positions[3])
    assert np.array_equal(reordered_batch.extras["draws"][0], batch.extras["draws"][3])

    other_batches = [
        load_training_batch(build_clips(), [2], epoch=1),
        load_training_batch(build_clips(seed=1), [2]),
        load_training_batch(build_clips(), [5]),
    ]
    for other_batch in other_batches:
        assert not np.array_equal(other_batch.positions[0], batch.positions[2])
        assert not np.array_equal(other_batch.extras["draws"][0], batch.extras["draws"][2])
    assert batch.positions[2].min() >= 300
    assert batch.positions[2].max() <= 379
    assert abs(load_training_batch(build_clips(), range(120)).extras["draws"].mean() - 0.5) < 0.03


def test_detector_batches_contain_actions_and_background_with_frame_labels():
    positions, extras, labels = load_training_batch(build_clips(untrimmed=True), range(240))
    ious = timeline.compute_iou(np.column_stack([positions[:, 0], positions[:, -1] + 1]), INTERVALS)
    is_action = labels < 3
    assert is_action.sum() == 120
    assert ious[is_action, labels[is_action]].min() > 0.69
    assert ious[~is_action].max() <= 0.401
    assert 0.2 < (ious[~is_action].max(1) > 0.1).mean() < 0.9
    frame_centres = positions[..., None] + 0.5
    starts, ends = INTERVALS.T
    expected_frame_labels = ((starts <= frame_centres) & (frame_centres < ends)).any(-1)
    assert np.array_equal(extras["frame_labels"], expected_frame_labels)
