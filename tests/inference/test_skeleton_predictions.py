import json
from typing import NamedTuple

import numpy as np
import pytest
import torch

from ran_dist import UserError, pipelines
from ran_dist.config import Trial
from ran_dist.inference.bundle import Bundle
from ran_dist.inference.predictor import Predictor
from ran_dist.models import SEQUENCE_MODELS
from ran_dist.models.network import EncoderSpec, Output
from ran_dist.tasks import detection
from ran_dist.training.clips import Clips
from ran_dist.training.hardware import Hardware
from ran_dist.training.trainer import Trainer
from tests.helpers import create_model_metadata, encode_npy

LAYOUT = {"people": 1, "joints": 8, "coordinates": "xy"}
SPEC = EncoderSpec(kind="skeletons", name="", options={}, preparation=LAYOUT, width=0, lr=0)
REST_POSE = 3 * np.random.default_rng(0).normal(size=(8, 2))


class LabelledSequence(NamedTuple):
    points: np.ndarray
    label: int
    onset_frame: int


def build_untrained_predictor(model="sta-lstm", lengths=None):
    torch.manual_seed(0)
    trial = Trial(model=model, hidden=8, frames=8)
    output_count = 3 if lengths else 2
    network = pipelines.build_network(trial, SPEC, output_count, None)
    return Predictor(Bundle(create_model_metadata(trial, SPEC, ["a", "b"], lengths=lengths), network.state_dict(), {}))


def generate_noisy_sequence(frame_count, seed=0):
    return REST_POSE + np.random.default_rng(seed).normal(0, 0.3, (frame_count, 8, 2))


def generate_labelled_sequences(count, seed):
    """Yield sequences whose label is the direction of a three-frame displacement of joint 5.

    As a distractor, another joint is displaced in a random direction at another time.
    """
    rng = np.random.default_rng(seed)
    for index in range(count):
        label = index % 2
        points = generate_noisy_sequence(16, [seed, index])
        onset_frame, distractor_frame = 4 * rng.permutation(4)[:2]
        points[onset_frame : onset_frame + 3, 5, 0] += 2 if label else -2
        points[distractor_frame : distractor_frame + 3, rng.integers(5), 0] += rng.choice([2, -2])
        yield LabelledSequence(points, label, onset_frame)


def test_attention_peaks_at_the_discriminative_joint_and_frames():
    settings = {"frames": 16, "hidden": 24, "epochs": 1, "repeats": 25, "batch_size": 32}
    trial = Trial(model="sta-lstm", **pipelines.PIPELINES["skeletons"].defaults | settings)
    train_sequences, train_labels, _ = zip(*generate_labelled_sequences(256, 0), strict=True)
    prepared_sequences = [
        pipelines.build_preprocessor(SPEC).prepare(encode_npy(points), None)[0] for points in train_sequences
    ]
    sample_ids = list(map(str, range(256)))
    intervals = np.array([(0.0, 16)] * 256)
    clips = Clips(sample_ids, np.array(train_labels), prepared_sequences, intervals, trial)
    torch.manual_seed(0)
    trainer = Trainer(pipelines.build_network(trial, SPEC, 2, None), trial, 2, Hardware("cpu", bf16=False))
    list(trainer.run_epochs(clips.build_training_source(), dict, "accuracy"))
    predictor = Predictor(Bundle(create_model_metadata(trial, SPEC, ["0", "1"]), trainer.network.state_dict(), {}))

    test_sequences, test_labels, onset_frames = zip(*generate_labelled_sequences(40, 1), strict=True)
    predictions = predictor.predict(*test_sequences)

    assert np.mean([int(prediction["label"]) for prediction in predictions] == np.array(test_labels)) >= 0.95
    attentions = [prediction["attention"] for prediction in predictions]
    assert np.mean([np.argmax(attention["joints"]) == 5 for attention in attentions]) >= 0.9
    assert np.mean([attention["joints"][0][5] for attention in attentions]) > 3 / 8
    peak_offsets = np.array([np.argmax(attention["frames"]) for attention in attentions]) - onset_frames
    # The joint also moves one frame after the displacement, when it returns.
    assert np.mean((peak_offsets >= 0) & (peak_offsets <= 3)) >= 0.8


