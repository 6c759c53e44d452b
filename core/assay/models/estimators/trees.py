"""Quinlan's ID3 and C4.5.

Both take `categories`: for each column its number of categories, which arrive as the codes
0, 1, 2 and so on, or 0 for a column of numbers. Missing values are NaN.
"""

from collections.abc import Sequence
from typing import Self

import numpy as np

from assay.arrays import Floats, Ints
from assay.models.estimators.base import Classifier
from assay.models.trees.gains import Training
from assay.models.trees.growing import grow_c45, grow_id3
from assay.models.trees.nodes import Node, Question
from assay.models.trees.pruning import Pruner


class TreeClassifier(Classifier):
    takes_gaps = True
    root_: Node

    def predict_proba(self, X: Floats) -> Floats:
        X = self._new_rows(X)
        return self.root_.probabilities(X)

    def as_seen(self, X: Floats, y: Ints) -> Training:
        """The rows as the tree saw them when it chose its questions."""
        return Training(X, y, len(self.classes_), self.categories or [0] * X.shape[1])


class C45Classifier(TreeClassifier):
    """C4.5, release 8: gain ratio, thresholds, fractional missing values and pruning.

    `pruning` is 'raise' (a subtree may give way to a leaf or to its largest branch), 'replace'
    (to a leaf only) or 'none'. A lower `confidence` prunes more.
    """

    def __init__(
        self,
        categories: Sequence[int] | None = None,
        confidence: float = 0.25,
        min_leaf: int = 2,
        pruning: str = "raise",
    ) -> None:
        self.categories = categories
        self.confidence = confidence
        self.min_leaf = min_leaf
        self.pruning = pruning

    def fit(self, X: Floats, y: Ints) -> Self:
        training = self.as_seen(*self._training_rows(X, y))
        self.root_ = grow_c45(training, self.min_leaf)
        if self.pruning != "none":
            Pruner(training, self.confidence, raising=self.pruning == "raise").prune(self.root_)
        return self


class ID3Classifier(TreeClassifier):
    """ID3: information gain, one branch per category and no pruning.

    ID3 knows only categories, so numbers are first cut into `bins` ranges of about equal counts.
    """

    def __init__(
        self, categories: Sequence[int] | None = None, bins: int = 4, max_depth: int | None = None
    ) -> None:
        self.categories = categories
        self.bins = bins
        self.max_depth = max_depth

    def fit(self, X: Floats, y: Ints) -> Self:
        X, y = self._training_rows(X, y)
        self.questions_ = [
            Question(column, size) if size else _ranges(column, X[:, column], self.bins)
            for column, size in enumerate(self.categories or [0] * X.shape[1])
        ]
        self.root_ = grow_id3(self.as_seen(X, y), self.max_depth)
        for node in self.root_.walk():
            node.question = node.question and self.questions_[node.question.column]
        return self

    def as_seen(self, X: Floats, y: Ints) -> Training:
        """The rows with every number replaced by the code of its range."""
        codes = np.array([q.answers(X[:, q.column]) for q in self.questions_], dtype=float)
        return Training(codes.T, y, len(self.classes_), [q.branches for q in self.questions_])


def _ranges(column: int, values: Floats, bins: int) -> Question:
    known = values[~np.isnan(values)]
    distinct = np.unique(known)
    if len(distinct) < 2:
        return Question(column, 2, (float(known[0]) if len(known) else 0.0,))
    cuts = distinct[:-1]
    if len(distinct) > bins:
        quantiles = np.quantile(known, np.arange(1, bins) / bins, method="inverted_cdf")
        cuts = np.unique(np.minimum(quantiles, cuts[-1]))
    return Question(column, len(cuts) + 1, tuple(cuts.tolist()))
