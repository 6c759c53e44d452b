"""Naive Bayes over a mix of numbers and categories, with each feature's evidence in view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import softmax

from assay.arrays import Floats, Ints
from assay.models.estimators.base import Classifier

Evidence = Callable[[Floats], Floats]
"""From one feature's values to their log-likelihoods, with one row per class."""


class NaiveBayes(Classifier):
    """`kind` says how numbers are modelled; the `categorical` columns are always counted.

    On numbers alone it equals `GaussianNB`, `MultinomialNB`, or `BernoulliNB` cut at the mean.
    scikit-learn has no one estimator for a mixed table, and none for kernel densities.
    """

    def __init__(
        self,
        kind: str = "gaussian",
        categorical: Sequence[int] = (),
        bins: int = 4,
        equal_priors: bool = False,
    ) -> None:
        self.kind = kind
        self.categorical = categorical
        self.bins = bins
        self.equal_priors = equal_priors

    def fit(self, X: Floats, y: Ints) -> Self:
        X, labels = self._training_rows(X, y)
        sizes = np.bincount(labels)
        shares = np.ones(len(sizes)) if self.equal_priors else sizes
        self.log_prior_ = np.log(shares / shares.sum())
        numeric = np.setdiff1d(np.arange(X.shape[1]), self.categorical)
        models: dict[int, Evidence] = {i: _counted(X[:, i], labels) for i in self.categorical}
        if len(numeric):
            models |= zip(numeric.tolist(), self._numbers(X[:, numeric], labels), strict=True)
        self.evidence_ = [models[i] for i in range(X.shape[1])]
        return self

    def _numbers(self, X: Floats, labels: Ints) -> Sequence[Evidence]:
        if self.kind == "bernoulli":
            return [_binned(values, labels, values.mean(keepdims=True), "left") for values in X.T]
        if self.kind == "binned":
            cuts = np.quantile(X, np.arange(1, self.bins) / self.bins, axis=0)
            return [_binned(x, labels, np.unique(c)) for x, c in zip(X.T, cuts.T, strict=True)]
        if self.kind == "kernel":
            return [_smoothed(values, labels) for values in X.T]
        members = [X[labels == label] for label in range(len(self.classes_))]
        if self.kind == "multinomial":
            floors = np.minimum(X.min(axis=0), 0)  # Amounts cannot be negative.
            totals = np.array([(rows - floors).sum(axis=0) + 1 for rows in members])
            shares = np.log(totals / totals.sum(axis=1, keepdims=True))
            return list(map(_Amounts, floors, shares.T))
        means = np.array([rows.mean(axis=0) for rows in members])
        variances = np.array([rows.var(axis=0) for rows in members])
        variances += 1e-9 * X.var(axis=0).max() or 1
        return list(map(_Bell, means.T, variances.T))

    def predict_proba(self, X: Floats) -> Floats:
        X = self._new_rows(X)
        total = np.repeat(self.log_prior_[:, None], len(X), axis=1)
        for evidence, values in zip(self.evidence_, X.T, strict=True):
            total += evidence(values)
        return np.asarray(softmax(total, axis=0).T)


@dataclass(frozen=True)
class _Bell:
    mean: Floats
    variance: Floats

    def __call__(self, values: Floats) -> Floats:
        mean, variance = self.mean[:, None], self.variance[:, None]
        return np.asarray(-0.5 * (np.log(2 * np.pi * variance) + (values - mean) ** 2 / variance))


@dataclass(frozen=True)
class _Amounts:
    floor: float
    log_share: Floats

    def __call__(self, values: Floats) -> Floats:
        return np.outer(self.log_share, np.maximum(values - self.floor, 0))


@dataclass(frozen=True)
class _Bins:
    cuts: Floats
    side: str
    table: Floats

    def __call__(self, values: Floats) -> Floats:
        return self.table[:, np.digitize(values, self.cuts, right=self.side == "left")]


@dataclass(frozen=True)
class _Categories:
    seen: Floats
    table: Floats

    def __call__(self, values: Floats) -> Floats:
        places = np.searchsorted(self.seen, values).clip(max=len(self.seen) - 1)
        return np.where(self.seen[places] == values, self.table[:, places], 0)


@dataclass(frozen=True)
class _Curves:
    knots: Floats
    table: Floats

    def __call__(self, values: Floats) -> Floats:
        return np.array([np.interp(values, self.knots, curve) for curve in self.table])


def _log_shares(cells: Ints, width: int, labels: Ints) -> Floats:
    """How each class spreads over the cells, with Laplace's one extra row in each."""
    counts = np.bincount(labels * width + cells, minlength=(labels.max() + 1) * width) + 1
    counts = counts.reshape(-1, width)
    return np.asarray(np.log(counts / counts.sum(axis=1, keepdims=True)))


def _counted(values: Floats, labels: Ints) -> Evidence:
    seen, cells = np.unique(values, return_inverse=True)
    return _Categories(seen, _log_shares(cells, len(seen), labels))


def _binned(values: Floats, labels: Ints, cuts: Floats, side: str = "right") -> Evidence:
    cells = np.digitize(values, cuts, right=side == "left")
    return _Bins(cuts, side, _log_shares(cells, len(cuts) + 1, labels))


def _smoothed(values: Floats, labels: Ints) -> Evidence:
    """Gaussian kernel densities with Silverman's bandwidth, tabulated where the data lie."""
    spread = values.std() or 1.0
    even = np.linspace(values.min() - spread, values.max() + spread, 96)
    knots = np.union1d(even, np.sort(values)[:: -(-len(values) // 96)])
    curves = []
    for label in range(labels.max() + 1):
        own = np.sort(values[labels == label])
        width = 1.06 * (own.std() if own[0] < own[-1] else spread / 10) * len(own) ** -0.2
        step = -(-len(own) // 256)
        gaps = (knots[:, None] - own[step // 2 :: step]) / width
        density = np.exp(-0.5 * np.minimum(gaps**2, 200)).mean(axis=1) / width / np.sqrt(2 * np.pi)
        curves.append(np.log(density + 1e-9 / spread))
    return _Curves(knots, np.array(curves))
