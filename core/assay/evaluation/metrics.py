"""Scores from out-of-fold predictions, each with a 95% interval.

An interval comes from how much each sample moves the score (its influence). Influences are summed
within groups, so ten copies count as one sample, and the result is shaped as Wilson's interval,
which it equals for the accuracy of ungrouped rows.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from assay.arrays import Flags, Floats, Ints

METRICS = {
    "accuracy": "Accuracy",
    "balanced_accuracy": "Balanced accuracy",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "auc": "AUC",
}
AVERAGES = {
    "weighted": "weighted by class size",
    "macro": "averaged with every class counting equally",
}
_Z = 1.959963984540054


@dataclass(frozen=True)
class Score:
    value: float
    low: float
    high: float


def confusion_matrix(truth: Ints, predicted: Ints, classes: int) -> Ints:
    """Rows are true classes."""
    return np.bincount(truth * classes + predicted, minlength=classes**2).reshape(classes, classes)


def class_scores(right: Floats, actual: Floats, called: Floats) -> dict[str, Floats]:
    """Per class, from its rows rightly found, its rows, and the rows given its label."""
    return {
        "precision": _share(right, called),
        "recall": _share(right, actual),
        "f1": _share(2 * right, actual + called),
    }


def margins(confusion: Ints) -> Floats:
    """The three arguments of `class_scores`."""
    return np.array([confusion.diagonal(), confusion.sum(axis=1), confusion.sum(axis=0)], float)


def accuracy_score(truth: Ints, predicted: Ints, groups: Ints) -> Score:
    right = truth == predicted
    value = float(right.mean())
    return _interval(value, (right - value) / len(right), groups)


def label_scores(
    truth: Ints, predicted: Ints, groups: Ints, classes: int, average: str
) -> dict[str, Score]:
    """Every metric but AUC."""
    counts = margins(confusion_matrix(truth, predicted, classes))
    values = _averaged(counts, average)
    # A row adds one to three counts, so its influence is the sum of three slopes.
    nudges = 1e-6 * np.eye(counts.size).reshape(-1, *counts.shape) * (counts > 0)
    nudged = _averaged(np.moveaxis(counts + nudges, 1, 0), average)
    scores = {"accuracy": accuracy_score(truth, predicted, groups)}
    for name, value in values.items():
        right, actual, called = ((nudged[name] - value) / 1e-6).reshape(counts.shape)
        influence = right[truth] * (truth == predicted) + actual[truth] + called[predicted]
        scores[name] = _interval(float(value), influence, groups)
    return scores


def _averaged(counts: Floats, average: str) -> dict[str, Floats]:
    right, actual, called = counts
    per_class = class_scores(right, actual, called)
    weights = actual if average == "weighted" else (actual + called > 0)
    return {
        "balanced_accuracy": np.average(per_class["recall"], axis=-1, weights=actual > 0),
        **{name: np.average(each, axis=-1, weights=weights) for name, each in per_class.items()},
    }


def auc_scores(
    truth: Ints, probabilities: Floats, groups: Ints, average: str
) -> tuple[Score, Floats]:
    """The average area under the one-vs-rest ROC curves, and each class's own (NaN if absent)."""
    rows, classes = probabilities.shape
    sizes = np.bincount(truth, minlength=classes)
    present = (sizes > 0) & (sizes < rows)
    areas, influence = np.full(classes, np.nan), np.zeros(rows)
    if not present.any():
        return Score(0.5, 0.0, 1.0), areas
    weights = present * (sizes if average == "weighted" else 1)
    weights = weights / weights.sum()
    for label in np.flatnonzero(present):
        own, inside, outside = truth == label, sizes[label], rows - sizes[label]
        level = np.unique(probabilities[:, label], return_inverse=True)[1]
        positives = np.bincount(level, own) / inside
        negatives = np.bincount(level, ~own) / outside
        # DeLong's placements: the share of the other side that a row is rightly ranked against.
        beaten = np.cumsum(negatives) - negatives / 2
        beating = 1 - np.cumsum(positives) + positives / 2
        areas[label] = area = min(float((positives * beaten).sum()), 1.0)
        moved = np.where(own, (beaten[level] - area) / inside, (beating[level] - area) / outside)
        influence += weights[label] * moved
    return _interval(float(np.nansum(areas * weights)), influence, groups), areas


def roc_curve(own: Flags, probability: Floats, most: int = 150) -> tuple[Floats, Floats]:
    """False and true positive rates, thinned evenly along the curve to about `most` points."""
    level = np.unique(-probability, return_inverse=True)[1]
    false, true = (
        np.r_[0, np.cumsum(np.bincount(level, side))] / max(side.sum(), 1) for side in (~own, own)
    )
    kept = np.r_[np.unique(np.floor((false + true) * most / 2), return_index=True)[1], -1]
    return false[kept], true[kept]


def _share(part: Floats, whole: Floats) -> Floats:
    return np.divide(part, whole, out=np.zeros_like(part), where=whole > 0)


def _interval(value: float, influence: Floats, groups: Ints) -> Score:
    value = min(max(value, 0.0), 1.0)
    variance, spread = float((np.bincount(groups, influence) ** 2).sum()), value * (1 - value)
    samples = separate = float(np.count_nonzero(np.bincount(groups)))
    if 1 < separate < len(groups):
        # A few groups say little about their own spread, and are never better than free rows.
        doubt = separate / (separate - 1) * (float(stdtrit(separate - 1, 0.975)) / _Z) ** 2
        variance = max(variance, float(influence @ influence)) * doubt
    if variance > 1e-14 and spread > 1e-12:
        samples = spread / variance
    centre = (value * samples + _Z**2 / 2) / (samples + _Z**2)
    half = _Z * np.sqrt(spread * samples + _Z**2 / 4) / (samples + _Z**2)
    low, high = float(np.clip(centre - half, 0, value)), float(np.clip(centre + half, value, 1))
    return Score(value, low, high)
