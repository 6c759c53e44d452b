"""A flat view of a table: two of its features, or their two principal components."""

from dataclasses import dataclass

import numpy as np

from assay.arrays import Floats
from assay.data.dataset import Dataset
from assay.errors import AssayError
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import feature_matrix, layout_for
from assay.evaluation.running.cache import cached
from assay.evaluation.sampling import sample
from assay.models.preparation import Layout, Needs, Preparer

Axes = tuple[str, str] | None
"""Two features, or None for the principal components."""
_SUMMARY_ROWS = 20_000


@dataclass(frozen=True)
class Plane:
    layout: Layout
    """The two axes."""
    points: Floats
    """Where each row lies, in the data's own units. NaN if a coordinate is missing."""
    limits: Floats
    """One row per axis: the low and high end of the view."""
    origin: Floats
    directions: Floats
    """A point (x, y) stands for the full row `origin + (x, y) @ directions`."""

    def snapped(self, points: Floats) -> Floats:
        """On a categorical axis, the nearest category's code."""
        ends = [len(values or ()) - 1 for values in self.layout.categories]
        return np.where(self.layout.categorical, np.rint(points).clip(0, ends), points)


def plane_for(dataset: Dataset, experiment: Experiment, axes: Axes) -> Plane:
    names = layout_for(dataset, experiment).names
    if len(names) < 2:
        raise AssayError("A boundary needs two features. Switch on another one to see it.")
    if axes is not None and (axes[0] == axes[1] or not set(axes) <= set(names)):
        raise AssayError("Choose two different features, from those switched on, as the axes.")
    return _plane(dataset, Experiment(features=names, derived=experiment.derived), axes)


@cached
def _plane(dataset: Dataset, experiment: Experiment, axes: Axes) -> Plane:
    layout = layout_for(dataset, experiment)
    known = feature_matrix(sample(dataset, _SUMMARY_ROWS).frame, experiment, layout)
    preparer = Preparer(layout, Needs(scaled=False, categories="codes")).fit(known)
    origin = preparer.transform(np.full((1, len(layout.names)), np.nan))[0]  # A typical row.
    directions = np.zeros((2, len(origin)))
    if axes is not None:
        columns = [layout.names.index(name) for name in axes]
        origin[columns], directions[[0, 1], columns] = 0, 1
        flat = layout.take(columns)
        points = feature_matrix(dataset.frame, experiment, flat)
    else:
        from sklearn.decomposition import PCA

        numeric = layout.take(preparer.numeric_.tolist())
        if len(numeric.names) < 2:
            raise AssayError("Principal components need two numeric features.")
        scaler = Preparer(numeric, Needs()).fit(known[:, preparer.numeric_])
        with np.errstate(invalid="ignore"):
            pca = PCA(2, random_state=0).fit(scaler.transform(known[:, preparer.numeric_]))
        origin[preparer.numeric_] = scaler.centre_
        directions[:, preparer.numeric_] = pca.components_ * scaler.spread_
        points = pca.transform(scaler.transform(feature_matrix(dataset.frame, experiment, numeric)))
        shares = enumerate(np.nan_to_num(pca.explained_variance_ratio_), 1)
        flat = Layout.numeric([f"Component {i} ({share:.0%} of variance)" for i, share in shares])
    limits = np.array(list(map(_limits, points.T, flat.categories)))
    return Plane(flat, points, limits, origin, directions)


def _limits(values: Floats, categories: tuple[str, ...] | None) -> tuple[float, float]:
    """The view leaves out the farthest two rows in a thousand, which would squeeze the rest."""
    if categories is not None:
        return -0.5, len(categories) - 0.5
    known = values[~np.isnan(values)]
    low, high = np.quantile(known, [0.001, 0.999], method="nearest") if len(known) else (0, 0)
    margin = 0.04 * (high - low) or 0.5 * abs(high) or 1
    return low - margin, high + margin


def telling_pair(dataset: Dataset, experiment: Experiment) -> tuple[str, ...]:
    """Two features that show the classes well: the best alone, then the best that differs."""
    names = layout_for(dataset, experiment).names
    return _telling_pair(dataset, Experiment(features=names, derived=experiment.derived))


@cached
def _telling_pair(dataset: Dataset, experiment: Experiment) -> tuple[str, ...]:
    layout, part = layout_for(dataset, experiment), sample(dataset, 2000)
    X = feature_matrix(part.frame, experiment, layout)
    X = Preparer(layout, Needs(categories="codes")).fit_transform(X)
    members = np.eye(len(dataset.classes))[part.y]
    members /= np.sqrt(members.sum(axis=0).clip(min=1))
    X -= X.mean(axis=0)
    chosen: list[int] = []
    for _ in layout.names[:2]:
        # The share of a column's variance that lies between the classes. Numbers draw better.
        merit = ((members.T @ X) ** 2).sum(axis=0) / ((X**2).sum(axis=0) + 0.01 * len(X))
        merit -= layout.categorical
        merit[chosen] = -np.inf
        chosen.append(int(merit.argmax()))
        best = X[:, chosen[-1]]
        X = X - np.outer(best, best @ X / (best @ best or 1))
    return tuple(layout.names[i] for i in chosen)
