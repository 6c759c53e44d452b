"""Whether one result is really better than another that was scored on the same folds."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr, stdtrit

from assay.arrays import Floats, Ints
from assay.errors import AssayError
from assay.evaluation.result import Evaluation

LEVEL = 0.05
"""A gap counts as real when chance alone would give one as large less often than this."""
FOLD_TEST = "Nadeau and Bengio's corrected t-test"
SPLIT_TEST = "McNemar's test"


@dataclass(frozen=True)
class Difference:
    """One accuracy less another, with its 95% interval and two-sided p-value."""

    value: float
    low: float
    high: float
    p: float
    test: str

    @property
    def clear(self) -> bool:
        """Whether the two can be told apart, which is when the interval leaves out zero."""
        return self.p < LEVEL

    def __str__(self) -> str:
        value, low, high = (_points(each) for each in (self.value, self.low, self.high))
        return f"{value} points ({low} to {high})"


def difference(result: Evaluation, other: Evaluation) -> Difference:
    """How much more accurate `result` is than `other`."""
    shared = ("rows", "truth", "fold")
    if not all(np.array_equal(getattr(result, name), getattr(other, name)) for name in shared):
        raise AssayError(
            "These results were not scored on the same rows and folds, so they cannot be paired."
        )
    return lead_over(result, other.predicted)


def lead_over_baseline(result: Evaluation) -> Difference:
    """How much more accurate `result` is than always answering the commonest class."""
    return lead_over(result, np.full_like(result.truth, result.classes.index(result.commonest)))


def lead_over(result: Evaluation, answers: Ints) -> Difference:
    """How much more accurate `result` is than other answers for the same rows."""
    gains = (result.predicted == result.truth).astype(float) - (answers == result.truth)
    value = float(gains.mean())
    # McNemar's variance, with a group of rows counting as one sample. It is all that one split
    # can tell, and a floor for folds, which may agree with each other by luck.
    variance, units = _summed_squares(gains, result.groups)
    between, folds = _summed_squares(gains - value, result.fold)
    if folds > 1:
        # Folds share training rows, so they vary less than fresh samples would. With equal
        # folds this is (1 / folds + scored rows / training rows) times their variance.
        overlap = folds / (folds - 1)
        variance, units = max(variance, between * overlap * (1 + overlap)), folds
    error, freedom = np.sqrt(variance), max(units - 1, 1)
    half = float(stdtrit(freedom, 1 - LEVEL / 2) * error)
    p = float(2 * stdtr(freedom, -abs(value) / error)) if error else 1.0
    test = FOLD_TEST if folds > 1 else SPLIT_TEST
    return Difference(value, max(value - half, -1.0), min(value + half, 1.0), p, test)


def _summed_squares(gains: Floats, units: Ints) -> tuple[float, int]:
    """The squares of what each unit adds to the mean gain, summed, and the number of units."""
    shares = np.bincount(units, gains) / len(gains)
    return float(shares @ shares), int(np.count_nonzero(np.bincount(units)))


def _points(share: float) -> str:
    return f"{round(share * 100, 1) + 0:+.1f}"  # Adding zero turns -0.0 into 0.0.
