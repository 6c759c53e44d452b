"""The k-nearest-mean classifier, also known as local-mean nearest neighbours."""

from typing import Self

import numpy as np
from sklearn.neighbors import NearestNeighbors

from assay.arrays import Floats, Ints
from assay.models.estimators.base import Classifier


class NearestMeanClassifier(Classifier):
    """Chooses the class whose `k` members nearest to a sample have the closest mean.

    A class with fewer than `k` members uses them all. Probabilities are in proportion to the
    inverse square of the distance to each mean.
    """

    def __init__(self, k: int = 5) -> None:
        self.k = k

    def fit(self, X: Floats, y: Ints) -> Self:
        X, y = self._training_rows(X, y)
        self.members_ = [X[y == code] for code in range(len(self.classes_))]
        self.searches_ = [
            NearestNeighbors(
                n_neighbors=min(self.k, len(members)),
                # Beyond a few columns a tree search visits most rows anyway, and more slowly.
                algorithm="kd_tree" if X.shape[1] <= 6 else "brute",
            ).fit(members)
            for members in self.members_
        ]
        return self

    def predict_proba(self, X: Floats) -> Floats:
        X = self._new_rows(X)
        squares = np.empty((len(X), len(self.classes_)))
        for code, (members, search) in enumerate(zip(self.members_, self.searches_, strict=True)):
            means = search.kneighbors_graph(X) @ members / search.n_neighbors
            squares[:, code] = ((X - means) ** 2).sum(axis=1)
        least = squares.min(axis=1, keepdims=True)
        closeness = np.divide(least, squares, out=np.ones_like(squares), where=squares > least)
        shares: Floats = closeness / closeness.sum(axis=1, keepdims=True)
        return shares
