"""Filling gaps, scaling and encoding, learned from the training rows only."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from assay.arrays import Floats

SCALES = {"standard": "Standard", "minmax": "Min-max", "none": "None"}
IMPUTERS = {"median": "Median", "knn": "Nearest rows"}
MOST_CATEGORIES = 100
"""Of a column's categories only the commonest get an indicator column each."""
MOST_DONORS = 5000
"""Nearest-row imputation draws on this many training rows, evenly spaced."""


@dataclass(frozen=True)
class Layout:
    """The columns of a matrix: their names, and for the categorical ones what each code means."""

    names: tuple[str, ...]
    categories: tuple[tuple[str, ...] | None, ...]

    @property
    def categorical(self) -> tuple[bool, ...]:
        return tuple(values is not None for values in self.categories)

    def take(self, columns: Sequence[int]) -> "Layout":
        return Layout(
            tuple(self.names[i] for i in columns), tuple(self.categories[i] for i in columns)
        )

    @classmethod
    def numeric(cls, names: Sequence[str]) -> "Layout":
        return cls(tuple(names), (None,) * len(names))


@dataclass(frozen=True)
class Needs:
    """The preparation that a model needs."""

    scaled: bool = True
    """False where units make no difference, so that a tree speaks in the data's own."""
    complete: bool = True
    """False for a model that deals with missing values itself."""
    categories: Literal["indicators", "codes"] = "indicators"
    single_precision: bool = False
    """True for scikit-learn's trees, which see no gap under 1e-7 and no number over 1e38."""

    def width(self, layout: Layout) -> int:
        """The most columns that preparing these can give."""
        if self.categories == "codes":
            return len(layout.names)
        return sum(min(len(each), MOST_CATEGORIES) if each else 1 for each in layout.categories)


class Preparer(TransformerMixin, BaseEstimator):
    """Prepares a matrix of numbers and category codes for one model.

    It equals scikit-learn's imputers, scalers and one-hot encoder in a `ColumnTransformer`,
    whose fixed cost is greater than a whole fold's on a small table. Numeric columns come out
    first when there are indicators; a missing or unseen category switches none of them on.
    """

    def __init__(
        self, layout: Layout, needs: Needs, scale: str = "standard", impute: str = "median"
    ) -> None:
        self.layout = layout
        self.needs = needs
        self.scale = scale
        self.impute = impute

    def fit(self, X: Floats, y: object = None) -> Self:
        categorical = np.array(self.layout.categorical, dtype=bool)
        self.numeric_ = np.flatnonzero(~categorical)
        numbers = X[:, self.numeric_]
        # The median of a column without gaps waits until a gap turns up in new rows.
        self.training_ = numbers
        numbers = self._filled(numbers)
        self.centre_, self.spread_ = _scaling(numbers, self.scale if self.needs.scaled else "none")
        if self.needs.single_precision:
            self.spread_ = _workable_units(numbers)
        self.seen_ = {int(i): _commonest_codes(X[:, i]) for i in np.flatnonzero(categorical)}
        self.layout_ = self._layout_out()
        return self

    def transform(self, X: Floats) -> Floats:
        numbers: Floats = self._filled(X[:, self.numeric_]) - self.centre_
        numbers /= self.spread_
        if self.needs.single_precision:
            numbers.clip(-1e35, 1e35, out=numbers)
        if not self.seen_:
            return numbers
        if self.needs.categories == "indicators":
            return np.hstack([numbers, *(X[:, [i]] == np.sort(s) for i, s in self.seen_.items())])
        prepared = X.copy()
        prepared[:, self.numeric_] = numbers
        if self.needs.complete:
            for i, seen in self.seen_.items():
                prepared[np.isnan(X[:, i]), i] = seen[0] if len(seen) else 0
        return prepared

    def _filled(self, numbers: Floats) -> Floats:
        gaps = np.isnan(numbers)
        if not self.needs.complete or not gaps.any():
            return numbers
        if self.impute == "knn":
            return _from_nearest_rows(numbers, self.training_)
        filled = numbers.copy(order="K")
        for i in np.flatnonzero(gaps.any(axis=0)):
            known = self.training_[~np.isnan(self.training_[:, i]), i]
            filled[gaps[:, i], i] = np.median(known) if len(known) else 0
        return filled

    def _layout_out(self) -> Layout:
        if self.needs.categories == "codes":
            return self.layout
        names = [self.layout.names[i] for i in self.numeric_]
        if self.needs.single_precision:
            units = zip(names, self.spread_, strict=True)
            names = [name if unit == 1 else f"{name} (in {unit:g}s)" for name, unit in units]
        categories: list[tuple[str, ...] | None] = [None] * len(names)
        for i, seen in self.seen_.items():
            values = self.layout.categories[i] or ()
            names += [f"{self.layout.names[i]} = {values[int(code)]}" for code in np.sort(seen)]
            categories += [("no", "yes")] * len(seen)
        return Layout(tuple(names), tuple(categories))


def _scaling(numbers: Floats, scale: str) -> tuple[Floats, Floats]:
    """What to subtract from each column and what to divide it by."""
    if scale == "none":
        return np.zeros(numbers.shape[1]), np.ones(numbers.shape[1])
    low, span = _extent(numbers)
    span[span == 0] = 1
    if scale == "minmax":
        return low, span
    # In a power of two near the span, squares neither overflow nor vanish, and nothing rounds.
    unit = 2.0 ** np.frexp(span)[1]
    known = np.ma.masked_invalid(numbers / unit) if np.isnan(numbers).any() else numbers / unit
    mean, deviation = (np.ma.filled(each, 0) for each in (known.mean(axis=0), known.std(axis=0)))
    return mean * unit, np.where(deviation > 1e-9, deviation * unit, 1.0)


def _extent(numbers: Floats) -> tuple[Floats, Floats]:
    """Each column's least value and its range, which are 0 if it is empty."""
    low, high = (np.nan_to_num(end.reduce(numbers, axis=0)) for end in (np.fmin, np.fmax))
    return low, high - low


def _workable_units(numbers: Floats) -> Floats:
    """A power of ten for each column that is too fine or too vast to be split, and else 1."""
    low, span = _extent(numbers)
    size = np.abs(low) + span
    extreme = (span > 0) & ((size < 1e-3) | (size > 1e30))
    return np.asarray(10.0 ** np.floor(np.log10(np.where(extreme, size, 1))))


def _from_nearest_rows(numbers: Floats, training: Floats) -> Floats:
    """Fill each gap with the mean of the five nearest training rows, in standard units."""
    from sklearn.impute import KNNImputer  # Slow to import and seldom wanted.

    centre, spread = _scaling(training, "standard")
    donors = (training[:: -(-len(training) // MOST_DONORS)] - centre) / spread
    imputer = KNNImputer(keep_empty_features=True).fit(donors)
    guessed = imputer.transform((numbers - centre) / spread) * spread + centre
    return np.where(np.isnan(numbers), guessed, numbers)


def _commonest_codes(codes: Floats) -> Floats:
    values, counts = np.unique(codes[~np.isnan(codes)], return_counts=True)
    return values[np.argsort(-counts, kind="stable")[:MOST_CATEGORIES]]
