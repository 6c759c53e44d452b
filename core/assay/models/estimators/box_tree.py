"""Nearest neighbours among many rows, by skipping the boxes that are too far away.

The rows are halved again and again. Box 1 holds them all, and box b's halves are 2b and 2b + 1.
For Euclidean distances the boxes lie along the principal axes, where correlated columns make them
far tighter. Distances themselves always come from the rows as given.
"""

from typing import NamedTuple

import numpy as np

from assay.arrays import Floats, Ints
from assay.models.estimators.compiling import compiled

LEAF_ROWS = 64
_MARGIN = 1 + 1e-6
"""Wider than the rounding to single precision that makes two distances tie."""
_SAMPLED = 1000


class _Boxes(NamedTuple):
    low: Floats
    high: Floats
    """Each box's corners."""
    blocks: Floats
    """Each leaf's rows, column by column."""
    places: Ints
    """The positions of those rows, leaf after leaf."""


class BoxTree:
    def __init__(self, rows: Floats, manhattan: bool) -> None:
        self._manhattan, self._axes = manhattan, np.eye(rows.shape[1])
        if not manhattan:
            spread = rows[:_SAMPLED] - rows[:_SAMPLED].mean(axis=0)
            self._axes = np.linalg.eigh(spread.T @ spread)[1]
        self._boxes = _boxed(rows, rows @ self._axes)

    def nearest(self, queries: Floats, k: int) -> tuple[Ints, float]:
        """The sorted keys of each query's neighbours, and the share of the rows that was looked at.

        A key is the bits of the distance in single precision, and then 24 of the row's position.
        """
        turned, keys = queries @ self._axes, np.full((len(queries), k), np.iinfo(np.int64).max)
        # Turning rounds in proportion to a row's size, and the rows are all within 1.
        slack = 1e-14 * queries.shape[1] * np.abs(queries).max(axis=1, initial=1)
        # Queries that lie together open the same leaves, which are then in the processor's cache.
        order = _boxed(queries, turned).places
        opened = _search(self._boxes, self._manhattan, queries, turned, slack, order, keys)
        return keys[:, ::-1], opened / len(queries) / len(self._boxes.blocks)


def _boxed(rows: Floats, turned: Floats) -> _Boxes:
    leaves, columns = 1 << ((len(rows) - 1) // LEAF_ROWS).bit_length(), rows.shape[1]
    low, high = np.empty((2, 2 * leaves, columns))
    boxes = _Boxes(low, high, np.zeros((leaves, columns, LEAF_ROWS)), np.arange(len(rows)))
    _plant(boxes, rows, turned)
    return boxes


@compiled
def _plant(boxes: _Boxes, rows: Floats, turned: Floats) -> None:
    low, high, blocks, places = boxes
    (size, columns), leaves = rows.shape, len(blocks)
    values, level = np.empty(size), 1
    for box in range(1, 2 * leaves):
        level *= 2 if box == 2 * level else 1
        start, end = (box - level) * size // level, (box - level + 1) * size // level
        least, most = low[box], high[box]
        for c in range(columns):
            least[c], most[c] = np.inf, -np.inf
        # Some rows are enough to choose where to cut. The corners are made exact afterwards.
        for at in range(start, end, 1 if box >= leaves else (end - start) // 32 + 1):
            row = turned[places[at]]
            for c in range(columns):
                least[c], most[c] = min(least[c], row[c]), max(most[c], row[c])
        if box >= leaves:
            for at in range(start, end):
                for c in range(columns):
                    blocks[box - leaves, c, at - start] = rows[places[at], c]
            continue
        widest = 0
        for c in range(columns):
            widest = c if most[c] - least[c] > most[widest] - least[widest] else widest
        for at in range(start, end):
            values[at] = turned[places[at], widest]
        _halve(values, places, start, end - 1, (2 * (box - level) + 1) * size // (2 * level))
    for box in range(leaves - 1, 0, -1):
        for c in range(columns):
            low[box, c] = min(low[2 * box, c], low[2 * box + 1, c])
            high[box, c] = max(high[2 * box, c], high[2 * box + 1, c])


@compiled
def _halve(values: Floats, places: Ints, first: int, last: int, middle: int) -> None:
    """Quickselect: no value before `middle` is left greater than one from it on."""
    while first < last:
        pivot, i, j = values[middle], first, last
        while i <= j:
            while values[i] < pivot:
                i += 1
            while values[j] > pivot:
                j -= 1
            if i <= j:
                values[i], values[j] = values[j], values[i]
                places[i], places[j] = places[j], places[i]
                i, j = i + 1, j - 1
        first, last = i if j < middle else first, j if middle < i else last


@compiled
def _search(
    boxes: _Boxes,
    manhattan: bool,
    queries: Floats,
    turned: Floats,
    slack: Floats,
    order: Ints,
    keys: Ints,
) -> int:
    """Fill in `keys`, the farthest first. Returns how many leaves were opened."""
    low, high, blocks, places = boxes
    leaves, columns, k, opened = len(blocks), low.shape[1], keys.shape[1], 0
    stack, bounds, sums = np.empty(64, np.int64), np.empty(64), np.empty(LEAF_ROWS)
    for q in order:
        best, reach = keys[q], np.inf
        stack[0], bounds[0], waiting = 1, 0, 1
        while waiting:
            waiting -= 1
            box = stack[waiting]
            if bounds[waiting] > reach:
                continue
            if box < leaves:
                one = other = 0.0
                for c in range(columns):
                    x = turned[q, c]
                    a = max(low[2 * box, c] - x, x - high[2 * box, c], 0.0)
                    b = max(low[2 * box + 1, c] - x, x - high[2 * box + 1, c], 0.0)
                    one += a if manhattan else a * a
                    other += b if manhattan else b * b
                stack[waiting], bounds[waiting] = 2 * box + (one <= other), max(one, other)
                stack[waiting + 1], bounds[waiting + 1] = 2 * box + (one > other), min(one, other)
                waiting += 2
                continue
            opened += 1
            leaf = box - leaves
            for t in range(LEAF_ROWS):
                sums[t] = 0
            for c in range(columns):
                x = queries[q, c]
                for t in range(LEAF_ROWS):
                    gap = blocks[leaf, c, t] - x
                    sums[t] += abs(gap) if manhattan else gap * gap
            start = leaf * len(places) // leaves
            for t in range((leaf + 1) * len(places) // leaves - start):
                if sums[t] <= reach:
                    length = np.float32(sums[t] if manhattan else np.sqrt(sums[t]))
                    key = np.int64(length.view(np.int32)) << 24 | places[start + t]
                    if key < best[0]:  # An insertion, in a form that needs no branches.
                        for at in range(k - 1):
                            best[at] = max(best[at + 1], min(best[at], key))
                        best[k - 1] = min(best[k - 1], key)
            if best[0] >> 55 == 0:
                worst = np.int32(best[0] >> 24).view(np.float32) * _MARGIN + slack[q]
                reach = worst if manhattan else worst * worst
    return opened
