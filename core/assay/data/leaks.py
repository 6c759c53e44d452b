"""Columns that know the answer."""

import numpy as np
import pandas as pd

from assay.arrays import Ints

FEWEST_ROWS = 30
"""With fewer rows, an honest column can match the classes by luck."""
_SAMPLE_ROWS = 4000


def sample_rows(rows: int, most: int = _SAMPLE_ROWS) -> Ints:
    """Positions in a fixed random order, so that the file's own order shows in no result."""
    return np.random.default_rng(0).choice(rows, min(rows, most), replace=False)


def restates(values: "pd.Series", y: Ints) -> bool:
    """Whether the column is the target under other names: one value for each class."""
    classes = int(y.max()) + 1
    if len(y) < FEWEST_ROWS or len(pd.unique(values.array[: classes + 20])) > classes:
        return False
    codes, levels = pd.factorize(values)
    if len(levels) != classes or codes.min() < 0:
        return False
    return len(pd.unique(codes * classes + y)) == classes


def disagreement(codes: Ints, y: Ints) -> float:
    """How often rows with the same code differ in class, as a share of what chance gives."""
    known = codes >= 0
    order = np.argsort(codes[known], kind="stable")
    codes, y = codes[known][order], y[known][order]
    pairs = codes[1:] == codes[:-1]
    if pairs.sum() < max(len(known) / 4, 10) or not _chance(y):
        return 1.0
    return float(np.mean((y[1:] != y[:-1])[pairs])) / _chance(y)


def gives_away(values: np.ndarray, categorical: bool, y: Ints) -> bool:
    """Whether, in the order of this column, the class hardly ever changes. Rows come shuffled."""
    known = ~np.isnan(values)
    if known.sum() < max(FEWEST_ROWS, 0.9 * len(y)):
        return False
    values, y = values[known], y[known]
    expected = _chance(y) * len(y)
    if expected < 10:
        return False
    if categorical:
        return disagreement(values.astype(np.intp), y) <= 0.02
    changes = np.count_nonzero(np.diff(y[np.argsort(values, kind="stable")]))
    return bool(changes - (np.count_nonzero(np.bincount(y)) - 1) <= 0.02 * expected)


def _chance(y: Ints) -> float:
    """How often two rows taken at random differ in class."""
    return 1 - float(np.sum((np.bincount(y) / len(y)) ** 2))
