"""What a first look at a table needs: rows to draw, telling columns, and summaries by class."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Literal

import numpy as np
import pandas as pd

from assay.arrays import Flags, Floats, Ints
from assay.data.correlation import (
    Method,
    correlation_matrix,
    cramers_v,
    is_exact,
    related_order,
    strongest_pairs,
)
from assay.data.dataset import Dataset

Measure = Method | Literal["cramer"]
Statistic = Literal["mean", "std", "median", "min", "max", "missing"]

_RANKED_ROWS = 100_000
"""Rows beyond these move a rank correlation by less than the two decimals shown."""
_CRAMER_COLUMNS = 50
_BINS = 5


@dataclass(frozen=True)
class Relations:
    names: tuple[str, ...]
    """The columns to draw, with related ones side by side."""
    matrix: Floats
    strongest: tuple[tuple[str, str, float], ...]
    notes: tuple[str, ...]


def rows_to_draw(dataset: Dataset, most: int) -> Ints:
    """Positions of about `most` rows drawn evenly, with enough of each rare class to be seen."""
    if len(dataset) <= most:
        return np.arange(len(dataset))
    sizes = np.bincount(dataset.y)
    quotas = np.maximum(np.round(sizes * most / len(dataset)), min(30, most // len(sizes)))
    shuffled = np.random.RandomState(0).permutation(len(dataset))
    y = dataset.y[shuffled]
    return np.sort(shuffled[pd.Series(y).groupby(y).cumcount().to_numpy() < quotas[y]])


def coordinates(dataset: Dataset, name: str) -> Floats:
    """Where each row lies on a column's axis. Categories are spread out so that rows show."""
    values = dataset.matrix([name])[:, 0]
    if dataset.categories(name) is None:
        return values
    seed = list(dataset.frame.columns).index(name)
    return values + np.random.RandomState(seed).uniform(-0.3, 0.3, len(values))


def inside(x: Floats, y: Floats, corners: Sequence[tuple[float, float]]) -> Flags:
    """Which points a closed outline holds: those with an odd number of its edges to their right."""
    (left, bottom), (right, top) = np.min(corners, axis=0), np.max(corners, axis=0)
    near: Flags = (x >= left) & (x <= right) & (y >= bottom) & (y <= top)
    x, y = x[near], y[near]
    odd = np.zeros(len(x), dtype=bool)
    for (x1, y1), (x2, y2) in zip(corners, [*corners[1:], corners[0]], strict=True):
        level = np.flatnonzero((y1 > y) != (y2 > y))
        odd[level] ^= x[level] < x1 + (y[level] - y1) * (x2 - x1) / (y2 - y1)
    near[near] = odd
    return near


def by_telling(dataset: Dataset) -> list[str]:
    """The features, those that alone say most about the class first."""
    sample = dataset.take(rows_to_draw(dataset, 3000))
    codes = _codes(sample, sample.features)
    strength = np.nan_to_num([cramers_v(column, sample.y) for column in codes.T])
    return [sample.features[i] for i in np.argsort(-strength, kind="stable")]


def first_columns(dataset: Dataset, most: int) -> list[str]:
    """Telling features to start a plot with, passing over near copies of those already taken."""
    names = by_telling(dataset)[:50]
    sample = dataset.take(rows_to_draw(dataset, 3000))
    alike = np.abs(correlation_matrix(sample.matrix(names))) > 0.9
    fresh: list[int] = []
    for index in range(len(names)):
        if not alike[index, fresh].any():
            fresh.append(index)
    return [names[index] for index in dict.fromkeys([*fresh, *range(len(names))])][:most]


