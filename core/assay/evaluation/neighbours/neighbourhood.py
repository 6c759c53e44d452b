"""Each scored row's nearest training rows, fold by fold."""

from dataclasses import dataclass

import numpy as np

from assay.arrays import Floats, Ints
from assay.data.dataset import Dataset
from assay.errors import AssayError
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import explaining_failure
from assay.evaluation.folds import folds_for
from assay.evaluation.runner import expected_seconds, needs_process, prepared_fold
from assay.evaluation.running.scheduler import results
from assay.evaluation.running.tasks import Task
from assay.models.estimators.search import NeighbourSearch
from assay.models.specs.knn import DEPTH

_MOST_TASKS = 40


@dataclass(frozen=True)
class Neighbourhoods:
    rows: Ints
    """The positions of the scored rows, in the file's order."""
    distances: Floats
    neighbours: Ints
    """For each scored row, the positions of its neighbours in other folds, nearest first."""


def neighbourhoods(dataset: Dataset, experiment: Experiment) -> Neighbourhoods:
    """At least the experiment's k neighbours, and as many more as one search gives anyway."""
    if experiment.model != "knn":
        raise AssayError(f"This works with nearest neighbours (knn), not with {experiment.model}.")
    folds = folds_for(dataset, experiment)
    depth = min(-(-experiment.parameters["k"] // DEPTH) * DEPTH, folds.smallest_training)
    search = experiment.with_parameters(k=depth, weights="uniform")
    isolated = needs_process(search, expected_seconds(dataset, search))
    blocks = (range(start, folds.count, _MOST_TASKS) for start in range(_MOST_TASKS))
    tasks = [Task(_search, dataset, (search, block), isolated) for block in blocks if block]
    parts = [part for block in results(tasks) for part in block]
    rows, distances, found = map(np.concatenate, zip(*parts, strict=True))
    order = np.argsort(rows)
    return Neighbourhoods(rows[order], distances[order], found[order])


def _search(
    dataset: Dataset, experiment: Experiment, folds: range
) -> list[tuple[Ints, Floats, Ints]]:
    parts: list[tuple[Ints, Floats, Ints]] = []
    with explaining_failure(experiment):
        for fold in folds:
            part = prepared_fold(dataset, experiment, fold)
            search = NeighbourSearch(part.X_training, experiment.parameters["metric"])
            distances, found = search.nearest(part.X_scored, experiment.parameters["k"])
            parts.append((part.scored, distances, part.training[found].astype(np.int32)))
    return parts
