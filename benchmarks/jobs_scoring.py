"""Scoring the beans, beside scikit-learn on both cores and on the same folds."""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from assay import Dataset, Experiment, evaluate, fit, load, sweep
from assay.evaluation.boundary import pixel_centres, regions
from assay.evaluation.folds import folds_for
from assay.evaluation.plane import plane_for
from assay.evaluation.runner import evaluations
from benchmarks.timing import DATA, Result, afresh, timed

GRID = {"C": [0.1, 1, 10, 100, 1000], "gamma": [0.01, 0.03, 0.1, 0.3, 1]}


def run() -> Iterator[Result]:
    beans = load(DATA / "beans.csv")
    _predicted(beans, KNeighborsClassifier())  # The peer's worker processes start here, untimed.
    evaluate(beans, Experiment("forest", {"trees": 1}))  # So do Assay's.
    for job in (_k_sweep, _svm, _svm_boundary, _forest, _svm_grid):
        yield job(beans)


def _scaled(estimator: Any) -> Any:
    return Pipeline([("scale", StandardScaler()), ("model", estimator)])


def _predicted(beans: Dataset, estimator: Any, method: str = "predict") -> Any:
    cv, X = folds_for(beans, Experiment()).splits(), beans.matrix(beans.features)
    return cross_val_predict(estimator, X, beans.y, cv=cv, method=method, n_jobs=2)


def _searched(beans: Dataset, estimator: Any, grid: dict[str, Any]) -> Any:
    """The accuracy over all rows at each point of the grid."""
    cv = folds_for(beans, Experiment()).splits()
    named = {f"model__{name}": values for name, values in grid.items()}
    search = GridSearchCV(_scaled(estimator), named, cv=cv, n_jobs=2, refit=False)
    found = search.fit(beans.matrix(beans.features), beans.y).cv_results_
    by_fold = [found[f"split{fold}_test_score"] for fold in range(len(cv))]
    return np.average(by_fold, axis=0, weights=[len(test) for _, test in cv])


def _same_scores(ours: Any, theirs: Any, rows: int, slack: int) -> tuple[bool, str]:
    gap = round(float(np.abs(np.subtract(ours, theirs)).max()) * rows)
    return gap <= slack, f"scores differ by at most {gap} rows"


def _k_sweep(beans: Dataset) -> Result:
    ks = range(1, 51)
    ours, found = afresh(lambda: sweep(beans, Experiment(), "k", ks), 3)
    theirs, scores = timed(lambda: _searched(beans, KNeighborsClassifier(), {"n_neighbors": ks}))
    agreement = _same_scores(found.accuracy, scores, len(beans), 0)
    return Result("k sweep, 1 to 50", "GridSearchCV", ours, theirs, 40, *agreement)


def _svm(beans: Dataset) -> Result:
    def peer() -> float:
        with warnings.catch_warnings(action="ignore"):
            model = _scaled(SVC(C=10, probability=True, random_state=0))
            shares = _predicted(beans, model, "predict_proba")
        return float(roc_auc_score(beans.y, shares, multi_class="ovr", average="weighted"))

    ours, auc = afresh(lambda: evaluate(beans, Experiment("svm", {"C": 10})).scores()["auc"], 3)
    theirs, their_auc = timed(peer)
    agreement = abs(auc.value - their_auc) < 0.01, f"AUC {auc.value:.3f} and {their_auc:.3f}"
    return Result("SVM with probabilities and AUC", "scikit-learn", ours, theirs, 4, *agreement)


def _svm_grid(beans: Dataset) -> Result:
    tries = [Experiment("svm", {"C": C, "gamma": g}) for C in GRID["C"] for g in GRID["gamma"]]
    ours, found = afresh(lambda: {i: r.accuracy.value for i, r in evaluations(beans, tries)})
    theirs, scores = timed(lambda: _searched(beans, SVC(break_ties=True), GRID))
    agreement = _same_scores([found[i] for i in sorted(found)], scores, len(beans), 3)
    return Result("SVM grid, 5 C by 5 gamma", "GridSearchCV", ours, theirs, 2, *agreement)


def _svm_boundary(beans: Dataset) -> Result:
    """Drawing only: both sides start from a fitted model."""
    axes = "MajorAxisLength", "MinorAxisLength"
    experiment = Experiment("svm", {"C": 10}, axes)
    plane = plane_for(beans, experiment, axes)
    xs, ys = pixel_centres(plane)
    fitted, model = fit(beans, experiment), _scaled(SVC(C=10, break_ties=True))
    model.fit(plane.points, beans.y)
    ours, labels = timed(lambda: regions(fitted.probabilities, plane, np.arange(len(beans))), 3)
    theirs, every = timed(lambda: model.predict(np.stack(np.meshgrid(xs, ys), -1).reshape(-1, 2)))
    equal = float((labels.ravel() == every).mean())
    agreement = equal >= 0.995, f"{equal:.2%} of pixels equal"
    return Result("SVM boundary, 300 x 300", "predict on the grid", ours, theirs, 20, *agreement)


def _forest(beans: Dataset) -> Result:
    seeds = iter(range(3))  # A new seed each time, so that no worker's cache can help.
    ours, found = afresh(lambda: evaluate(beans, Experiment("forest", seed=next(seeds))), 3)
    theirs, labels = timed(lambda: _predicted(beans, RandomForestClassifier(random_state=0)))
    score, theirs_right = found.accuracy, float((labels == beans.y).mean())
    agreement = score.low <= theirs_right <= score.high, f"{score.value:.1%} and {theirs_right:.1%}"
    return Result("Forest, 100 trees", "scikit-learn", ours, theirs, 4, *agreement)
