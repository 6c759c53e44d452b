"""The widest margin between two classes, by sequential minimal optimisation.

The problem, the choice of each pair of rows (Fan, Chen and Lin, 2005) and the tolerance are
libsvm's. The loops have no branches, so that Numba turns them into vector instructions.

Each row has a weight between its `low` and `high` bounds, and a residual: its label, 1 or -1, less
the weighted sum of its kernel values. At the optimum, no row whose weight can rise has a greater
residual than any row whose weight can fall.
"""

from typing import NamedTuple

import numpy as np

from assay.arrays import Flags, Floats, Ints
from assay.models.estimators.compiling import compiled

TOLERANCE = 1e-3
_ROUND = 200
"""Steps between looks at which rows are still in play."""
_STORED_CELLS = 2**25
_HIGHEST_DEGREE = 10
_PLACES = 2**24 - 1
_LEAST = -(2**63)


class Kernel(NamedTuple):
    """RBF if `degree` is 0, and else (gamma x·z + offset) ** degree."""

    gamma: float
    offset: float
    degree: int


class _Rows(NamedTuple):
    """The last axis of each array runs over the rows."""

    columns: Floats
    diagonal: Floats
    low: Floats
    high: Floats
    weight: Floats
    residual: Floats


class _Store(NamedTuple):
    """Rows of the kernel matrix. When it is full, the oldest makes way."""

    values: Floats
    slot: Ints
    """Where each row's values are, or -1. `owner` is the other way round."""
    owner: Ints
    filled: Ints
    sums: Floats
    """Room to work a row out in."""


