import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics as reference

from assay.evaluation import metrics


def guesses(seed, rows=150):
    rng = np.random.default_rng(seed)
    classes = int(rng.integers(2, 6))
    truth = np.r_[np.arange(classes), rng.choice(classes, rows, p=rng.dirichlet([3] * classes))]
    votes = rng.integers(1, 4, (len(truth), classes)) + np.eye(classes)[truth]  # Many ties.
    return truth, votes / votes.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("average", ["weighted", "macro"])
@pytest.mark.parametrize("seed", range(8))
def test_scores_equal_sklearn(seed, average):
    truth, shares = guesses(seed)
    predicted, rows, classes = shares.argmax(axis=1), np.arange(len(truth)), shares.shape[1]
    scores = metrics.label_scores(truth, predicted, rows, classes, average)
    scores["auc"] = metrics.auc_scores(truth, shares, rows, average)[0]
    precision, recall, f1, _ = reference.precision_recall_fscore_support(
        truth, predicted, average=average, zero_division=0
    )
    assert {name: score.value for name, score in scores.items()} == pytest.approx(
        {
            "accuracy": reference.accuracy_score(truth, predicted),
            "balanced_accuracy": reference.balanced_accuracy_score(truth, predicted),
            "precision": precision,
            "recall": recall,
            "f1": f1,
            "auc": reference.roc_auc_score(np.eye(classes)[truth], shares, average=average),
        }
    )
    assert all(0 <= s.low <= s.value <= s.high <= 1 for s in scores.values())
    confusion = metrics.confusion_matrix(truth, predicted, classes)
    np.testing.assert_array_equal(confusion, reference.confusion_matrix(truth, predicted))


@pytest.mark.parametrize("right", [0, 13, 40])
def test_the_accuracy_interval_is_wilsons_and_copies_do_not_narrow_it(right):
    predicted = (np.arange(40) < right).astype(int)
    wilson = binomtest(right, 40).proportion_ci(method="wilson")
    for copies in (1, 5):
        score = metrics.accuracy_score(
            np.ones(40 * copies, int), predicted.repeat(copies), np.arange(40).repeat(copies)
        )
        assert (score.low, score.high) == pytest.approx(
            tuple(wilson), abs=1e-6 + (copies > 1) / 100
        )
        assert score.high - score.low >= wilson.high - wilson.low - 1e-9


@pytest.mark.parametrize("lots", [3, 5, 10])
def test_intervals_cover_the_truth_with_few_groups(lots):
    rng, groups = np.random.default_rng(lots), np.arange(lots).repeat(20)
    covered = 0
    for _ in range(400):
        right = rng.random(len(groups)) < rng.beta(6, 4, lots)[groups]
        score = metrics.accuracy_score(np.ones(len(groups), int), right.astype(int), groups)
        covered += score.low <= 0.6 <= score.high
    assert covered / 400 > 0.92


def test_intervals_are_as_wide_as_the_bootstrap_says():
    truth, shares = guesses(1, rows=400)
    rows, rng = np.arange(len(truth)), np.random.default_rng(0)

    def scores(drawn):
        y, p = truth[drawn], shares[drawn]
        found = metrics.label_scores(y, p.argmax(axis=1), rows, shares.shape[1], "macro")
        return found | {"auc": metrics.auc_scores(y, p, rows, "macro")[0]}

    resampled = [scores(rng.choice(rows, len(rows))) for _ in range(300)]
    for name, score in scores(rows).items():
        width = 2 * 1.96 * np.std([each[name].value for each in resampled])
        assert score.high - score.low == pytest.approx(width, rel=0.15)


def test_roc_curve_encloses_the_area():
    truth, shares = guesses(2)
    false, true = metrics.roc_curve(truth == 0, shares[:, 0])
    area = reference.roc_auc_score(truth == 0, shares[:, 0])
    assert np.trapezoid(true, false) == pytest.approx(area, abs=0.002)
