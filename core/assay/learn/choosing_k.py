"""Everything that changes with k, worked out for every k at once."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.ndimage import distance_transform_edt

from assay.arrays import Flags, Floats, Ints
from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import Fitted, fit
from assay.evaluation.folds import folds_for
from assay.evaluation.metrics import Score
from assay.evaluation.plane import Plane, plane_for
from assay.evaluation.regions import paint
from assay.evaluation.runner import evaluations
from assay.evaluation.running.scheduler import results
from assay.evaluation.running.tasks import Task
from assay.models.estimators.neighbours import vote_shares, vote_weights

GRID = (145, 217)
"""Rows and columns of the boundary. `paint` can tell 32,767 kinds of pixel apart."""
MOST_DRAWN = 7000
_MOST_PROBES = 1500
Limits = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Scores:
    """Each list and array has one entry for each k, from 1 up."""

    validation: list[Score]
    training: list[float]
    confusion: Ints
    wrong: Flags
    """Which of the rows drawn were misclassified out of fold."""
    baseline: float
    commonest: str
    method: str

    @property
    def best(self) -> int:
        return int(np.argmax([score.value for score in self.validation])) + 1

    @property
    def telling(self) -> tuple[int, int, int]:
        """A k that is too small, one about right and one too large, if the curve has them."""
        return 1, self.best, len(self.validation)

    def remark(self, k: int) -> str:
        """What the class should notice at this k."""
        score, best = self.validation[k - 1], self.validation[self.best - 1]
        behind = f"{100 * (best.value - score.value):.1f} points behind k = {self.best}"
        if score.low <= self.baseline and score.value < best.low:
            return f"No better than always answering {self.commonest}, and {behind}."
        if k == self.best:
            return "The best on these folds. As the best of many tries, it is a little optimistic."
        if score.value >= best.low:
            return f"As good as the best, k = {self.best}: the gap is within the uncertainty."
        if k > self.best:
            return f"Too large: distant rows outvote near ones and blur the border. It is {behind}."
        own = self.training[k - 1]
        return f"Too small: it follows noise, getting {own:.1%} of its own rows right but {behind}."


@dataclass(frozen=True)
class Lesson:
    plane: Plane
    drawn: Ints
    """The positions of the rows in the picture."""
    scores: Scores
    regions: Ints
    """For each k, the class of each pixel. The first row of pixels is the bottom of the view."""


def largest_k(dataset: Dataset, experiment: Experiment, wanted: int | None = None) -> int:
    """Small tables go further by default: it costs little, and shows the classes dissolve."""
    usual = 100 if len(dataset) <= 1000 else 50
    return min(wanted or usual, folds_for(dataset, experiment).smallest_training)


def view_limits(plane: Plane) -> Limits:
    """The plane's limits, less a long thin tail that would squeeze the crowd into a corner."""
    limits = []
    for values, (low, high), names in zip(
        plane.points.T, plane.limits, plane.layout.categories, strict=True
    ):
        known = values[~np.isnan(values)]
        if names is None and len(known):
            first, last = np.quantile(known, [0.01, 0.99])
            if room := 0.2 * (last - first):
                low, high = max(low, first - room), min(high, last + room)
        limits.append((float(low), float(high)))
    return tuple(limits)


def choosing_k(
    dataset: Dataset, experiment: Experiment, axes: tuple[str, str], limits: Limits | None = None
) -> Lesson:
    """The lesson on two features alone, for every k from 1 to the experiment's."""
    plane = plane_for(dataset, replace(experiment, features=axes), axes)
    arguments = replace(experiment, features=axes), axes, limits or view_limits(plane)
    scores, regions = results([Task(work, dataset, arguments) for work in (_scores, _regions)])
    return Lesson(*_view(dataset, *arguments), scores, regions)


def _view(
    dataset: Dataset, experiment: Experiment, axes: tuple[str, str], limits: Limits
) -> tuple[Plane, Ints]:
    plane = replace(plane_for(dataset, experiment, axes), limits=np.array(limits))
    low, high = plane.limits.T
    inside = np.flatnonzero(((plane.points >= low) & (plane.points <= high)).all(axis=1))
    # Counted from the end, where the rows added by hand are.
    return plane, inside[:: -max(-(-len(inside) // MOST_DRAWN), 1)]


def _scores(
    dataset: Dataset, experiment: Experiment, axes: tuple[str, str], limits: Limits
) -> Scores:
    _, drawn = _view(dataset, experiment, axes, limits)
    tried = [experiment.with_parameters(k=k + 1) for k in range(experiment.parameters["k"])]
    found = {}
    for index, result in evaluations(dataset, tried):
        wrong = np.isin(drawn, result.rows[result.predicted != result.truth])
        found[index] = result.accuracy, result.confusion, wrong
    own = {i: each.accuracy.value for i, each in evaluations(dataset, tried, on_training=True)}
    validation, confusion, mistakes = zip(*(found[i] for i in sorted(found)), strict=True)
    return Scores(
        list(validation),
        [own[i] for i in sorted(own)],
        np.array(confusion),
        np.array(mistakes),
        result.baseline_accuracy,
        result.commonest,
        result.validation,
    )


def _regions(
    dataset: Dataset, experiment: Experiment, axes: tuple[str, str], limits: Limits
) -> Ints:
    """Pixels that get the same class at every k are of one kind, and kinds are what is painted."""
    plane, drawn = _view(dataset, experiment, axes, limits)
    model = fit(dataset, experiment)
    kinds: dict[bytes, int] = {}

    def classify(points: Floats) -> Ints:
        *_, shares = votes(model, plane, points, experiment.parameters["k"])
        winners = np.array([each.argmax(axis=1) for each in shares], dtype=np.uint8).T.copy()
        return np.array([kinds.setdefault(row.tobytes(), len(kinds)) for row in winners])

    xs, ys = (np.linspace(*ends, size) for ends, size in zip(limits, GRID[::-1], strict=True))
    probes = plane.points[drawn[:: max(-(-len(drawn) // _MOST_PROBES), 1)]]
    painted = paint(classify, xs, ys, probes)
    table = np.frombuffer(b"".join(kinds), dtype=np.uint8).reshape(len(kinds), -1)
    return np.ascontiguousarray(table.T).take(painted, axis=1)


def votes(
    model: Fitted, plane: Plane, points: Floats, most: int
) -> tuple[Floats, Ints, Iterator[Floats]]:
    """The neighbours' distances and positions, and the classes' shares at each k up to `most`."""
    order = [plane.layout.names.index(name) for name in model.layout.names]
    knn = model.estimator
    distances, found = knn.kneighbors(model.preparation.transform(plane.snapped(points)[:, order]))
    labels = np.asfortranarray(knn.classes_[knn.labels_].astype(np.int16)[found])
    say = vote_weights(distances, knn.weights)
    return distances, found, vote_shares(say, labels, len(model.classes), range(1, most + 1))


def name_places(regions: Ints) -> dict[int, tuple[int, int]]:
    """For each class, the pixel deepest inside what it holds at most ks, for its name."""
    some = regions[:: -(-len(regions) // 10), ::3, ::3]
    places = {}
    for label in np.unique(some).tolist():
        held = (some == label).sum(axis=0)
        depth = distance_transform_edt(np.pad(held == held.max(), 1))[1:-1, 1:-1]
        row, column = np.unravel_index(depth.argmax(), depth.shape)
        if depth.max() >= 3:
            places[label] = 3 * int(column), 3 * int(row)
    return places
