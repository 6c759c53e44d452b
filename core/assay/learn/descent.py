"""Gradient descent on one feature, step by step, towards the logistic model that Assay fits."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from assay.arrays import Floats
from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import Fitted, fit
from assay.evaluation.running.cache import cached

STEPS = 100


@dataclass(frozen=True)
class Descent:
    model: Fitted
    """Where the descent should end."""
    path: Floats
    """The weight and the intercept at the start and after each step, in standard units."""
    losses: Floats
    least_loss: float

    def chance(self, values: Floats, step: int) -> Floats:
        """The probability of the second class at these values, after this many steps."""
        weight, intercept = self.path[step]
        return np.asarray(expit(weight * self._standard(values) + intercept))

    def best_chance(self, values: Floats) -> Floats:
        return self.model.probabilities(values[:, None])[:, 1]

    def _standard(self, values: Floats) -> Floats:
        return self.model.preparation.transform(values[:, None])[:, 0]

    def sentences(self, step: int) -> list[str]:
        weight, intercept = self.path[step]
        close = np.flatnonzero(self.losses <= self.least_loss * 1.01)
        if (np.diff(self.losses) > 1e-9).any():
            pace = "This rate is too large: some steps overshoot, and the loss rises."
        elif len(close):
            pace = f"At this rate it comes within 1% of that at step {close[0]}."
        else:
            pace = f"This rate is too small to get there in {len(self.path) - 1} steps."
        return [
            f"At step {step}, the chance of {self.model.classes[1]} is the sigmoid of "
            f"{weight:.2f} × z {'−' if intercept < 0 else '+'} {abs(intercept):.2f}, where z is "
            f"{self.model.layout.names[0]} in standard deviations from its mean.",
            f"The loss is {self.losses[step]:.3f}, and the least possible is "
            f"{self.least_loss:.3f}. {pace}",
        ]


@cached
def descend(dataset: Dataset, feature: str, rate: float, steps: int = STEPS) -> Descent:
    """For two classes. The loss is the model's own: log loss, and a small price on the weight."""
    model = fit(dataset, Experiment("logistic", features=[feature]))
    z, y = model.preparation.transform(dataset.matrix([feature]))[:, 0], dataset.y
    price = 1 / (model.experiment.parameters["C"] * len(y))

    def loss(weight: float, intercept: float) -> float:
        lead = (weight * z + intercept) * (2 * y - 1)
        return float(np.logaddexp(0, -lead).mean() + price * weight**2 / 2)

    path = np.zeros((steps + 1, 2))
    for step in range(steps):
        weight, intercept = path[step]
        error = expit(weight * z + intercept) - y
        path[step + 1] = (
            path[step] - rate * np.r_[error @ z / len(y) + price * weight, error.mean()]
        )
    least = loss(model.estimator.coef_[0, 0], model.estimator.intercept_[0])
    return Descent(model, path, np.array([loss(*each) for each in path]), least)
