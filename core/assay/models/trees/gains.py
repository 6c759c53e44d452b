"""How much each column tells about the class at one node, for all the columns at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from assay.arrays import Flags, Floats, Ints
from assay.models.trees.nodes import SLACK, Cases, Question

CELLS = 100_000
"""Columns are taken in blocks of about this many cells, which stay in the processor's cache."""
LEAST_GAP = 1e-5
"""C4.5 puts no threshold between two values that are closer than this."""
FINE_SPAN = 1e-3
"""A column that spans less is in tiny units, and would lose most thresholds to LEAST_GAP."""


def bits(weights: Floats) -> Floats:
    """w log2 w, the term from which every entropy is summed. It is zero at zero."""
    terms: Floats = weights * np.log2(np.maximum(weights, 1e-300))
    return terms


def entropy(counts: Floats) -> Floats:
    """The entropy in bits of class counts along the last axis."""
    shares = counts / np.maximum(counts.sum(axis=-1, keepdims=True), 1e-300)
    mixed: Floats = 0.0 - bits(shares).sum(axis=-1)
    return mixed


@dataclass(frozen=True)
class Gains:
    """The best split of each column at one node."""

    allowed: Flags
    gain: Floats
    """The fall in entropy, less C4.5's charge for choosing among thresholds."""
    split_entropy: Floats
    """The entropy of the branches' sizes, with the missing values as one more branch."""
    threshold: Floats
    """Halfway between the values on either side of a numeric split."""

    @property
    def ratio(self) -> Floats:
        divides = self.split_entropy > SLACK
        return np.where(divides, self.gain / np.maximum(self.split_entropy, SLACK), 0)


