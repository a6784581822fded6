import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from ran_dist.training import metrics


def score_with_intervals(logits, labels):
    return metrics.add_confidence_intervals(metrics.compute_scores(logits, labels), labels.tolist())


@given(class_count=st.integers(2, 6), sample_count=st.integers(5, 60), seed=st.integers(0, 99))
def test_scores_match_scikit_learn_with_ties_and_absent_classes(class_count, sample_count, seed):
    sklearn_metrics = pytest.importorskip("sklearn.metrics")
    torch.manual_seed(seed)
    logits = torch.randn(4, class_count)[torch.randint(4, (sample_count,))]
    labels = torch.randint(class_count, (sample_count,))
    present_labels = labels.unique().tolist()
    probabilities = logits.double().softmax(1)

    scores = metrics.compute_scores(logits, labels)

    average_precisions = [
        sklearn_metrics.average_precision_score(labels == label, probabilities[:, label]) for label in present_labels
    ]
    macro_recall = sklearn_metrics.recall_score(labels, logits.argmax(1), labels=present_labels, average="macro")
    assert scores["map"] == pytest.approx(sum(average_precisions) / len(present_labels), abs=1e-6)
    assert scores["balanced_accuracy"] == pytest.approx(macro_recall)
    assert scores["accuracy"] == pytest.approx(sklearn_metrics.accuracy_score(labels, logits.argmax(1)))


def test_accuracy_has_a_wilson_interval():
    labels = torch.arange(100) % 2
    predicted_labels = torch.cat([labels[:80], 1 - labels[80:]])
    scores = score_with_intervals(torch.eye(2)[predicted_labels], labels)
    assert (scores["accuracy_low"], scores["accuracy_high"]) == pytest.approx((0.7112, 0.8666), abs=1e-4)
    assert scores["map_low"] < scores["map"] < scores["map_high"]


def test_intervals_cover_the_population_scores_with_imbalanced_classes():
    torch.manual_seed(0)

    def sample_logits(labels):
        return 2 * torch.eye(3)[labels] + torch.randn(len(labels), 3)

    labels = torch.tensor([0] * 120 + [1] * 40 + [2] * 15)
    population_labels = labels.repeat(300)
    population_scores = metrics.compute_scores(sample_logits(population_labels), population_labels)
    replicates = [score_with_intervals(sample_logits(labels), labels) for _ in range(200)]
    for name in ("accuracy", "balanced_accuracy", "map"):
        covered_count = sum(
            scores[f"{name}_low"] <= population_scores[name] <= scores[f"{name}_high"] for scores in replicates
        )
        assert covered_count >= 180, name
