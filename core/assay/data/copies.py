"""Rows that are equal in every measurement, and whether chance explains them."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from assay.arrays import Ints

Keys = NDArray[np.uint64]

_COARSE_SPAN = 100
_MOST_EXCESS = 0.25
"""The share of rows that may have a twin beyond chance, since real columns go together."""


def number_copies(frame: pd.DataFrame) -> Ints:
    """A number from 0 up for each row, shared by equal rows, in the order they first appear."""
    if frame.columns.empty:
        return np.arange(len(frame))
    hashes = np.zeros(len(frame), dtype=np.uint64)
    for done, (_, values) in enumerate(frame.items(), start=1):
        _stir(hashes, _keys(values))
        # A few precise measurements usually tell every row apart, which spares the rest.
        if done in (3, 6) and np.diff(np.sort(hashes)).all():
            return np.arange(len(frame))
    return pd.factorize(hashes)[0]


def arise_by_chance(frame: pd.DataFrame, copies: Ints, y: Ints) -> bool:
    """Whether coarse columns, shuffled apart within each class, give about as many equal rows."""
    if not all(_is_coarse(values) for _, values in frame.items()):
        return False
    twins = _rows_with_a_twin(copies)
    if not twins:
        return True
    random = np.random.RandomState(0)
    classes = np.split(np.argsort(y, kind="stable"), np.cumsum(np.bincount(y))[:-1])
    trials = np.zeros((int(np.clip(200_000 // frame.size, 1, 8)), len(frame)), dtype=np.uint64)
    for _, values in frame.items():
        keys = _keys(values)
        for hashes in trials:
            _stir(hashes, np.concatenate([random.permutation(keys[rows]) for rows in classes]))
    expected = float(np.mean([_rows_with_a_twin(pd.factorize(hashes)[0]) for hashes in trials]))
    noise = 2 * expected**0.5
    return bool(twins - noise <= min(2 * expected, expected + _MOST_EXCESS * len(frame)))


def _rows_with_a_twin(copies: Ints) -> int:
    return len(copies) - int(np.count_nonzero(np.bincount(copies) == 1))


def _is_coarse(values: "pd.Series") -> bool:
    if isinstance(values.dtype, pd.CategoricalDtype):
        return True
    distinct = values.iloc[:1000].dropna().unique()
    if len(distinct) <= _COARSE_SPAN:
        distinct = values.dropna().unique()
    if len(distinct) <= 2:
        return True
    whole = (distinct % 1 == 0).all()
    return bool(whole and (len(distinct) <= 10 or np.ptp(distinct) <= _COARSE_SPAN))


def _keys(values: "pd.Series") -> Keys:
    if isinstance(values.dtype, pd.CategoricalDtype):
        return (values.cat.codes.to_numpy(dtype=np.int64) + 1).view(np.uint64)
    numbers = values.to_numpy(dtype=float) + 0.0  # Adding zero makes -0 into 0.
    numbers[np.isnan(numbers)] = np.nan
    # Twelve digits count: a spreadsheet's arithmetic leaves noise in the last few.
    keys: Keys = numbers.view(np.uint64)
    keys += np.uint64(1 << 11)
    keys >>= np.uint64(12)
    return keys


def _stir(hashes: Keys, keys: Keys) -> None:
    hashes ^= keys
    hashes *= np.uint64(0x9E3779B97F4A7C15)
    hashes ^= hashes >> np.uint64(29)
