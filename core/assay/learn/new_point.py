"""How the neighbours vote on one new point, at every k."""

from dataclasses import dataclass, replace

import numpy as np

from assay.arrays import Floats, Ints
from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import fit
from assay.evaluation.plane import plane_for
from assay.evaluation.running.cache import cached
from assay.learn.choosing_k import votes
from assay.words import count, listing


@dataclass(frozen=True)
class Ballot:
    at: tuple[float, float]
    neighbours: Ints
    """Positions in the table, nearest first, with one more than the largest k if there is one."""
    distances: Floats
    """In the units that the model sees, after scaling."""
    shares: Floats
    """One row for each k, one column for each class."""
    units: tuple[float, ...] | None
    """How much of each axis makes a distance of 1. None if an axis holds categories."""
    classes: tuple[str, ...]
    weighted: bool

    def tied_distances(self) -> list[bool]:
        """Whether each neighbour is exactly as far away as another."""
        return [bool((self.distances == each).sum() > 1) for each in self.distances]

    def verdict(self, k: int) -> str:
        shares = self.shares[k - 1]
        winner, level = self.classes[shares.argmax()], np.flatnonzero(shares == shares.max())
        if len(level) > 1:
            tied = listing(self.classes[i] for i in level)
            text = f"A tie between {tied}. The first class, {winner}, takes it."
        elif self.weighted:
            text = f"{winner} wins with {shares.max():.0%} of the vote, weighted by nearness."
        else:
            text = f"{winner} wins with {round(shares.max() * k)} of {count(k, 'vote')}."
        if k < len(self.distances) and self.distances[k] == self.distances[k - 1]:
            text += " The last place is tied; a fixed shuffle fills it."
        return text


@cached
def ballot(
    dataset: Dataset, experiment: Experiment, axes: tuple[str, str], at: tuple[float, float]
) -> Ballot:
    """The vote at `at`, on the two features alone, for every k from 1 to the experiment's."""
    experiment, most = replace(experiment, features=axes), experiment.parameters["k"]
    plane, model = plane_for(dataset, experiment, axes), fit(dataset, experiment)
    model.estimator.set_params(k=most + 1)
    distances, found, shares = votes(model, plane, np.array([at]), most)
    units = None
    if not any(plane.layout.categorical):
        spreads = dict(zip(model.layout.names, model.preparation.steps[0].spread_, strict=True))
        units = tuple(float(spreads[name]) for name in axes)
    weighted = experiment.parameters["weights"] == "distance"
    x, y = plane.snapped(np.array([at]))[0].tolist()
    return Ballot(
        (x, y), found[0], distances[0], np.vstack(list(shares)), units, dataset.classes, weighted
    )
