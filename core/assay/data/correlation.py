"""How closely columns follow one another, and an order that puts related ones side by side."""

from itertools import combinations
from typing import Literal, get_args

import numpy as np
import pandas as pd

from assay.arrays import Floats, Ints
from assay.errors import unknown

Method = Literal["pearson", "spearman", "kendall"]
METHODS: tuple[Method, ...] = get_args(Method)

_PAIRWISE_BUDGET = 20_000_000
"""Rows times pairs of columns, up to which sorting each pair afresh takes a few seconds."""
_ROW_PAIRS = 50_000
"""Pairs of rows drawn to estimate Kendall's tau, which gives a standard error under 0.005."""


def correlation_matrix(x: Floats, method: Method = "pearson") -> Floats:
    """The correlation of every two columns, over the rows where neither is NaN.

    It is NaN where a column does not vary. See `is_exact` for very large tables.
    """
    if method not in METHODS:
        raise unknown("correlation method", method, METHODS)
    with np.errstate(invalid="ignore", divide="ignore"):
        matrix = {"pearson": _pearson, "spearman": _spearman, "kendall": _kendall}[method](x)
    np.fill_diagonal(matrix, np.where(np.isnan(matrix.diagonal()), np.nan, 1))
    return matrix.clip(-1, 1)


def is_exact(x: Floats, method: Method) -> bool:
    """False where a table is too large to rank each pair of columns afresh.

    Spearman's then ranks each column once, whatever the other's gaps, and Kendall's
    compares a random draw of pairs of rows.
    """
    if method == "pearson" or _affordable(x):
        return True
    return not np.isnan(x).any() if method == "spearman" else _few_rows(x)


def related_order(matrix: Floats) -> Ints:
    """Column positions, arranged so that strongly correlated columns are neighbours."""
    if len(matrix) < 3:
        return np.arange(len(matrix))
    from scipy.cluster.hierarchy import leaves_list, linkage

    distances = 1 - np.abs(np.nan_to_num(matrix[np.triu_indices(len(matrix), 1)]))
    return leaves_list(linkage(distances, "average", optimal_ordering=len(matrix) <= 200))


def strongest_pairs(matrix: Floats, most: int) -> list[tuple[int, int]]:
    """Positions of the most strongly correlated columns, whatever the sign, strongest first."""
    first, second = np.triu_indices(len(matrix), 1)
    strength = np.abs(matrix[first, second])
    best = np.flatnonzero(~np.isnan(strength))
    if len(best) > most:
        best = np.sort(best[np.argpartition(-strength[best], most)[:most]])
    best = best[np.argsort(-strength[best], kind="stable")]
    return list(zip(first[best].tolist(), second[best].tolist(), strict=True))


def cramers_v(first: Ints, second: Ints) -> float:
    """How far one column of category codes tells the other, from 0 to 1. Code -1 is missing."""
    known = (first >= 0) & (second >= 0)
    a, b = (pd.factorize(codes[known])[0] for codes in (first, second))
    a_sizes, b_sizes = np.bincount(a), np.bincount(b)
    freedom = min(len(a_sizes), len(b_sizes)) - 1
    if freedom < 1:
        return float("nan")
    cells, together = np.unique(a * len(b_sizes) + b, return_counts=True)
    apart = a_sizes[cells // len(b_sizes)] * b_sizes[cells % len(b_sizes)]
    return float(np.sqrt(np.clip((np.sum(together**2 / apart) - 1) / freedom, 0, 1)))


def _pearson(x: Floats) -> Floats:
    """A few matrix products, where pandas loops over the pairs."""
    gaps = np.isnan(x)
    # Taking away one of its own values first leaves a constant column at exactly zero.
    centred = x - np.fmax.reduce(x, axis=0, initial=-np.inf)
    centred[gaps] = 0
    centred -= centred.sum(axis=0) / np.maximum(len(x) - gaps.sum(axis=0), 1)
    centred[gaps] = 0
    products = centred.T @ centred
    if not gaps.any():
        spread = np.sqrt(products.diagonal())
        return np.asarray(products / np.outer(spread, spread))
    present = (~gaps).astype(float)
    rows, sums, squares = present.T @ present, centred.T @ present, (centred**2).T @ present
    scatter = squares - sums**2 / rows
    spreads = np.sqrt(np.where(scatter > 1e-12 * squares, scatter, np.nan))
    return np.asarray((products - sums * sums.T / rows) / (spreads * spreads.T))


def _spearman(x: Floats) -> Floats:
    frame = pd.DataFrame(x)
    if np.isnan(x).any() and _affordable(x):
        return frame.corr("spearman").to_numpy(copy=True)
    return _pearson(frame.rank().to_numpy())


def _kendall(x: Floats) -> Floats:
    """Tau-b: the cosine between two columns' signs of change over all pairs of rows."""
    if _affordable(x) and not _few_rows(x):
        return _kendall_by_sorting(x)
    if _few_rows(x):
        row_pairs = np.array(np.triu_indices(len(x), 1))
    else:
        row_pairs = np.random.RandomState(0).randint(len(x), size=(2, _ROW_PAIRS))
    x, has_gaps = np.ascontiguousarray(x), np.isnan(x).any()
    agreement, untied = np.zeros((2, x.shape[1], x.shape[1]))
    for first, second in np.array_split(row_pairs, 10, axis=1):
        signs = np.sign(x[first] - x[second]).astype(np.float32)
        present = ~np.isnan(signs)
        signs[~present] = 0
        agreement += signs.T @ signs
        moved = np.abs(signs).T
        untied += moved @ present if has_gaps else moved.sum(axis=1, keepdims=True)
    return np.asarray(agreement / np.sqrt(untied * untied.T))


def _kendall_by_sorting(x: Floats) -> Floats:
    from scipy.stats import kendalltau

    present = ~np.isnan(x)
    matrix = np.diag(np.where(np.fmax.reduce(x) > np.fmin.reduce(x), 1, np.nan))
    for i, j in combinations(range(x.shape[1]), 2):
        both = present[:, i] & present[:, j]
        tau = kendalltau(x[both, i], x[both, j]).statistic if both.sum() > 1 else np.nan
        matrix[i, j] = matrix[j, i] = tau
    return matrix


def _affordable(x: Floats) -> bool:
    # Each pair has a fixed cost too, about that of 2,000 rows.
    return bool((len(x) + 2000) * x.shape[1] * (x.shape[1] - 1) / 2 <= _PAIRWISE_BUDGET)


def _few_rows(x: Floats) -> bool:
    return len(x) * (len(x) - 1) / 2 <= _ROW_PAIRS