@pytest.mark.parametrize("model", SEQUENCE_MODELS)
@pytest.mark.parametrize("lengths", [None, (20, 400, 900)], ids=["classifier", "detector"])
def test_sequences_of_1_to_100_000_frames_give_valid_predictions(model, lengths):
    frame_counts = (1, 100_000 if model == "sta-lstm" else 50)
    predictions = build_untrained_predictor(model, lengths).predict(*map(generate_noisy_sequence, frame_counts))
    for frame_count, prediction in zip(frame_counts, predictions, strict=True):
        json.dumps(prediction, allow_nan=False)
        assert (prediction["attention"] is None) == (model in ("lstm", "mean"))
        if attention := prediction["attention"]:
            assert attention["window"] == [0, frame_count]
            assert len(attention["frames"]) == frame_count
            assert sum(attention["frames"]) == pytest.approx(1, abs=1e-4)
            assert np.sum(attention["joints"]) == pytest.approx(1, abs=1e-4)
        assert ("segments" in prediction) == bool(lengths)
        assert all(0 <= segment["start"] < segment["end"] <= frame_count for segment in prediction.get("segments", ()))


def test_empty_frames_change_only_the_frame_indices():
    sequence = generate_noisy_sequence(12)
    sequence_with_gaps = np.concatenate(
        [np.zeros((2, 8, 2)), sequence[:5], np.full((3, 8, 2), np.nan), sequence[5:], np.zeros((90, 8, 2))]
    )
    expected, actual = build_untrained_predictor().predict(sequence, sequence_with_gaps)
    assert actual["probabilities"] == pytest.approx(expected["probabilities"], abs=1e-6)
    weights = expected["attention"]["frames"]
    assert actual["attention"]["window"] == [2, 17]
    assert actual["attention"]["frames"] == pytest.approx([*weights[:5], 0, 0, 0, *weights[5:]], abs=1e-6)


def test_prediction_for_a_span_matches_that_for_the_trimmed_sequence():
    points = generate_noisy_sequence(60)
    predictor = build_untrained_predictor()
    (actual,) = predictor.predict(points, start=20, end=31)
    (expected,) = predictor.predict(points[20:31])
    assert actual["probabilities"] == pytest.approx(expected["probabilities"], abs=2e-3)
    assert [actual["attention"]["steps"][index]["frame"] for index in (0, -1)] == [20, 30]
    with pytest.raises(UserError, match="ends at 60"):
        predictor.predict(points, start=60)


def test_proposals_follow_the_frame_gate_and_zero_saliency_gives_no_detection():
    def detect_with_oracle(action_intervals):
        def classify_intervals(intervals):
            positions = np.linspace(*intervals.T, 20, axis=1)
            action_masks = ((start <= positions) & (positions < end) for start, end in action_intervals)
            in_action = sum(action_masks, np.zeros(positions.shape))
            logits = np.column_stack([in_action.mean(1) * 4, np.zeros(len(positions))])
            return Output(torch.tensor(logits), None, None, torch.tensor(20 * in_action - 10))

        return detection.detect_segments(classify_intervals, 600, detection.ActionLengths(30, 50, 90), sliding=False)

    expected_intervals = [(100, 140), (400, 480)]
    detections: detection.Detections = detect_with_oracle(expected_intervals)
    np.testing.assert_allclose(np.sort(detections.intervals, 0), expected_intervals, atol=5)
    assert not len(detect_with_oracle([]).scores)


def test_nms_keeps_the_highest_score_among_overlapping_segments_of_each_class():
    intervals = np.array([(0, 10), (2, 6), (0, 10), (9, 20), (1, 30)])
    labels = np.array([0, 0, 1, 0, 0])
    scores = np.array([0.8, 0.7, 0.2, 0.9, 0.5])
    assert detection.apply_nms(intervals, labels, scores).tolist() == [3, 0, 2]
