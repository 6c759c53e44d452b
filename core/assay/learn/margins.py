"""An SVM on two features and two classes: its margin, its support vectors and its settings."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import pandas as pd

from assay.arrays import Floats, Ints
from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import feature_matrix, fit
from assay.evaluation.plane import Plane, plane_for
from assay.evaluation.runner import evaluations
from assay.evaluation.running.cache import cached
from assay.evaluation.running.scheduler import results
from assay.evaluation.running.tasks import Task

COSTS = (0.01, 0.1, 1.0, 10.0, 100.0, 1000.0)
GAMMAS = (0.01, 0.1, 0.3, 1.0, 10.0, 100.0)
_FIELD_SIDE = 90


@dataclass(frozen=True)
class Margins:
    plane: Plane
    field: Floats
    """The decision value over the view: 0 on the border, and 1 or -1 at the margin's edges."""
    support: Ints
    """The positions of the support vectors."""
    inside: int
    """How many rows lie within the margin or on the wrong side of it."""
    training_accuracy: float


def field_over(plane: Plane, decide: Callable[[Floats], Floats]) -> Floats:
    """A function's values on an even grid over the view, the bottom row first."""
    grid = np.meshgrid(*(np.linspace(low, high, _FIELD_SIDE) for low, high in plane.limits))
    return decide(np.c_[grid[0].ravel(), grid[1].ravel()]).reshape(_FIELD_SIDE, _FIELD_SIDE)


def margins(dataset: Dataset, experiment: Experiment, axes: tuple[str, str]) -> Margins:
    """The experiment's SVM, fitted on every row of two numeric features."""
    found: Margins = results([Task(_margins, dataset, (replace(experiment, features=axes), axes))])[
        0
    ]
    return found


def _margins(dataset: Dataset, experiment: Experiment, axes: tuple[str, str]) -> Margins:
    plane, model = plane_for(dataset, experiment, axes), fit(dataset, experiment)

    def decide(points: Floats) -> Floats:
        X = feature_matrix(pd.DataFrame(points, columns=list(axes)), experiment, model.layout)
        return np.asarray(model.estimator.decision_function(model.preparation.transform(X)))

    leads = decide(plane.points) * (2 * dataset.y - 1)
    inside = int((leads < 0.99).sum())  # The solver leaves rows on the edge a hair to either side.
    field = field_over(plane, decide)
    return Margins(plane, field, model.estimator.support_, inside, float((leads > 0).mean()))


def gammas_for(kernel: str) -> tuple[float, ...]:
    """A line has no gamma, and a polynomial with a large one takes minutes to settle."""
    return {"linear": GAMMAS[3:4], "poly": GAMMAS[:4]}.get(kernel, GAMMAS)


@cached
def settings_grid(dataset: Dataset, experiment: Experiment) -> pd.DataFrame:
    """The cross-validated accuracy at each C and gamma."""
    pairs = list(product(COSTS, gammas_for(experiment.parameters["kernel"])))
    tried = [experiment.with_parameters(C=C, gamma=gamma) for C, gamma in pairs]
    found = {index: result.accuracy.value for index, result in evaluations(dataset, tried)}
    return pd.DataFrame(pairs, columns=["C", "gamma"]).assign(accuracy=pd.Series(found))
