"""How much each feature, taken alone, says about the class."""

from collections.abc import Callable, Iterator

import numpy as np

from assay.arrays import Floats, Ints
from assay.features.rows import Rows
from assay.models.trees.gains import bits

MOST_RANGES = 10
_BLOCK_CELLS = 500_000


def information_gain(rows: Rows) -> Floats:
    """The fall in the entropy of the class, in bits. As in C4.5, gaps tell nothing."""
    return _entropies(rows)[0]


def gain_ratio(rows: Rows) -> Floats:
    gain, own, _ = _entropies(rows)
    return np.divide(gain, own, out=np.zeros_like(gain), where=own > 1e-12)


def gain_beyond_chance(rows: Rows) -> Floats:
    """Information gain, less what noise with as many values would be expected to show."""
    gain, _, by_chance = _entropies(rows)
    return gain - by_chance


def anova_f(rows: Rows) -> Floats:
    """Variance between classes over variance within. A category counts as a 0-or-1 column."""
    members = (rows.y == np.unique(rows.y)[:, None]).astype(float)
    known = ~np.isnan(rows.X)
    sizes = members @ known
    total, classes = sizes.sum(axis=0), np.count_nonzero(sizes, axis=0)
    with np.errstate(all="ignore"):
        # Taking away one of its own values first leaves a constant column at exactly zero.
        X = np.where(known, rows.X - np.fmax.reduce(rows.X, axis=0), 0)
        X = np.where(known, X - X.sum(axis=0) / total, 0)
        spread, between = (X**2).sum(axis=0), np.nansum((members @ X) ** 2 / sizes, axis=0)
        for i in np.flatnonzero(rows.layout.categorical):
            table = _tables(_cells(rows.X[:, [i]]), rows.y)[0, 1:]
            pooled = (table.sum(axis=1) ** 2).sum() / total[i]
            spread[i], between[i] = total[i] - pooled, np.nansum(table**2 / table.sum(0)) - pooled
        within = np.maximum(spread - between, 1e-12 * spread)
        ratio = between / (classes - 1) / (within / (total - classes))
    return np.where(np.isfinite(ratio), ratio, 0).clip(0)


RANKINGS: dict[str, Callable[[Rows], Floats]] = {
    "best": gain_beyond_chance,
    "gain": information_gain,
    "gain-ratio": gain_ratio,
    "anova": anova_f,
}


def _entropies(rows: Rows) -> tuple[Floats, Floats, Floats]:
    """For each column: its gain, its own entropy, and the gain that chance gives."""
    found, total = np.zeros((3, len(rows.names))), len(rows.y)
    for columns, cells in _blocks(rows):
        tables = _tables(cells, rows.y)
        own = np.log2(total) - bits(tables.sum(axis=2)).sum(axis=1) / total
        known = tables[:, 1:]
        values, classes = known.sum(axis=2), known.sum(axis=1)
        before = bits(classes.sum(axis=1)) - bits(classes).sum(axis=1)
        after = bits(values).sum(axis=1) - bits(known).sum(axis=(1, 2))
        freedom = np.prod([(np.count_nonzero(m, axis=1) - 1).clip(0) for m in (values, classes)], 0)
        found[:, columns] = (before - after).clip(0) / total, own, freedom / (2 * total * np.log(2))
    return found[0], found[1], found[2]


def _blocks(rows: Rows) -> Iterator[tuple[Ints, Ints]]:
    """Some columns' positions and their cells, numbered from 1 with 0 for a gap."""
    categorical = np.array(rows.layout.categorical)
    for i in np.flatnonzero(categorical):
        yield np.array([i]), _cells(rows.X[:, [i]])
    numeric, step = np.flatnonzero(~categorical), max(_BLOCK_CELLS // len(rows.y), 1)
    for start in range(0, len(numeric), step):
        columns = numeric[start : start + step]
        yield columns, _ranges(np.ascontiguousarray(rows.X[:, columns].T))


def _cells(codes: Floats) -> Ints:
    return np.nan_to_num(codes.T + 1).astype(np.intp)


def _ranges(columns: Floats) -> Ints:
    """Numbers cut into ranges of equal numbers of rows: more ranges for more rows."""
    ranges = int(np.clip(round(columns.shape[1] ** (1 / 3)), 2, MOST_RANGES))
    known = ~np.isnan(columns)
    ordered, each = np.sort(columns, axis=1), np.arange(len(columns))
    sizes = known.sum(axis=1)
    cells = known.astype(np.intp)
    for step in range(1, ranges):
        place = sizes * step // ranges
        cut = ordered[each, place][:, None]
        # A value that fills a whole range, such as the zeros of a count, is parted on both sides.
        fills = cut == ordered[each, sizes * (step - 1) // ranges][:, None]
        cells += np.where(fills, columns > cut, columns >= cut)
    return cells


def _tables(cells: Ints, y: Ints) -> Floats:
    """Row counts by column, cell and class."""
    shape = len(cells), int(cells.max()) + 1, int(y.max()) + 1
    flat = (np.arange(len(cells))[:, None] * shape[1] + cells) * shape[2] + y
    return np.bincount(flat.ravel(), minlength=np.prod(shape)).reshape(shape).astype(float)
