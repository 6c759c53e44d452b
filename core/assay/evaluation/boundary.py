"""Which class a model gives each point of a plane."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from assay.arrays import Floats, Ints
from assay.data.dataset import Dataset
from assay.data.splitting import draw
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import feature_matrix, fit_matrix, layout_for, resolve
from assay.evaluation.folds import folds_for
from assay.evaluation.plane import Axes, Plane, plane_for
from assay.evaluation.regions import paint
from assay.evaluation.runner import expected_seconds, needs_process
from assay.evaluation.running.cache import RESULTS
from assay.evaluation.running.scheduler import results
from assay.evaluation.running.tasks import Task

PIXELS = 300
_MOST_PROBES = 3000


@dataclass(frozen=True)
class View:
    axes: Axes = None
    refit: bool = True
    """A new model on the two axes alone, or else a slice through the model on all features."""
    most_rows: int | None = None
    """Fit on no more than about this many rows, for a quick first picture."""


@dataclass(frozen=True)
class Boundary:
    view: View
    labels: Ints
    """The class of each pixel. The first row is the bottom of the view."""
    rows_fitted: int


def boundary(dataset: Dataset, experiment: Experiment, view: View) -> Boundary:
    found: Boundary = results([_task(dataset, experiment, view)])[0]
    return found


def boundary_is_ready(dataset: Dataset, experiment: Experiment, view: View) -> bool:
    return RESULTS.get(_task(dataset, experiment, view).key) is not None


def _task(dataset: Dataset, experiment: Experiment, view: View) -> Task:
    plane_for(dataset, experiment, view.axes)  # Refuses a view that cannot be drawn.
    experiment, _ = resolve(dataset, experiment)
    if view.refit:
        # Without what a refit ignores, toggling some other feature finds the picture cached.
        experiment = replace(experiment, select=None, features=view.axes or experiment.features)
    experiment = replace(experiment, folds=10, holdout=None)
    seconds = expected_seconds(dataset, experiment) / 10
    return Task(_boundary, dataset, (experiment, view), needs_process(experiment, seconds))


def _boundary(dataset: Dataset, experiment: Experiment, view: View) -> Boundary:
    plane = plane_for(dataset, experiment, view.axes)
    rows = np.arange(len(dataset))
    if view.most_rows is not None and view.most_rows < len(rows):
        rows = rows[draw(dataset.y, None, view.most_rows / len(rows), seed=0)]
    if view.refit:
        layout, X = plane.layout, plane.points[rows]
        if view.axes is None:
            experiment = replace(experiment, scale="none")  # Components share one unit.
    else:
        layout = layout_for(dataset, experiment)
        X = feature_matrix(dataset.frame, experiment, layout)[rows]
    groups = folds_for(dataset, experiment).groups[rows]
    model = fit_matrix(experiment, dataset.classes, layout, X, dataset.y[rows], groups)

    def shares(points: Floats) -> Floats:
        return model.probabilities(
            points if view.refit else plane.origin + points @ plane.directions
        )

    return Boundary(view, regions(shares, plane, rows).astype(np.int16), len(rows))


def regions(shares: Callable[[Floats], Floats], plane: Plane, training: Ints) -> Ints:
    """The likeliest class at each pixel, given the probabilities at any point of the plane."""
    probes = plane.points[training[:: -(-len(training) // _MOST_PROBES)]]
    return paint(
        lambda points: shares(plane.snapped(points)).argmax(axis=1),
        *pixel_centres(plane),
        probes[~np.isnan(probes).any(axis=1)],
    )


def pixel_centres(plane: Plane) -> tuple[Floats, Floats]:
    places = (np.arange(PIXELS) + 0.5) / PIXELS
    xs, ys = (low + places * (high - low) for low, high in plane.limits)
    return xs, ys
