"""One naive Bayes verdict taken apart: the prior, and what each feature adds to it."""

from dataclasses import dataclass

import numpy as np

from assay.arrays import Floats
from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import Fitted, feature_matrix, fit
from assay.evaluation.running.cache import cached
from assay.words import listing

_fitted = cached(fit)


@dataclass(frozen=True)
class Verdict:
    classes: tuple[str, ...]
    priors: Floats
    probabilities: Floats
    winner: int
    rival: int
    """The next likeliest class."""
    prior_pull: float
    pulls: dict[str, float]
    """For each feature, the log of how much likelier its value is in the winner than the rival."""
    truth: int

    def sentences(self) -> list[str]:
        winner, rival = self.classes[self.winner], self.classes[self.rival]
        priors = listing(f"{c} {p:.0%}" for c, p in zip(self.classes, self.priors, strict=True))
        name = max(self.pulls, key=lambda name: abs(self.pulls[name]))
        pull, total = self.pulls[name], sum(map(abs, self.pulls.values()))
        return [
            f"Before any feature is seen, the chances are {priors}. With this row's features, "
            f"{winner} has {self.probabilities[self.winner]:.0%} and {rival} has "
            f"{self.probabilities[self.rival]:.0%}. The row is really {self.classes[self.truth]}.",
            f"Each feature multiplies the odds as if the others did not exist. The strongest is "
            f"{name}, with {abs(pull) / (total or 1):.0%} of the features' pull, towards "
            f"{winner if pull >= 0 else rival}.",
        ]


def verdict(dataset: Dataset, experiment: Experiment, row: int) -> Verdict:
    """The verdict on the row at this position, of the model fitted on every row."""
    model = _fitted(dataset, experiment)
    X = _row(dataset, model, row)
    shares, bayes = model.probabilities(X)[0], model.estimator
    values = model.preparation.transform(X).T
    parts = np.hstack([each(value) for each, value in zip(bayes.evidence_, values, strict=True)])
    first, second = np.argsort(-(bayes.log_prior_ + parts.sum(axis=1)), kind="stable")[:2]
    priors = np.zeros(len(dataset.classes))
    priors[bayes.classes_] = np.exp(bayes.log_prior_)
    return Verdict(
        dataset.classes,
        priors,
        shares,
        int(bayes.classes_[first]),
        int(bayes.classes_[second]),
        float(bayes.log_prior_[first] - bayes.log_prior_[second]),
        dict(zip(model.layout.names, (parts[first] - parts[second]).tolist(), strict=True)),
        int(dataset.y[row]),
    )


def class_curves(
    dataset: Dataset, experiment: Experiment, feature: str
) -> tuple[Floats, dict[str, Floats]]:
    """Values along one feature, and how likely the model thinks each is in each class."""
    model = _fitted(dataset, experiment)
    column, names = model.layout.names.index(feature), dataset.categories(feature)
    if names is None:
        known = dataset.frame[feature].dropna()
        low, high = np.quantile(known, [0.002, 0.998]) if len(known) else (0, 1)
        values: Floats = np.linspace(low, high, 120)
    else:
        values = np.arange(len(names), dtype=float)
    X = _row(dataset, model, 0).repeat(len(values), axis=0)
    X[:, column] = values
    prepared = model.preparation.transform(X)[:, column]
    curves = np.exp(model.estimator.evidence_[column](prepared))
    if np.ptp(values):
        curves *= np.ptp(prepared) / np.ptp(values)  # A density in the feature's own units.
    labels = model.estimator.classes_
    return values, {dataset.classes[i]: curve for i, curve in zip(labels, curves, strict=True)}


def _row(dataset: Dataset, model: Fitted, row: int) -> Floats:
    return feature_matrix(dataset.frame.iloc[[row]], model.experiment, model.layout)