def relations(dataset: Dataset, measure: Measure, most: int) -> Relations:
    """How the features go together. Of more than `most`, those in the strongest pairs are drawn."""
    notes = []
    if measure != "pearson" and len(dataset) > _RANKED_ROWS:
        notes.append(f"Computed from {_RANKED_ROWS:,} of the {len(dataset):,} rows, at random.")
        dataset = dataset.take(np.random.RandomState(0).permutation(len(dataset))[:_RANKED_ROWS])
    names = dataset.features if measure == "cramer" else dataset.numeric_features
    if measure == "cramer":
        if len(names) > _CRAMER_COLUMNS:
            names = tuple(by_telling(dataset)[:_CRAMER_COLUMNS])
            notes.append(f"Only the {len(names)} features that say most about the class are used.")
        matrix = _cramer_matrix(_codes(dataset, names))
    else:
        x = dataset.matrix(names)
        matrix = correlation_matrix(x, measure)
        if not is_exact(x, measure):
            notes.append("On a table this large the values are estimates, good to about 0.01.")
    pairs = strongest_pairs(matrix, most * most)
    ranked = dict.fromkeys([*(index for pair in pairs for index in pair), *range(len(names))])
    drawn = np.sort(list(ranked)[:most])
    if len(names) > most:
        notes.append(f"Of {len(names):,} features, the {most} in the strongest pairs are drawn.")
    drawn = drawn[related_order(matrix[np.ix_(drawn, drawn)])]
    return Relations(
        tuple(names[index] for index in drawn),
        matrix[np.ix_(drawn, drawn)],
        tuple((names[i], names[j], float(matrix[i, j])) for i, j in pairs[:100]),
        tuple(notes),
    )


def class_summary(dataset: Dataset, statistic: Statistic) -> pd.DataFrame:
    """One row per numeric feature and one column per class."""
    values = pd.DataFrame(
        dataset.matrix(dataset.numeric_features), columns=dataset.numeric_features
    )
    classes = pd.Series(pd.Categorical.from_codes(dataset.y, pd.Index(dataset.classes)))
    if statistic == "missing":
        return values.isna().groupby(classes, observed=False).sum().T
    return pd.DataFrame(values.groupby(classes, observed=False).agg(statistic)).T


def category_shares(dataset: Dataset, most: int) -> pd.DataFrame:
    """Each class's share of rows in the `most` commonest values of every categorical feature."""
    sizes = np.maximum(np.bincount(dataset.y, minlength=len(dataset.classes)), 1)
    rows = {}
    for name in dataset.features:
        if categories := dataset.categories(name):
            counts = distribution(dataset, name)[1]
            for code in np.sort(np.argsort(-counts.sum(axis=0), kind="stable")[:most]):
                rows[f"{name}: {categories[code]}"] = counts[:, code] / sizes
    return pd.DataFrame.from_dict(rows, orient="index", columns=list(dataset.classes))


def distribution(dataset: Dataset, name: str) -> tuple[Floats, Ints]:
    """The edges of a column's bins, and every class's count of rows in each."""
    values = dataset.matrix([name])[:, 0]
    known = np.isfinite(values)
    values, y = values[known], dataset.y[known]
    edges = _edges(values, dataset.categories(name), len(dataset.classes))
    width = len(edges) - 1
    bins = np.clip(np.searchsorted(edges, values, side="right") - 1, 0, width - 1)
    counts = np.bincount(y * width + bins, minlength=len(dataset.classes) * width)
    return edges, counts.reshape(-1, width)


def _edges(values: Floats, categories: Sequence[str] | None, classes: int) -> Floats:
    if categories is not None:
        return np.arange(max(len(categories), 1) + 1) - 0.5
    bins = int(np.clip(np.sqrt(len(values) / classes), 8, 50))
    if len(values) and np.ptp(values) < 20 and np.all(values == values.round()):
        return np.arange(values.min(), values.max() + 2) - 0.5
    return np.histogram_bin_edges(values, bins)


def _codes(dataset: Dataset, names: Sequence[str]) -> Ints:
    """Categories by their codes and numbers by their fifth, with -1 for missing."""
    x = dataset.matrix(names)
    numeric = [dataset.categories(name) is None for name in names]
    x[:, numeric] = np.ceil(pd.DataFrame(x[:, numeric]).rank(pct=True).to_numpy() * _BINS)
    return np.nan_to_num(x, nan=-1).astype(np.intp)


def _cramer_matrix(codes: Ints) -> Floats:
    matrix = np.empty((codes.shape[1], codes.shape[1]))
    for i, j in combinations_with_replacement(range(len(matrix)), 2):
        matrix[i, j] = matrix[j, i] = cramers_v(codes[:, i], codes[:, j])
    return matrix
