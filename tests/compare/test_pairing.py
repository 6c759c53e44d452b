from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from assay import AssayError, Experiment, evaluate
from assay.evaluation.comparing.pairing import difference, lead_over_baseline


def answering(result, right):
    """The result of a model that is right on exactly these rows."""
    answers = np.where(right, result.truth, (result.truth + 1) % 3)
    return replace(result, probabilities=np.eye(3)[answers])


def test_folds_follow_nadeau_and_bengio(blobs):
    knn, stump = evaluate(blobs), evaluate(blobs, Experiment("cart", {"max_depth": 1}))
    gaps = knn.per_fold()["accuracy"] - stump.per_fold()["accuracy"]
    error = np.sqrt((1 / 10 + 1 / 9) * gaps.var(ddof=1))
    found = difference(knn, stump)
    assert found.value == pytest.approx(knn.accuracy.value - stump.accuracy.value)
    assert found.p == pytest.approx(2 * stats.t.sf(abs(gaps.mean()) / error, 9))
    assert (found.low, found.high) == pytest.approx(stats.t.interval(0.95, 9, gaps.mean(), error))
    back = difference(stump, knn)
    assert (back.low, back.high, back.p) == pytest.approx((-found.high, -found.low, found.p))


def test_a_hold_out_follows_mcnemar(blobs):
    result = evaluate(blobs, Experiment(holdout=0.5))
    row = np.arange(120)
    found = difference(answering(result, row >= 5), answering(result, (row < 5) | (row >= 20)))
    assert found.value == pytest.approx(10 / 120)
    assert found.p == pytest.approx(stats.chi2.sf((15 - 5) ** 2 / (15 + 5), 1), abs=0.003)


def test_one_lucky_row_in_each_of_two_folds_proves_nothing(blobs):
    result = evaluate(blobs, Experiment(folds=2))
    right = np.ones(240, dtype=bool)
    right[np.unique(result.fold, return_index=True)[1]] = False
    assert not difference(answering(result, True), answering(result, right)).clear


def test_copies_count_as_one_sample(blobs):
    result = evaluate(blobs, Experiment(holdout=0.5))
    row = np.arange(120)
    better, worse = answering(result, True), answering(result, row >= 10)
    assert difference(better, worse).clear
    assert not difference(replace(better, groups=row // 10), worse).clear


@pytest.mark.parametrize("split", [{"folds": 5}, {"folds": "loo"}, {"holdout": 0.3}])
def test_equal_models_are_seldom_told_apart_and_unequal_ones_are(blobs, split):
    result = evaluate(blobs, Experiment(**split))
    rng = np.random.default_rng(0)
    draws = rng.random((300, 2, len(result.rows))) < 0.8
    found = [difference(answering(result, a), answering(result, b)) for a, b in draws]
    assert np.mean([each.clear for each in found]) <= 0.06
    assert all(each.clear == (not each.low <= 0 <= each.high) for each in found)
    assert lead_over_baseline(answering(result, True)).clear
    assert str(difference(result, result)) == "+0.0 points (+0.0 to +0.0)"


def test_results_on_other_folds_are_refused(blobs):
    with pytest.raises(AssayError, match="same rows and folds"):
        difference(evaluate(blobs), evaluate(blobs, Experiment(seed=2)))
