"""A support vector machine whose probabilities cost no refit and agree with its labels."""

from importlib.util import find_spec
from itertools import combinations
from typing import Any, Self

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax
from sklearn.svm import SVC
from sklearn.utils.class_weight import compute_sample_weight

from assay.arrays import Floats, Ints
from assay.models.estimators.base import OVERFLOWED, Classifier

QUICK_ROWS = 2000
"""With fewer rows, libsvm is done before the quick solver has loaded."""
_QUICK_CLASS_ROWS = 100
_BLOCK_CELLS = 2**17
_CALIBRATION_ROWS = 500


class SupportVectorMachine(Classifier):
    """libsvm's model, with predictions by matrix product.

    Labels are those of `SVC(break_ties=True)`. Probabilities are the softmax of its decision
    function, at a temperature fitted on the training rows. With `quick`, a large table goes to
    Assay's own solver, which stops at another point within the same tolerance.
    """

    def __init__(
        self,
        kernel: str = "rbf",
        C: float = 1.0,
        gamma: float | str = "scale",
        degree: int = 3,
        coef0: float = 0.0,
        class_weight: str | None = None,
        quick: bool = True,
    ) -> None:
        self.kernel = kernel
        self.C = C
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.class_weight = class_weight
        self.quick = quick

    def fit(self, X: Floats, y: Ints) -> Self:
        X, labels = self._training_rows(X, y)
        spread = X.shape[1] * X.var()
        self.gamma_ = 1 / (spread or 1) if self.gamma == "scale" else float(self.gamma)
        solve = self._solve_quickly if self._suits_quick_solver(len(X)) else self._solve_by_libsvm
        solve(X, labels, max(10**7, 5000 * len(X)))
        if not (len(self.support_) and np.isfinite(self.intercept_).all()):
            raise ValueError(OVERFLOWED)
        self.support_vectors_ = X[self.support_]
        sample = slice(None, None, -(-len(X) // _CALIBRATION_ROWS))
        self.sharpness_ = _sharpness(self._scores(X[sample]), labels[sample])
        return self

    def _suits_quick_solver(self, rows: int) -> bool:
        """A sigmoid's problem has many optima, and two solvers need not find the same one."""
        large = rows >= QUICK_ROWS and 2 <= len(self.classes_) <= rows / _QUICK_CLASS_ROWS
        return self.quick and large and self.kernel != "sigmoid" and bool(find_spec("numba"))

    def _solve_by_libsvm(self, X: Floats, labels: Ints, most_steps: int) -> None:
        settings: dict[str, Any] = self.get_params() | {"gamma": self.gamma_}
        del settings["quick"]
        svc = SVC(**settings, max_iter=most_steps).fit(X, self.classes_[labels])
        self.support_, self.intercept_ = svc.support_, svc.intercept_
        self.pair_weights_ = _by_pair(svc.dual_coef_, svc.n_support_)
        self.converged_ = svc.fit_status_ == 0

    def _solve_quickly(self, X: Floats, labels: Ints, most_steps: int) -> None:
        from assay.models.estimators.margin_solver import Kernel, MarginSolver

        kernels = {
            "rbf": Kernel(self.gamma_, 0.0, 0),
            "linear": Kernel(1.0, 0.0, 1),
            "poly": Kernel(self.gamma_, float(self.coef0), self.degree),
        }
        solver = MarginSolver(kernels[self.kernel], most_steps)
        costs = self.C * compute_sample_weight(self.class_weight, labels)
        pairs = list(combinations(range(len(self.classes_)), 2))
        self.intercept_, found = np.empty(len(pairs)), []
        for column, pair in enumerate(pairs):
            rows = np.flatnonzero(np.isin(labels, pair))
            # As in scikit-learn, a positive margin is the first class, unless there are only two.
            signs = np.where(labels[rows] == pair[len(pairs) == 1], 1, -1)
            weights, self.intercept_[column] = solver.solve(X[rows], signs * costs[rows])
            found.append((rows[weights != 0], weights[weights != 0]))
        self.support_ = np.unique(np.concatenate([rows for rows, _ in found]))
        self.pair_weights_ = np.zeros((len(self.support_), len(pairs)))
        for column, (rows, weights) in enumerate(found):
            self.pair_weights_[np.searchsorted(self.support_, rows), column] = weights
        self.converged_ = solver.converged

    def decision_function(self, X: Floats) -> Floats:
        scores = self._scores(self._new_rows(X))
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict_proba(self, X: Floats) -> Floats:
        return np.asarray(softmax(self._scores(self._new_rows(X)) * self.sharpness_, axis=1))

    def _scores(self, X: Floats) -> Floats:
        """Per class, its wins over the others, with the margins as a tie-break under one win."""
        step = max(_BLOCK_CELLS // len(self.support_), 16)
        blocks = (self._kernel(X[start : start + step]) for start in range(0, len(X), step))
        margins = np.vstack([block @ self.pair_weights_ for block in blocks]) + self.intercept_
        if len(self.classes_) == 2:
            return np.hstack([-margins / 2, margins / 2])
        first, second = np.eye(len(self.classes_))[np.array(np.triu_indices(len(self.classes_), 1))]
        wins = (margins >= 0) @ first + (margins < 0) @ second
        lead = margins @ (first - second)
        return np.asarray(wins + lead / (3 * (np.abs(lead) + 1)))

    def _kernel(self, X: Floats) -> Floats:
        vectors = self.support_vectors_
        if self.kernel == "rbf":
            X, vectors = X - vectors[0], vectors - vectors[0]  # Large offsets would cancel.
        block: Floats = X @ vectors.T
        if self.kernel == "linear":
            return block
        if self.kernel == "rbf":
            block *= 2 * self.gamma_
            block -= self.gamma_ * np.einsum("ij,ij->i", X, X)[:, None]
            block -= self.gamma_ * np.einsum("ij,ij->i", vectors, vectors)
            return np.exp(block.clip(-100, 0, out=block), out=block)
        block = block * self.gamma_ + self.coef0
        return np.tanh(block) if self.kernel == "sigmoid" else block**self.degree


def _by_pair(dual: Floats, sizes: Ints) -> Floats:
    """libsvm's packed coefficients as one column for each pair of classes."""
    ends = np.cumsum(sizes)
    own = [slice(end - size, end) for end, size in zip(ends, sizes, strict=True)]
    pairs = list(combinations(range(len(sizes)), 2))
    weights = np.zeros((ends[-1], len(pairs)))
    for column, (i, j) in enumerate(pairs):
        weights[own[i], column] = dual[j - 1, own[i]]
        weights[own[j], column] = dual[i, own[j]]
    return weights


def _sharpness(scores: Floats, truth: Ints) -> float:
    """The inverse temperature that fits best. Platt's softened targets keep it finite."""
    rows, classes = scores.shape
    targets = (np.eye(classes)[truth] * rows + 1) / (rows + classes)

    def loss(logarithm: float) -> float:
        return float(-(targets * log_softmax(scores * np.exp(logarithm), axis=1)).sum())

    return float(np.exp(minimize_scalar(loss, bounds=(-6, 5), options={"xatol": 0.01}).x))
