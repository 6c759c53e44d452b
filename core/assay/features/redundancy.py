"""How well the other features predict each one, which pair correlations can miss."""

from dataclasses import dataclass

import numpy as np

from assay.arrays import Floats
from assay.data.splitting import deal
from assay.features.rows import Rows
from assay.models.preparation import Needs, Preparer

MOST_HELPERS = 3
_RIDGE = 1e-6
"""Keeps the equations solvable where one column is exactly a sum of others."""


@dataclass(frozen=True)
class Redundancy:
    name: str
    explained: float
    """R² of a straight-line fit on all the others, on rows that the fit did not see."""
    helpers: tuple[str, ...]
    """The few that do most of that."""
    closest: float
    """The strongest correlation with any one other, whatever its sign."""


def redundancy(rows: Rows) -> list[Redundancy]:
    """For each numeric feature, the most predictable first."""
    rows = rows.only(np.flatnonzero(~np.array(rows.layout.categorical, dtype=bool)).tolist())
    part = deal(rows.y, rows.groups, 10, rows.context.seed)
    if len(rows.names) < 2 or not part.any():
        return []
    missed, spread = np.zeros((2, len(rows.names)))
    for fold in np.unique(part):
        preparer = Preparer(rows.layout, Needs()).fit(rows.X[part != fold])
        training, test = (preparer.transform(rows.X[side]) for side in (part != fold, part == fold))
        # A column of the inverse, over its diagonal entry, is one feature's regression on the rest.
        inverse = np.linalg.inv(_covariance(training))
        known = ~np.isnan(rows.X[part == fold])
        missed += (known * (test @ inverse / inverse.diagonal()) ** 2).sum(axis=0)
        spread += (known * test**2).sum(axis=0)
    explained = (1 - missed / np.where(spread > 0, spread, np.nan)).clip(0)
    matrix = _covariance(Preparer(rows.layout, Needs()).fit(rows.X).transform(rows.X))
    pairs = np.abs(matrix - np.diag(matrix.diagonal())).max(axis=0)
    return [
        Redundancy(
            rows.names[i],
            float(explained[i]),
            tuple(rows.names[j] for j in _helpers(matrix, i, explained[i])),
            float(pairs[i]),
        )
        for i in rows.best_first(explained)
        if spread[i] > 0
    ]


def _covariance(X: Floats) -> Floats:
    return np.asarray(X.T @ X / len(X) + _RIDGE * np.eye(X.shape[1]))


def _helpers(matrix: Floats, target: int, explained: float) -> list[int]:
    """Keep adding the column that explains most of what is left, until little is."""
    left, found = matrix.copy(), list[int]()
    while len(found) < MOST_HELPERS and 1 - left[target, target] < explained - 0.02:
        gains = left[target] ** 2 / left.diagonal().clip(_RIDGE)
        gains[[target, *found]] = -1
        found.append(best := int(gains.argmax()))
        left -= np.outer(left[best], left[best]) / max(left[best, best], _RIDGE)
    return found