class MarginSolver:
    def __init__(self, kernel: Kernel, most_steps: int) -> None:
        self.kernel, self.most_steps = kernel, most_steps
        self.converged, self._steps = True, 0
        self._memory = np.empty(_STORED_CELLS, dtype=np.float32)

    def solve(self, X: Floats, bounds: Floats) -> tuple[Floats, float]:
        """The rows' weights and the intercept. A bound is the row's C, signed by its class."""
        gamma, offset, degree = self.kernel
        diagonal = (gamma * np.einsum("ij,ij->i", X, X) + offset) ** degree
        ends = bounds.clip(max=0), bounds.clip(min=0)
        rows = _Rows(X.T.copy(), diagonal, *ends, np.zeros(len(X)), np.sign(bounds))
        self._steps = 0
        self._settle(rows, self._memory, TOLERANCE)
        self.converged &= self._steps < self.most_steps
        free = (rows.low < rows.weight) & (rows.weight < rows.high)
        level = rows.residual[free] if free.any() else _extremes(rows)
        return rows.weight, float(np.mean(level))

    def _settle(self, rows: _Rows, memory: Floats, tolerance: float) -> None:
        """Step until within the tolerance. Few rows in play are settled apart, as a smaller job."""
        size = len(rows.weight)
        if len(memory) < 4 * size:
            memory = np.empty(4 * size, dtype=np.float32)
        slots = min(size, len(memory) * 3 // 4 // size)
        used, spare = np.split(memory, [slots * size])
        vacant = np.full(size, -1), np.full(slots, -1)
        store = _Store(used.reshape(slots, size), *vacant, np.zeros(1, int), np.empty(size))
        while self._steps < self.most_steps:
            steps = _descend(rows, store, self.kernel, tolerance, _ROUND)
            self._steps += steps
            if steps < _ROUND:
                return
            top, bottom = _extremes(rows)
            playing = np.flatnonzero(_in_play(rows, top, bottom))
            if 2 * len(playing) < size and size > 200 and top - bottom > tolerance:
                part = _Rows(*(each.take(playing, axis=-1) for each in rows))
                # Not to the end, since the rows in play may turn out to be the wrong ones.
                self._settle(part, spare, max(tolerance, (top - bottom) / 30))
                _adopt(rows, store, self.kernel, playing, part.weight)


def _extremes(rows: _Rows) -> tuple[float, float]:
    """The greatest residual of a row that can rise, and the least of one that can fall."""
    top = np.where(rows.weight < rows.high, rows.residual, -np.inf).max()
    return top, np.where(rows.weight > rows.low, rows.residual, np.inf).min()


def _in_play(rows: _Rows, top: float, bottom: float) -> Flags:
    rising = (rows.weight < rows.high) & (rows.residual >= bottom)
    return rising | (rows.weight > rows.low) & (rows.residual <= top)


@compiled
def _descend(rows: _Rows, store: _Store, kernel: Kernel, tolerance: float, steps: int) -> int:
    """Move weight from one row to another, this many times or until done. Returns how many."""
    _, diagonal, low, high, weight, residual = rows
    for step in range(steps):
        top = bottom = _LEAST
        for t in range(len(weight)):
            key = _ranked(residual[t], t)
            top = max(top, key if weight[t] < high[t] else _LEAST)
            bottom = max(bottom, ~key if weight[t] > low[t] else _LEAST)
        i, last = top & _PLACES, ~bottom & _PLACES
        if min(top, bottom) == _LEAST or not residual[i] - residual[last] >= tolerance:
            return step
        rising = _kernel_row(rows, store, kernel, i, i)
        best, peak, own = _LEAST, residual[i], diagonal[i]
        for t in range(len(weight)):
            gap = peak - residual[t]
            gain = gap * gap / max(own + diagonal[t] - 2 * rising[t], 1e-12)
            best = max(best, _ranked(gain, t) if (weight[t] > low[t]) & (gap > 0) else _LEAST)
        j = best & _PLACES
        falling = _kernel_row(rows, store, kernel, j, i)
        room, stock = high[i] - weight[i], weight[j] - low[j]
        bend = max(own + diagonal[j] - 2 * rising[j], 1e-12)
        move = min((peak - residual[j]) / bend, room, stock)
        weight[i] = high[i] if move == room else weight[i] + move
        weight[j] = low[j] if move == stock else weight[j] - move
        for t in range(len(weight)):
            residual[t] -= move * (np.float64(rising[t]) - falling[t])
    return steps


@compiled
def _adopt(rows: _Rows, store: _Store, kernel: Kernel, places: Ints, weights: Floats) -> None:
    """Give these rows new weights, and bring every residual up to date."""
    weight, residual = rows.weight, rows.residual
    for at in range(len(places)):
        i = places[at]
        move, weight[i] = weights[at] - weight[i], weights[at]
        if move != 0:
            values = _kernel_row(rows, store, kernel, i, i)
            for t in range(len(residual)):
                residual[t] -= move * values[t]


@compiled
def _ranked(value: float, place: int) -> int:
    """An integer that sorts as the value does, with the place in its last bits."""
    bits = np.float64(value).view(np.int64)
    return int((bits ^ (bits >> 63 & ~_LEAST)) & ~_PLACES | place)


@compiled
def _kernel_row(rows: _Rows, store: _Store, kernel: Kernel, i: int, kept: int) -> Floats:
    """The kernel between row `i` and every row. That of row `kept` stays in the store."""
    stored, slot, owner, filled, sums = store
    if slot[i] >= 0:
        known: Floats = stored[slot[i]]
        return known
    filled[0] += owner[filled[0] % len(owner)] == kept
    at = filled[0] % len(owner)
    filled[0] += 1
    if owner[at] >= 0:
        slot[owner[at]] = -1
    slot[i], owner[at] = at, i
    gamma, offset, degree = kernel
    values: Floats = stored[at]
    for t in range(len(sums)):
        sums[t] = 0
    for c in range(len(rows.columns)):
        column = rows.columns[c]
        own = column[i]
        for t in range(len(sums)):
            sums[t] += column[t] * own if degree else (column[t] - own) * (column[t] - own)
    if degree:
        for t in range(len(sums)):
            base, power = gamma * sums[t] + offset, 1.0
            for n in range(_HIGHEST_DEGREE):
                power *= base if n < degree else 1.0
            values[t] = power
    else:
        for t in range(len(sums)):
            values[t] = _decay(gamma * sums[t])
    return values


@compiled
def _decay(x: float) -> float:
    """exp(-x), to ten digits, in arithmetic alone: the library's function takes one x at a time."""
    small, value = min(x, 64.0) * (-1 / 256), 1.0
    for n in range(10, 0, -1):
        value = 1 + value * (small * (1 / n))
    for _ in range(8):
        value *= value
    return value
