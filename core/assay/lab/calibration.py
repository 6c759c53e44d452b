"""From a model's raw scores to probabilities that can be believed, and to plausible grades."""

from dataclasses import dataclass, replace

import numpy as np

from assay.arrays import Flags, Floats, Ints

COVERAGE = 0.9
_MOST_ROWS = 10_000
"""Two numbers need no more rows than this to be fitted."""


@dataclass(frozen=True)
class Calibration:
    """Temperature scaling with a floor, since a vote of 0 in 5 does not mean impossible.

    It keeps the order of the grades, so the suggestion is the one that was scored.
    """

    floor: float
    power: float
    threshold: float = 0.0
    """The least probability of a plausible grade."""

    def probabilities(self, raw: Floats) -> Floats:
        weights = np.power(raw + self.floor, self.power, order="F")
        weights /= weights.sum(axis=1, keepdims=True)
        return np.asarray(weights)

    def plausible(self, probabilities: Floats) -> Flags:
        """The conformal sets. An empty one takes the likeliest grades until they add up to 90%."""
        sets = probabilities >= self.threshold
        empty = np.flatnonzero(~sets.any(axis=1))
        falling = np.sort(probabilities[empty], axis=1)[:, ::-1]
        last = (falling.cumsum(axis=1) >= COVERAGE).argmax(axis=1, keepdims=True)
        sets[empty] = probabilities[empty] >= np.take_along_axis(falling, last, axis=1)
        return sets


def calibrate(raw: Floats, truth: Ints, groups: Ints) -> Calibration:
    """Learn from out-of-fold scores. Rows of one group count as one sample's worth of evidence."""
    samples = len(groups) ** 2 / float(np.square(np.bincount(groups), dtype=float).sum())
    step = -(-len(truth) // _MOST_ROWS)
    calibration = _fit_scaling(raw[::step], truth[::step], samples)
    share_missed = 1 - COVERAGE * (samples + 1) / samples
    if share_missed < 0:  # Too few samples to rule any grade out.
        return calibration
    of_truth = calibration.probabilities(raw)[np.arange(len(truth)), truth]
    threshold = float(np.quantile(of_truth, share_missed, method="lower"))
    # Equal votes must stay on the same side, whatever rounding does to them.
    return replace(calibration, threshold=threshold * (1 - 1e-9))


def _fit_scaling(raw: Floats, truth: Ints, samples: float) -> Calibration:
    from scipy.optimize import minimize

    # As in Platt's method, a model that has not yet been wrong is not taken to be infallible.
    doubt = 1 / (samples + 2)

    def log_loss(logs: Floats) -> float:
        surprise = -np.log(Calibration(*np.exp(logs)).probabilities(raw))
        of_truth = surprise[np.arange(len(truth)), truth]
        return float((1 - doubt) * of_truth.mean() + doubt * surprise.mean())

    bounds = [(np.log(1e-12), 0.0), (np.log(0.02), np.log(10))]
    best = minimize(log_loss, np.log([0.02, 1]), method="L-BFGS-B", bounds=bounds)
    return Calibration(*np.exp(best.x).tolist())
