import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import recall_score
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import scale
from sklearn.svm import SVC, LinearSVC

from assay.data.catalogue import load_sample
from assay.evaluation.experiment import Experiment
from assay.evaluation.runner import cross_validate
from assay.learn.descent import descend
from assay.learn.evidence import class_curves, verdict
from assay.learn.leaks import copies_leak, row_number_leak, selection_leak
from assay.learn.margins import margins
from assay.learn.sequential import Problem, train
from assay.learn.shapes import FEATURES, shape
from assay.learn.variants import about, with_noise
from assay.learn.weak_spots import drowning, rare_class


def test_each_leak_inflates_the_score():
    moons = shape("moons", noise=0.6)
    for leak in (copies_leak(moons, 3, 1), row_number_leak(moons, True, 1), selection_leak(200, 1)):
        assert leak.leaky.value > leak.honest.value + 0.1
    assert "gains nothing" in copies_leak(moons, 1, 1).sentence


def test_a_rare_class_is_outvoted():
    moons = shape("moons", rare=0.1)
    rare, result = rare_class(moons, 1), cross_validate(moons, Experiment(parameters={"k": 9}))
    assert rare.found[8] == recall_score(result.truth, result.predicted)
    assert rare.found[-1] < rare.found_weighted[-1] < rare.found[0]


def test_noise_drowns_the_features_and_keeps_copies_together():
    found = drowning(shape("moons"), 5, 1)
    assert found.accuracy[-1] + 0.2 < found.selected[-1] == found.accuracy[0]
    salt = load_sample("salt")
    assert (with_noise(salt, 5, 1).copies == salt.copies).all()


def test_a_lessons_sample_keeps_the_rarest_class():
    assert np.bincount(about(shape("moons", 2000, rare=0.002), 100).y)[1] >= 3


def test_support_vectors_are_scikit_learns():
    moons = shape("moons", 100)
    found = margins(moons, Experiment("svm", {"C": 3, "gamma": 0.5}), FEATURES)
    theirs = SVC(C=3, gamma=0.5).fit(scale(moons.matrix(FEATURES)), moons.y)
    assert sorted(found.support) == sorted(theirs.support_)


def problem_for(seed, kernel):
    blobs = shape("blobs", 12, 0.6, seed=seed)
    return Problem(scale(blobs.matrix(FEATURES)), 2.0 * blobs.y - 1, kernel, 10 ** (seed % 3 - 1))


def test_the_first_sequential_steps_by_hand():
    problem = Problem(np.array([[1.0], [-2.0]]), np.array([1.0, -1.0]), "linear", C=0.15)
    assert problem.D.tolist() == [[1.25, 1.75], [1.75, 4.25]]
    expected = [[0, 0], [0.1, 0], [0.1, 0.0825], [0.15, 0.0825]]  # The third step stops at C.
    assert train(problem, 0.1, 3) == pytest.approx(np.array(expected))


@pytest.mark.parametrize("kernel", ["rbf", "linear"])
@pytest.mark.parametrize("seed", range(3))
def test_sequential_training_converges_to_the_optimum(seed, kernel):
    problem = problem_for(seed, kernel)
    a = train(problem, problem.largest_rate / 2, 40_000)[-1]
    assert problem.objective(a) == pytest.approx(problem.optimum(), rel=1e-4)
    # No gap between this problem and its dual proves the optimum, whatever any solver says.
    hinge = np.maximum(1 - problem.D @ a, 0).sum()
    assert a @ problem.D @ a / 2 + problem.C * hinge == pytest.approx(
        problem.objective(a), rel=1e-4
    )
    if kernel == "linear":  # liblinear solves the same problem, with lambda as its scaling.
        peer = LinearSVC(loss="hinge", C=problem.C, intercept_scaling=0.5, tol=1e-9, max_iter=10**6)
        theirs = peer.fit(problem.X, problem.y).decision_function(problem.X)
        assert problem.decide(a, problem.X) == pytest.approx(theirs, abs=1e-3)


def test_the_parts_of_a_bayes_verdict_add_up_to_its_odds():
    iris, bayes = load_sample("iris"), Experiment("bayes")
    X = iris.matrix(iris.features)
    theirs = GaussianNB().fit(X, iris.y).predict_log_proba(X)[70]
    found = verdict(iris, bayes, 70)
    odds = theirs[found.winner] - theirs[found.rival]
    assert 0 < found.prior_pull + sum(found.pulls.values()) == pytest.approx(odds)
    values, curves = class_curves(iris, bayes, iris.features[0])
    assert np.trapezoid(curves["versicolor"], values) == pytest.approx(1, abs=0.01)


def test_gradient_descent_reaches_the_logistic_model():
    blobs = shape("blobs", noise=0.6, rare=0.3)
    descent, values = descend(blobs, "x1", 3.0, 500), np.linspace(-2, 2, 9)
    assert descent.chance(values, 0) == pytest.approx(expit(0))
    assert descent.chance(values, 500) == pytest.approx(descent.best_chance(values), abs=1e-3)
    assert "too large" in descend(blobs, "x1", 100.0).sentences(5)[-1]
