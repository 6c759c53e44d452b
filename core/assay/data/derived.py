"""Columns that can be worked out from the columns before them."""

from itertools import combinations

import numpy as np

from assay.arrays import Floats

_TOLERANCE = 0.005
"""In standard deviations. It allows for the rounding of a printed value."""
_FEWEST_ROWS = 20
_MOST_FOR_PAIRS = 40
_ROWS_FOR_PAIRS = 150


def derived_columns(x: Floats) -> dict[int, tuple[int, ...]]:
    """Each derived column of `x` and the columns it comes from. Rows come distinct and shuffled."""
    usable = np.flatnonzero(np.isnan(x).mean(axis=0) < 0.2)
    x = x[:, usable]
    x = x[~np.isnan(x).any(axis=1)]
    if len(x) < _FEWEST_ROWS:
        return {}
    # A column that is mostly one value would fit almost any formula.
    varied = np.mean(x == np.median(x, axis=0), axis=0) < 0.5
    usable, x = usable[varied], x[:, varied]
    x = (x - x.mean(axis=0)) / x.std(axis=0)
    found: dict[int, tuple[int, ...]] = {}
    for search in (_from_one, _from_two, _from_a_sum):
        left = [at for at in range(x.shape[1]) if at not in found]
        for at, sources in search(x[:, left]).items():
            found[left[at]] = tuple(left[source] for source in sources)
    return {int(usable[at]): tuple(usable[list(found[at])].tolist()) for at in sorted(found)}


def _from_one(x: Floats) -> dict[int, tuple[int, ...]]:
    """Another unit, a square or a logarithm puts the rows in the same order, or its reverse."""
    first: dict[bytes, int] = {}
    found: dict[int, tuple[int, ...]] = {}
    for at, values in enumerate(x[:_ROWS_FOR_PAIRS].T):
        ranks = np.unique(values, return_inverse=True)[1]
        source = first.setdefault(min(ranks.tobytes(), (ranks.max() - ranks).tobytes()), at)
        if source != at:
            found[at] = (source,)
    return found


def _from_two(x: Floats) -> dict[int, tuple[int, ...]]:
    """Sums, products, ratios and dry-basis values all fit c = p + qa + rb + sab, in some order."""
    if not 3 <= x.shape[1] <= _MOST_FOR_PAIRS:
        return {}
    x = x[:_ROWS_FOR_PAIRS]
    pairs = np.array(list(combinations(range(x.shape[1]), 2)))
    a, b = x.T[pairs[:, 0]], x.T[pairs[:, 1]]
    terms = np.stack([np.ones_like(a), a, b, a * b], axis=-1)
    fits = np.zeros((len(pairs), x.shape[1]), dtype=bool)
    # Some rows may break the formula, so it is fitted on several handfuls and tried on all.
    for start in range(0, min(len(x) - 9, 60), 10):
        rows = slice(start, start + 10)
        errors = terms @ (np.linalg.pinv(terms[:, rows]) @ x[rows]) - x
        fits |= np.mean(np.abs(errors) < _TOLERANCE, axis=1) >= 0.85
    trios = {tuple(sorted({*pairs[pair].tolist(), int(at)})) for pair, at in np.argwhere(fits)}
    return {trio[2]: trio[:2] for trio in sorted(trios, reverse=True) if len(trio) == 3}


def _from_a_sum(x: Floats) -> dict[int, tuple[int, ...]]:
    """Such as a total, or the last of some shares that add up to 100."""
    if not 3 <= x.shape[1] <= len(x) / 3:
        return {}
    triangle = np.asarray(np.linalg.qr(x, mode="r"))
    unexplained = np.abs(np.diag(triangle)) / np.sqrt(len(x))
    found: dict[int, tuple[int, ...]] = {}
    for at in np.flatnonzero(unexplained < _TOLERANCE).tolist()[:20]:
        before = np.array([other for other in range(at) if other not in found])
        weights = np.linalg.lstsq(triangle[:, before], triangle[:, at])[0]
        found[at] = tuple(before[np.abs(weights) > _TOLERANCE].tolist())
    return found
