"""Scoring sets of features with a model, on inner folds of the training rows."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from assay.arrays import Floats, Ints
from assay.data.splitting import deal, draw
from assay.errors import AssayError
from assay.features.rows import Rows
from assay.models.building import PreparedModel
from assay.models.parameters import Settings
from assay.models.spec import ModelSpec

INNER_FOLDS = 5
SHUFFLES = 3
_ROW_LIMITS, _USUAL_ROW_LIMIT = {"bayes": 20_000, "knn": 2500}, 2000


def search_rows(spec: ModelSpec, rows: int) -> int:
    """A search makes hundreds of fits, so on a long table it uses only this many rows."""
    return min(rows, _ROW_LIMITS.get(spec.name, _USUAL_ROW_LIMIT))


class Judge:
    def __init__(self, rows: Rows, spec: ModelSpec, settings: Settings) -> None:
        seed, total = rows.context.seed, len(rows.y)
        if (limit := search_rows(spec, total)) < total:
            # Rows are drawn singly, which thins large groups instead of dropping them.
            rows = rows.at(np.flatnonzero(draw(rows.y, None, limit / total, seed)))
        part = deal(rows.y, rows.groups, INNER_FOLDS, seed)
        if not part.any():
            raise AssayError(
                "There are too few separate samples to try sets of features on. "
                "Use the correlation filter or a ranking."
            )
        self.rows, self.spec, self.settings = rows, spec, spec.settings(settings)
        self.folds = [
            (rows.at(np.flatnonzero(part != i)), rows.at(np.flatnonzero(part == i)))
            for i in np.unique(part)
        ]
        # On a sample, accuracy is too coarse to rank close sets. The shares of a vote are finer.
        self._by_votes = spec.name == "knn" and limit < total
        self._scores: dict[tuple[int, ...], float] = {}

    def score(self, columns: Sequence[int]) -> float:
        """How well the model does, out of fold, from these columns: as a rule, its accuracy."""
        key = tuple(sorted(columns))
        if key not in self._scores:
            credit = self._vote_credit(key) if self._by_votes else self._right(key)
            self._scores[key] = credit / len(self.rows.y)
        return self._scores[key]

    def _right(self, columns: Sequence[int]) -> float:
        answers = self._summed(columns) if self._adds_up else self._refitted(columns)
        right = (a == test.y for a, (_, test) in zip(answers, self.folds, strict=True))
        return float(sum(map(np.count_nonzero, right)))

    def _vote_credit(self, columns: Sequence[int]) -> float:
        """For each row, one less half its Brier score, which is 1 or 0 for a unanimous vote."""
        credit = 0.0
        for training, test in self.folds:
            model = self._fitted(training.only(columns))
            shares = model.predict_proba(test.X[:, list(columns)])
            own = shares[test.y[:, None] == model.classes_].sum()
            credit += own + (len(shares) - (shares**2).sum()) / 2
        return credit

    def importance(self, sets: Sequence[Sequence[int]]) -> Floats:
        """The accuracy lost, out of fold, when each set of columns is shuffled as one."""
        random, lost = np.random.RandomState(self.rows.context.seed), np.zeros(len(sets))
        for training, test in self.folds:
            model = self._fitted(training)
            right = np.count_nonzero(model.predict(test.X) == test.y)
            donors = np.concatenate([random.permutation(len(test.y)) for _ in range(SHUFFLES)])
            X, y = np.tile(test.X, (SHUFFLES, 1)), np.tile(test.y, SHUFFLES)
            for i, columns in enumerate(sets):
                shuffled = X.copy()
                shuffled[:, columns] = test.X[:, columns][donors]
                lost[i] += right - np.count_nonzero(model.predict(shuffled) == y) / SHUFFLES
        return lost / len(self.rows.y)

    def _fitted(self, training: Rows) -> PreparedModel:
        model = PreparedModel(self.spec, self.settings, training.context)
        return model.fit(training.X, training.y, training.groups)

    def _refitted(self, columns: Sequence[int]) -> list[Ints]:
        return [
            self._fitted(training.only(columns)).predict(test.X[:, list(columns)])
            for training, test in self.folds
        ]

    def _summed(self, columns: Sequence[int]) -> list[Ints]:
        return [
            classes[sum((evidence[i] for i in columns), prior).argmax(axis=0)]
            for classes, prior, evidence in self._evidence
        ]

    @cached_property
    def _adds_up(self) -> bool:
        """Whether a feature's evidence is the same in any company, so that one fit serves all.

        Multinomial shares, filling gaps from other columns, and the variance floor of unscaled
        columns each tie a feature to the others.
        """
        context = self.rows.context
        return (
            self.spec.name == "bayes"
            and self.settings["kind"] != "multinomial"
            and (context.impute, context.scale != "none") == ("median", True)
            and all(np.ptp(training.y) for training, _ in self.folds)
        )

    @cached_property
    def _evidence(self) -> list[tuple[Ints, Floats, list[Floats]]]:
        found = []
        for training, test in self.folds:
            model = self._fitted(training)
            bayes, prepared = model.estimator_, model.preparer_.transform(test.X)
            evidence = [weigh(x) for weigh, x in zip(bayes.evidence_, prepared.T, strict=True)]
            found.append((bayes.classes_, bayes.log_prior_[:, None], evidence))
        return found