class Training:
    """Training rows laid out for finding splits.

    `categories` holds each column's number of categories, or 0 for a column of numbers.
    """

    def __init__(self, X: Floats, y: Ints, classes: int, categories: Sequence[int]) -> None:
        self.columns = np.ascontiguousarray(X.T)
        self.y = y.astype(np.min_scalar_type(classes))
        self.classes = classes
        self.categories = np.array(categories, dtype=np.intp)
        self.has_gaps = bool(np.isnan(self.columns).any())

        self._numeric = np.flatnonzero(self.categories == 0)
        numbers = self.columns[self._numeric]
        span = np.fmax.reduce(numbers, axis=1) - np.fmin.reduce(numbers, axis=1)
        self._least_gap = np.where(span < FINE_SPAN, 0, LEAST_GAP)
        # Infinity sorts last as NaN does, but on NumPy's fast path.
        self._numbers = np.where(np.isnan(numbers), np.inf, numbers)

        # Every category of every column, and after each column's its gaps, has a row in one table.
        self._categorical = np.flatnonzero(self.categories)
        sizes = self.categories[self._categorical]
        self._gap_rows = np.cumsum(sizes + 1) - 1
        self._first_rows = self._gap_rows - sizes
        self._cells = np.empty((len(y), len(sizes)), dtype=np.intp)
        for i, column in enumerate(self._categorical.tolist()):
            answers = Question(column, sizes[i]).answers(self.columns[column])
            self._cells[:, i] = (self._first_rows[i] + answers) * classes + y
            self.has_gaps |= bool((answers == sizes[i]).any())

    def counts(self, cases: Cases) -> Floats:
        return cases.counts(self.y, self.classes)

    def gains(self, cases: Cases, min_leaf: float, c45: bool = True) -> Gains:
        """Each column's best split. `c45` adds that algorithm's restraints on thresholds."""
        found = np.zeros((4, len(self.columns)))
        if len(self._categorical):
            found[:3, self._categorical] = self._by_category(cases, min_leaf)
        step = max(CELLS // len(cases.rows), 1)
        for start in range(0, len(self._numeric) if len(cases.rows) > 1 else 0, step):
            block = slice(start, start + step)
            found[:, self._numeric[block]] = self._by_threshold(block, cases, min_leaf, c45)
        return Gains(found[0] > 0, *found[1:])

    def _by_category(self, cases: Cases, min_leaf: float) -> tuple[Flags, Floats, Floats]:
        weights = cases.weights.repeat(len(self._categorical)) if self.has_gaps else None
        size = (self._gap_rows[-1] + 1) * self.classes
        cells = np.bincount(self._cells.take(cases.rows, axis=0).ravel(), weights, size)
        table = cells.reshape(-1, self.classes).astype(float)
        total, sizes = cases.weights.sum(), table.sum(axis=1)
        split_entropy = -np.add.reduceat(bits(sizes / total), self._first_rows)
        table[self._gap_rows] = sizes[self._gap_rows] = 0
        known = np.add.reduceat(table, self._first_rows)
        before = bits(known.sum(axis=1)) - bits(known).sum(axis=1)
        after = np.add.reduceat(bits(sizes) - bits(table).sum(axis=1), self._first_rows)
        large_branches = np.add.reduceat(sizes > min_leaf - SLACK, self._first_rows)
        return large_branches >= 2, (before - after) / total, split_entropy

    def _by_threshold(
        self, block: slice, cases: Cases, min_leaf: float, c45: bool
    ) -> tuple[Flags, Floats, Floats, Floats]:
        values = self._numbers[block].take(cases.rows, axis=1)
        each = np.arange(len(values))
        starts = each[:, None] * len(cases.rows)
        order = values.argsort(axis=1)
        values = values.take(order + starts)
        # Without gaps every weight is 1, and one row of them serves all the columns.
        weights = cases.weights[order] * (values < np.inf) if self.has_gaps else cases.weights[None]
        left, total = weights.cumsum(axis=1), cases.weights.sum()
        known = left[:, -1:]
        gains = _running_gains(self.y[cases.rows].take(order), weights, starts)[:, :-1]

        least = np.maximum(np.minimum(0.1 * known / self.classes, 25 if c45 else 0), min_leaf)
        fits = (np.minimum(left, known - left) > least - SLACK)[:, :-1]
        gap = self._least_gap[block, None] if c45 else 0
        possible = (values[:, :-1] + gap < values[:, 1:]) & fits
        gains = np.where(possible, gains, 0)
        best = (gains >= gains.max(axis=1, keepdims=True) - SLACK * total).argmax(axis=1)
        gain = gains[each, best] / total
        if c45:
            gain -= np.log2(np.maximum(possible.sum(axis=1), 1)) / total

        below = left[each % len(left), best]
        sizes = bits(below) + bits(known[:, 0] - below) + bits(total - known[:, 0])
        low, high = values[each, best], values[each, best + 1]
        halfway = low / 2 + high / 2
        return (
            gain > SLACK,
            gain,
            np.log2(total) - sizes / total,
            np.where(halfway < high, halfway, low),
        )


def _running_gains(labels: Ints, weights: Floats, starts: Ints) -> Floats:
    """The gain, times the node's weight, of a cut after each case of each sorted column.

    Moving one case across the cut changes only its own class's term of the entropy. Summing
    those changes costs the same for any number of classes.
    """
    by_class = labels.argsort(axis=1, kind="stable") + starts
    members = np.bincount(labels[0])
    members = members[members > 0]
    ends = members.cumsum()
    grouped = weights.take(by_class) if len(weights) == len(labels) else weights
    passed = grouped.cumsum(axis=1)
    class_end = passed[:, ends - 1]
    class_start = (passed - grouped)[:, ends - members]
    class_terms = _change(
        passed - class_start.repeat(members, axis=1),
        class_end.repeat(members, axis=1) - passed,
        grouped,
    )
    changes = np.empty(labels.shape)
    changes.ravel()[by_class] = class_terms
    left = weights.cumsum(axis=1)
    gains: Floats = changes.cumsum(axis=1, out=changes)
    gains -= bits(left) + bits(left[:, -1:] - left) - bits(left[:, -1:])
    return gains


def _change(left: Floats, right: Floats, moved: Floats) -> Floats:
    """The change in the two sides' terms when `moved` has just crossed from right to left."""
    return bits(left) + bits(right) - bits(left - moved) - bits(right + moved)
