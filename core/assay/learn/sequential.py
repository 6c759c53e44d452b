"""Sequential SVM training, one row at a time, as Rochman et al. 2024 use it for salt.

It maximises sum(a) - a'Da / 2 with each a from 0 to C, where D = y_i y_j (K + lambda^2).
Lambda takes the place of a separate bias, so no constraint ties the a's together.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.optimize import minimize
from sklearn.metrics.pairwise import pairwise_kernels

from assay.arrays import Floats
from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.plane import Plane, plane_for
from assay.evaluation.running.cache import cached
from assay.learn.margins import field_over
from assay.models.preparation import Needs, Preparer

EACH_CLASS = 6


@dataclass(frozen=True)
class Problem:
    X: Floats
    y: Floats
    """1 or -1 for each row."""
    kernel: str = "rbf"
    C: float = 1.0
    bias: float = 0.5
    """Lambda."""

    def similarity(self, points: Floats) -> Floats:
        return np.asarray(pairwise_kernels(points, self.X, self.kernel) + self.bias**2)

    @cached_property
    def D(self) -> Floats:
        return np.outer(self.y, self.y) * self.similarity(self.X)

    @property
    def largest_rate(self) -> float:
        """Any rate below this one converges."""
        return float(2 / self.D.diagonal().max())

    def objective(self, a: Floats) -> float:
        return float(a.sum() - a @ self.D @ a / 2)

    def optimum(self) -> float:
        """The greatest objective, from a general solver."""

        def loss(a: Floats) -> float:
            return -self.objective(a)

        best = minimize(loss, np.zeros(len(self.y)), bounds=[(0, self.C)] * len(self.y), tol=1e-12)
        return float(-best.fun)

    def decide(self, a: Floats, points: Floats) -> Floats:
        return self.similarity(points) @ (a * self.y)


def train(problem: Problem, rate: float, steps: int) -> Floats:
    """The a's at the start and after each step. Steps go through the rows again and again."""
    D = problem.D
    history = np.zeros((steps + 1, len(D)))
    for step in range(steps):
        i, a = step % len(D), history[step]
        E = a @ D[i]
        history[step + 1] = a
        history[step + 1, i] += min(max(rate * (1 - E), -a[i]), problem.C - a[i])
    return history


@dataclass(frozen=True)
class Progress:
    problem: Problem
    plane: Plane
    field: Floats
    a: Floats
    row: int | None
    """The row that the last step changed."""
    sentences: list[str]


@cached
def few_rows(dataset: Dataset, axes: tuple[str, str], seed: int) -> Dataset:
    """A handful of rows from each of two classes, taking turns."""
    order = np.random.RandomState(seed).permutation(len(dataset))
    gaps = np.isnan(dataset.matrix(axes)).sum(axis=1)
    order = order[np.argsort(gaps[order], kind="stable")]
    first, second = (order[dataset.y[order] == label][:EACH_CLASS] for label in (0, 1))
    return dataset.take(np.ravel(list(zip(first, second, strict=False))))


def progress_at(
    dataset: Dataset,
    axes: tuple[str, str],
    step: int,
    *,
    kernel: str,
    C: float,
    bias: float,
    rate: float,
) -> Progress:
    """Training on the two standardised features, stopped after this many steps."""
    plane = plane_for(dataset, Experiment(features=axes), axes)
    scaler = Preparer(plane.layout, Needs()).fit(plane.points)
    problem = Problem(scaler.transform(plane.points), 2.0 * dataset.y - 1, kernel, C, bias)
    history = train(problem, rate, step)
    a, row = history[-1], (step - 1) % len(dataset) if step else None
    told = ["Every a starts at 0, so there is no border yet. Take a step."]
    if row is not None:
        before, E = history[-2, row], history[-2] @ problem.D[row]
        told = [
            f"Step {step:,}, row {row + 1}: E = {E:.3f}, so the step is min(max({rate:g} × "
            f"(1 − {E:.3f}), −{before:.3f}), {C:g} − {before:.3f}) = {a[row] - before:.3f}, "
            f"and a becomes {a[row]:.3f}."
        ]
    told.append(
        f"The objective is {problem.objective(a):.3f}, and its optimum is {problem.optimum():.3f}. "
        f"Support vectors, with a above 0: {np.count_nonzero(a > 1e-9)} of {len(a)} rows."
    )
    if rate >= problem.largest_rate:
        told.append(f"At a rate above {problem.largest_rate:.2f} the steps may never settle.")
    field = field_over(plane, lambda points: problem.decide(a, scaler.transform(points)))
    return Progress(problem, plane, field, a, row, told)
