"""The k-nearest-neighbours vote, arranged so that one search serves every k."""

from collections.abc import Iterable, Iterator
from typing import Self

import numpy as np

from assay.arrays import Floats, Ints
from assay.models.estimators.base import Classifier
from assay.models.estimators.search import NeighbourSearch


def vote_weights(distances: Floats, weights: str) -> Floats:
    """Each neighbour's say. By distance, exact matches share the whole vote."""
    if weights == "uniform":
        return np.broadcast_to(np.ones(1), distances.shape)
    with np.errstate(divide="ignore"):
        say: Floats = np.where(distances[:, :1] == 0, distances == 0, 1 / distances.astype(float))
    return say


def vote_shares(say: Floats, labels: Ints, classes: int, ks: Iterable[int]) -> Iterator[Floats]:
    """Each class's share of the vote at each k. Rising ks cost one more neighbour each."""
    rows = np.arange(len(labels))
    tally, counted = np.zeros((classes, len(rows))), 0
    for k in ks:
        if k < counted:
            tally[:], counted = 0, 0
        for place in range(counted, min(k, labels.shape[1])):
            tally.ravel()[labels[:, place].astype(np.intp) * len(rows) + rows] += say[:, place]
        counted = k
        yield (tally / tally.sum(axis=0)).T


class NearestNeighbours(Classifier):
    """scikit-learn's `KNeighborsClassifier`, with a quicker search and a stated rule for ties."""

    def __init__(self, k: int = 5, weights: str = "uniform", metric: str = "euclidean") -> None:
        self.k = k
        self.weights = weights
        self.metric = metric

    def fit(self, X: Floats, y: Ints) -> Self:
        X, self.labels_ = self._training_rows(X, y)
        self.search_ = NeighbourSearch(X, self.metric)
        return self

    def kneighbors(self, X: Floats) -> tuple[Floats, Ints]:
        """The distances and training positions of each row's k neighbours, nearest first."""
        queries = self._new_rows(X)
        return self.search_.nearest(queries, self.k)

    def predict_proba(self, X: Floats) -> Floats:
        distances, found = self.kneighbors(X)
        say = vote_weights(distances, self.weights)
        return next(vote_shares(say, self.labels_[found], len(self.classes_), [self.k]))
