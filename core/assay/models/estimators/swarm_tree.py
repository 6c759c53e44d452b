"""C4.5 with its attributes and pruning chosen by a particle swarm."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from assay.arrays import Floats, Ints
from assay.data.splitting import deal, draw
from assay.models.estimators.trees import TreeClassifier
from assay.models.swarm import Generation, Swarm
from assay.models.trees.gains import Training
from assay.models.trees.growing import grow_c45
from assay.models.trees.nodes import Node
from assay.models.trees.pruning import Pruner

USED_FROM = 0.5
"""The tree may use an attribute whose weight is at least this."""
CONFIDENCES = (0.01, 0.05, 0.1, 0.25, 0.5)
MIN_LEAVES = (1, 2, 5, 10, 20)
INNER_FOLDS = 3
THRIFT = 1e-6
"""The fitness lost by using every attribute: only enough to settle a tie."""


class Recipe(NamedTuple):
    """What a particle's position means: a weight for each attribute, then two pruning settings."""

    used: tuple[int, ...]
    confidence: float
    min_leaf: int

    @classmethod
    def at(cls, position: Floats) -> "Recipe":
        weights, confidence, min_leaf = position[:-2], position[-2], position[-1]
        used = np.flatnonzero(weights >= min(USED_FROM, weights.max()))
        return cls(
            tuple(used.tolist()),
            CONFIDENCES[round(confidence * (len(CONFIDENCES) - 1))],
            MIN_LEAVES[round(min_leaf * (len(MIN_LEAVES) - 1))],
        )

    def grow(self, training: Training) -> Node:
        root = grow_c45(training, self.min_leaf)
        Pruner(training, self.confidence).prune(root)
        return root


def plain_position(attributes: int) -> Floats:
    """Where a particle means plain C4.5: every attribute, confidence 0.25 and leaves of 2."""
    return np.array([*[0.75] * attributes, 0.75, 0.25])


class SwarmC45Classifier(TreeClassifier):
    """Searches on inner folds of at most about `search_rows` rows, then grows a tree on them all.

    One particle starts as plain C4.5, so the swarm leaves it only for something at least as good.
    """

    def __init__(
        self,
        categories: Sequence[int] | None = None,
        particles: int = 10,
        generations: int = 8,
        inertia: float = 0.7,
        c1: float = 1.5,
        c2: float = 1.5,
        search_rows: int = 2000,
        random_state: int = 0,
    ) -> None:
        self.categories = categories
        self.particles = particles
        self.generations = generations
        self.inertia = inertia
        self.c1 = c1
        self.c2 = c2
        self.search_rows = search_rows
        self.random_state = random_state

    def fit(self, X: Floats, y: Ints, groups: Ints | None = None) -> Self:
        for _ in self.fit_in_steps(X, y, groups):
            pass
        return self

    def fit_in_steps(self, X: Floats, y: Ints, groups: Ints | None = None) -> Iterator[Generation]:
        """Search, pausing after each generation. The tree is grown after the last."""
        X, y = self._training_rows(X, y)
        folds = inner_folds(y, groups, self.search_rows, self.random_state)
        categories = np.array(self.categories or [0] * X.shape[1])

        @cache
        def fitness(recipe: Recipe) -> float:
            used, right = np.array(recipe.used), []
            for train, test in folds:
                rows = X[np.ix_(train, used)]
                root = recipe.grow(
                    Training(rows, y[train], len(self.classes_), categories[used].tolist())
                )
                right.append(root.probabilities(X[np.ix_(test, used)]).argmax(axis=1) == y[test])
            return np.concatenate(right).mean() - THRIFT * len(used) / X.shape[1] if folds else 0.0

        swarm = Swarm(
            particles=self.particles,
            generations=self.generations,
            inertia=self.inertia,
            c1=self.c1,
            c2=self.c2,
            seed=self.random_state,
        )
        for generation in swarm.search(
            lambda positions: np.array([fitness(Recipe.at(place)) for place in positions]),
            X.shape[1] + 2,
            start=plain_position(X.shape[1]),
        ):
            self.weights_ = generation.best_position[:-2]
            self.recipe_ = Recipe.at(generation.best_position)
            yield generation
        self.root_ = self.recipe_.grow(self.as_seen(X, y))

    def as_seen(self, X: Floats, y: Ints) -> Training:
        """The rows with the unused attributes made constant, so that none can be asked about."""
        used = np.isin(np.arange(X.shape[1]), self.recipe_.used)
        return super().as_seen(np.where(used, X, 0), y)


def inner_folds(y: Ints, groups: Ints | None, most_rows: int, seed: int) -> list[tuple[Ints, Ints]]:
    """The training and test rows of each inner fold. A single group leaves nothing to test on."""
    rows = np.arange(len(y))
    if len(y) > most_rows:
        # Rows are drawn singly, which thins large groups instead of dropping them.
        rows = rows[draw(y, None, most_rows / len(y), seed)]
    part = deal(y[rows], None if groups is None else np.asarray(groups)[rows], INNER_FOLDS, seed)
    return [(rows[part != i], rows[part == i]) for i in np.unique(part) if (part != i).any()]
