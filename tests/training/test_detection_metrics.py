import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ran_dist.training.detection_metrics import Segment, compute_mean_average_precision, compute_scores

GROUND_TRUTH = [Segment("a", 0, 0, 10), Segment("a", 0, 20, 30), Segment("b", 0, 0, 10)]


def build_detections(*rows):
    return [Segment(sequence, 0, start, end, confidence) for sequence, start, end, confidence in rows]


@pytest.mark.parametrize(
    ("detections", "expected"),
    [
        ([], 0),
        # True, false and true positive: the precisions are 1/1 and 2/3, and one instance is not detected.
        (build_detections(("a", 0, 10, 0.9), ("a", 50, 60, 0.8), ("b", 0, 10, 0.7)), (1 + 2 / 3) / 3),
        # The second detection of an instance is a false positive.
        (
            build_detections(("a", 0, 10, 0.9), ("a", 1, 10, 0.8), ("a", 20, 30, 0.7), ("b", 0, 10, 0.6)),
            (1 + 2 / 3 + 3 / 4) / 3,
        ),
        # A true and a false positive with equal scores share one threshold, regardless of their order.
        (build_detections(("a", 0, 10, 0.5), ("a", 50, 60, 0.5)), (1 / 2) / 3),
        (build_detections(("a", 50, 60, 0.5), ("a", 0, 10, 0.5)), (1 / 2) / 3),
        # A matching interval in another sequence is a false positive.
        (build_detections(("b", 20, 30, 0.9)), 0),
        # An IoU of exactly 0.5 matches, and one of 0.4 does not.
        (build_detections(("a", 0, 5, 0.9), ("a", 20, 24, 0.8)), 1 / 3),
    ],
)
def test_map_matches_worked_examples(detections, expected):
    assert compute_mean_average_precision(detections, GROUND_TRUTH, 0.5) == pytest.approx(expected)


def test_ambiguous_detection_counts_only_if_it_is_a_true_positive():
    detections = build_detections(("a", 50, 60, 0.9), ("a", 0, 10, 0.8))
    assert compute_mean_average_precision(detections, GROUND_TRUTH, 0.5) == pytest.approx(1 / 6)
    assert compute_mean_average_precision(
        detections, GROUND_TRUTH, 0.5, ambiguous_detections=detections
    ) == pytest.approx(1 / 3)


def test_map_excludes_classes_without_instances_and_includes_undetected_classes():
    assert compute_mean_average_precision([*GROUND_TRUTH, Segment("a", 7, 0, 10)], GROUND_TRUTH, 0.5) == 1
    assert compute_mean_average_precision(GROUND_TRUTH, [*GROUND_TRUTH, Segment("a", 7, 40, 50)], 0.5) == 0.5


def test_detection_matches_the_next_instance_if_the_best_is_already_matched():
    ground_truth = [Segment("a", 0, 0, 10), Segment("a", 0, 4, 14)]
    assert (
        compute_mean_average_precision(build_detections(("a", 0, 10, 0.9), ("a", 1, 11, 0.8)), ground_truth, 0.5) == 1
    )


def test_map_is_reported_for_each_iou_threshold():
    scores = compute_scores(build_detections(("a", 0, 6, 0.9), ("a", 20, 24, 0.8), ("b", 0, 2, 0.7)), GROUND_TRUTH)
    assert scores == pytest.approx({"map": 1 / 3, "map_0.1": 1, "map_0.3": 2 / 3, "map_0.5": 1 / 3, "map_0.7": 0})


@given(st.lists(st.tuples(st.sampled_from("ab"), st.integers(0, 25), st.integers(1, 12), st.sampled_from([0.2, 0.6]))))
def test_map_is_independent_of_the_order_of_the_detections(rows):
    detections = build_detections(
        *((sequence, start, start + length, confidence) for sequence, start, length, confidence in rows)
    )
    shuffled = random.Random(0).sample(detections, len(detections))
    expected = compute_mean_average_precision(detections, GROUND_TRUTH, 0.3)
    assert 0 <= expected <= 1
    assert compute_mean_average_precision(shuffled, GROUND_TRUTH, 0.3) == expected
