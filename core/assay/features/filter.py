"""The correlation filter: as many features as can be kept with no pair beyond a cut-off."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array

from assay.arrays import Flags, Floats, Ints
from assay.data.correlation import Method, correlation_matrix, is_exact
from assay.features.independent import largest_unlinked, linked_groups
from assay.features.outcome import FORCED, Outcome
from assay.features.rankings import gain_beyond_chance
from assay.features.rows import Rows
from assay.words import count

FEWEST_SHARED_ROWS = 5
"""Columns with many gaps may meet in a few rows only, where any two look correlated."""
_BLOCK_CELLS = 2**23


@dataclass(frozen=True)
class Associations:
    """Features are in order of name here, so that the file's order cannot sway the result."""

    names: tuple[str, ...]
    matrix: Floats
    """The correlation of two numbers, Cramér's V of two categories, and NaN for one of each."""
    categorical: tuple[bool, ...]
    merit: Floats
    exact: bool
    order: Ints
    """The places of the features here, in the order that they were given."""

    @classmethod
    def of(cls, rows: Rows, measure: Method = "pearson") -> "Associations":
        by_name = np.argsort(rows.names)
        rows = rows.only(by_name.tolist())
        categorical = np.array(rows.layout.categorical)
        numbers = rows.X[:, ~categorical]
        matrix = np.full((len(categorical), len(categorical)), np.nan, dtype=np.float32)
        if numbers.size:
            matrix[np.ix_(~categorical, ~categorical)] = correlation_matrix(numbers, measure)
        if categorical.any():
            matrix[np.ix_(categorical, categorical)] = _cramers_matrix(rows.X[:, categorical])
        matrix = np.maximum(matrix, matrix.T)  # Rounding may have left the two halves unequal.
        if not (known := ~np.isnan(rows.X)).all():
            shared = known.T.astype(np.float32) @ known.astype(np.float32)
            matrix[shared < FEWEST_SHARED_ROWS] = np.nan
        merit, exact = gain_beyond_chance(rows), is_exact(numbers, measure)
        return cls(rows.names, matrix, rows.layout.categorical, merit, exact, by_name.argsort())

    def links(self, cut_off: float) -> Flags:
        links: Flags = np.abs(self.matrix) > np.float32(cut_off)
        np.fill_diagonal(links, False)
        return links

    def groups(self, cut_off: float) -> list[tuple[str, ...]]:
        """Features joined by correlations beyond the cut-off, largest group first."""
        groups = sorted(linked_groups(self.links(cut_off)), key=len, reverse=True)
        return [tuple(self.names[i] for i in group) for group in groups]

    def filter(self, cut_off: float, keep: Collection[str] = (), explain: bool = True) -> Outcome:
        """Forced features stay, even beside each other, and rule out their partners."""
        links, forced = self.links(cut_off), np.isin(self.names, list(keep))
        free = np.flatnonzero(~forced & ~links[forced].any(axis=0))
        found, proven = largest_unlinked(links[free].take(free, axis=1), self.merit[free])
        kept = forced.copy()
        kept[free[found]] = True
        reasons = {
            name: FORCED if forced[i] else self._reason(i, links[i], kept, cut_off)
            for i, name in enumerate(self.names if explain else ())
        }
        notes = []
        if links[np.ix_(forced, forced)].any():
            notes.append("Some of the features that you chose to keep are beyond the cut-off.")
        if not proven:
            notes.append("A group was too tangled to search in full, so a few more might fit.")
        if not self.exact:
            notes.append("The table is large, so these rank correlations are close estimates.")
        return Outcome(tuple(self.names[i] for i in self.order if kept[i]), reasons, tuple(notes))

    def _reason(self, i: int, linked: Flags, kept: Flags, cut_off: float) -> str:
        if kept[i]:
            if not linked.any():
                return f"No correlation beyond {cut_off:g}."
            return f"Stands in for {count(int(np.sum(linked & ~kept)), 'dropped feature')}."
        partner = int(np.where(linked & kept, np.abs(self.matrix[i]), 0).argmax())
        figure = f"{'V' if self.categorical[i] else 'r'} = {self.matrix[i, partner]:.4f}"
        return f"Correlates with {self.names[partner]}, which is kept ({figure})."


def _cramers_matrix(codes: Floats) -> Floats:
    """`cramers_v` of every pair from products of 0-or-1 columns. A gap is one more category."""
    cells = np.array([np.unique(column, return_inverse=True)[1] for column in codes.T])
    widths = cells.max(axis=1) + 1
    starts = np.cumsum(widths) - widths
    cells += starts[:, None]
    weights = 1 / np.sqrt(np.bincount(cells.ravel()))
    places = np.tile(np.arange(len(codes)), len(cells)), cells.ravel()
    sparse = csc_array((weights[cells.ravel()], places))
    # With few categories a dense product is many times quicker; with many it would not fit.
    marks = sparse.toarray() if np.prod(sparse.shape) <= _BLOCK_CELLS else sparse
    strength = np.empty((len(cells), len(cells)))
    for i, (start, width) in enumerate(zip(starts, widths, strict=True)):
        squares = ((marks[:, start:].T @ marks[:, start : start + width]) ** 2).sum(axis=1)
        strength[i, i:] = strength[i:, i] = np.add.reduceat(squares, starts[i:] - start) - 1
    freedom = np.minimum.outer(widths, widths) - 1
    return np.asarray(np.sqrt((strength / np.where(freedom, freedom, np.nan)).clip(0, 1)))
