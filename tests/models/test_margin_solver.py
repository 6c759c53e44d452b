import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.svm import SVC

from assay import AssayError, Experiment, evaluate, fit, load
from assay.models.estimators import support_vectors
from assay.models.estimators.support_vectors import SupportVectorMachine

margin_solver = pytest.importorskip("assay.models.estimators.margin_solver")


def table(seed, rows=2200, classes=3):
    shares = [0.6, 0.3][: classes - 1]
    return make_classification(
        rows, 6, n_informative=4, n_classes=classes, weights=shares, flip_y=0.05, random_state=seed
    )


def without_libsvm(monkeypatch):
    monkeypatch.setattr(support_vectors, "SVC", None)


@pytest.mark.parametrize("seed", range(18))
def test_it_finds_libsvms_margins(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    X, y = table(seed, classes=2 + seed % 2)
    X[:300] = X[300:600]  # Copies, some of them of another class.
    settings = {
        "kernel": ["rbf", "linear", "poly"][seed % 3],
        "C": float(rng.choice([0.001, 0.1, 1, 10])),
        "gamma": float(rng.choice([0.02, 0.1] if seed % 3 else [0.02, 0.3, 30])),
        "degree": int(rng.integers(2, 4)),
        "coef0": float(rng.choice([0, 1])),
        "class_weight": [None, "balanced"][int(rng.integers(2))],
    }
    theirs = SVC(**settings, break_ties=True, decision_function_shape="ovr").fit(X, y)
    without_libsvm(monkeypatch)
    ours = SupportVectorMachine(**settings).fit(X, y)
    assert ours.converged_
    new = X + rng.normal(size=X.shape) / 10
    gaps = np.abs(ours.decision_function(new) - theirs.decision_function(new))
    assert np.quantile(gaps, 0.98) < 0.01  # The others lie on a border, and win or lose a vote.
    assert (ours.predict(new) == theirs.predict(new)).mean() > 0.997


def test_two_points_have_the_margin_worked_by_hand():
    solver = margin_solver.MarginSolver(margin_solver.Kernel(1.0, 0.0, 1), 100)
    weights, intercept = solver.solve(np.array([[3.0], [1.0]]), np.array([10.0, -10.0]))
    assert (*weights, intercept) == pytest.approx((0.5, -0.5, -2))


def test_the_answer_does_not_depend_on_how_many_kernel_rows_are_stored(monkeypatch):
    X, y = table(0)
    roomy = SupportVectorMachine(C=30).fit(X, y)
    monkeypatch.setattr(margin_solver, "_STORED_CELLS", 1)
    cramped = SupportVectorMachine(C=30).fit(X, y)
    np.testing.assert_array_equal(cramped.pair_weights_, roomy.pair_weights_)


def test_it_says_when_it_runs_out_of_steps():
    X, y = table(0, classes=2)
    solver = margin_solver.MarginSolver(margin_solver.Kernel(0.1, 0.0, 0), 50)
    solver.solve(X, np.where(y, 100.0, -100.0))
    assert not solver.converged


def saved_as_csv(folder, X, y):
    np.savetxt(folder / "t.csv", np.c_[X, y], "%.6g", ",", header="a,b,c,d,e,f,class", comments="")
    return load(folder / "t.csv")


def test_a_kernel_that_overflows_is_explained(tmp_path):
    X, y = table(0, 2600)
    experiment = Experiment("svm", {"kernel": "poly", "degree": 10, "gamma": 1e4}, scale="none")
    with pytest.raises(AssayError, match="cannot be fitted"):
        evaluate(saved_as_csv(tmp_path, X * 1e3, y), experiment)


@pytest.mark.parametrize(
    "experiment",
    [Experiment("svm"), Experiment("vote", {"members": "knn,svm"})],
    ids=["svm", "vote"],
)
def test_a_model_that_may_be_saved_is_fitted_by_libsvm(experiment, tmp_path, monkeypatch):
    monkeypatch.setattr(margin_solver, "MarginSolver", None)
    X, y = table(0)
    dataset = saved_as_csv(tmp_path, X, y)
    assert (fit(dataset, experiment).predict_proba(dataset.frame).argmax(axis=1) == y).mean() > 0.8
