from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import numpy as np

from assay.arrays import Floats
from assay.models.estimators.neighbours import NearestNeighbours, vote_shares, vote_weights
from assay.models.parameters import Choice, Number, Settings
from assay.models.spec import Context, Estimator, ModelSpec, Shortcut

DEPTH = 50
"""Every search goes this deep, or to a multiple of it, so that other ks need no new one."""


def build(settings: Settings, context: Context) -> Estimator:
    return NearestNeighbours(**settings)


def _base(settings: Settings) -> Settings:
    return {"k": -(-settings["k"] // DEPTH) * DEPTH, "metric": settings["metric"]}


def _search(estimator: Estimator, X: Floats) -> tuple[Any, ...]:
    distances, found = estimator.kneighbors(X)
    labels = estimator.classes_[estimator.labels_].astype(np.int16)[found]
    # Only their ratios count, and in the search's own unit single precision loses nothing.
    distances = (distances / estimator.search_.unit).astype(np.float32)
    # Folds with fewer rows than the depth are padded, so that all folds stack.
    padding = ((0, 0), (0, estimator.k - found.shape[1]))
    return np.pad(distances, padding, "edge"), np.pad(labels, padding, "edge")


def _vote(work: tuple[Any, ...], wanted: Sequence[Settings], classes: int) -> Iterator[Floats]:
    distances, labels = work
    for weights, alike in groupby(wanted, key=lambda settings: settings["weights"]):
        ks = [settings["k"] for settings in alike]
        yield from vote_shares(vote_weights(distances[:, : max(ks)], weights), labels, classes, ks)


SPEC = ModelSpec(
    name="knn",
    title="Nearest neighbours (kNN)",
    summary="Gives a sample the class that most of the k most similar known samples have.",
    parameters=(
        Number(
            name="k",
            label="Neighbours (k)",
            help="How many neighbours vote. A small k follows noise; a large k blurs the classes.",
            default=5,
            low=1,
            high=1000,
            whole=True,
            stops=(*range(1, DEPTH + 1), 60, 75, 100),
            tune=tuple(range(1, DEPTH + 1)),
            counts_rows=True,
        ),
        Choice(
            name="weights",
            label="Votes",
            help="Each neighbour has one vote, or nearer neighbours have more say.",
            default="uniform",
            options={"uniform": "Equal", "distance": "By distance"},
            tune=("uniform", "distance"),
        ),
        Choice(
            name="metric",
            label="Distance",
            help="Euclidean is the straight line. Manhattan adds up the gap in each feature.",
            default="euclidean",
            options={"euclidean": "Euclidean", "manhattan": "Manhattan"},
            tune=("euclidean", "manhattan"),
        ),
    ),
    build=build,
    curve="k",
    cost=0.015,
    growth=1.8,
    open_ended=False,
    threads=True,
    shortcut=Shortcut(_base, _search, _vote),
)
