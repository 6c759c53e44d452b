"""What a model asks of a new sample, and the readings given in answer."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from assay.arrays import Floats
from assay.data.choices import BelowLimit, Mark
from assay.data.dataset import Dataset
from assay.data.numbers import decimal_mark, parse_number
from assay.errors import AssayError
from assay.lab.salt import SaltColumns

LARGEST = 1e30
"""Some models compute in single precision, which ends not far beyond this."""


@dataclass(frozen=True)
class Field:
    name: str
    unit: str = ""
    categories: tuple[str, ...] | None = None
    """None for a number."""
    seen: tuple[float, float] | None = None
    """The least and the greatest in training."""
    usual: tuple[float, float] | None = None
    """The middle 90% of the training rows."""
    percentage: bool = False
    """Whether it is a share of a whole, which lies from 0 to 100."""

    @property
    def label(self) -> str:
        return self.name if self.unit in self.name else f"{self.name} ({self.unit})"


@dataclass(frozen=True)
class Readings:
    """Samples in a model's own columns."""

    frame: pd.DataFrame
    """The numbers to compute with, and categories as text."""
    ranges: Mapping[str, Mapping[int, tuple[float, float]]] = field(default_factory=dict)
    """By column and row, where the truth behind a reading such as <0.01 lies."""
    unreadable: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """By column, the rows that held something other than a number."""
    too_long: Sequence[int] = ()
    """The rows whose line had too many cells, so that no reading could be placed."""

    def numbers(self, column: str) -> Floats:
        return self.frame[column].to_numpy(dtype=float)

    def bounds(self, column: str) -> tuple[Floats, Floats]:
        """The least and the most that each reading can be."""
        low = high = self.numbers(column)
        if ranges := self.ranges.get(column):
            low, high = low.copy(), high.copy()
            low[list(ranges)], high[list(ranges)] = np.array(list(ranges.values())).T
        return low, high


class BadEntries(AssayError):
    """Entries of a form that cannot be used, each with its reason."""

    def __init__(self, reasons: Mapping[str, str]) -> None:
        super().__init__(" ".join(f"{name}: {reason}" for name, reason in reasons.items()))
        self.reasons = reasons


def fields_of(dataset: Dataset, names: Sequence[str], salt: SaltColumns) -> tuple[Field, ...]:
    return tuple(_field(dataset, name, name in salt.values()) for name in names)


def _field(dataset: Dataset, name: str, of_salt: bool) -> Field:
    column = dataset.column(name)
    if column.kind != "numeric":
        return Field(name, categories=dataset.categories(name))
    unit = column.unit or ("%" if of_salt or "%" in name else "")
    values = dataset.frame[name].dropna().to_numpy()
    if not len(values):
        return Field(name, unit)
    least, low, high, most = np.quantile(values, [0, 0.05, 0.95, 1]).tolist()
    # A change in % may be negative or above 100, and then its training rows show it.
    percentage = of_salt or ("%" in unit and low >= 0 and high <= 100)
    return Field(name, unit, None, (least, most), (low, high), percentage)


def range_behind(typed: str, below: bool, limit: float) -> tuple[float, float]:
    """For `<0.1` or `>7`. The limit itself is included only if `=`, `≤` or `≥` was typed."""
    if not re.search("[=≤≥]", typed):
        limit = float(np.nextafter(limit, -np.inf if below else np.inf))
    return (0.0 if limit > 0 else -np.inf, limit) if below else (limit, np.inf)


def read_typed(
    fields: Sequence[Field], typed: Mapping[str, str], below_limit: BelowLimit = "half"
) -> Readings:
    """One sample from a form. BadEntries names every field that cannot be read."""
    marks = {decimal_mark(typed.get(f.name, "")) for f in fields if f.categories is None} - {None}
    values: dict[str, object] = {}
    ranges, reasons = {}, {}
    for each in fields:
        text = typed.get(each.name, "").strip()
        if each.categories is not None:
            values[each.name] = pd.Categorical([text or None])
            continue
        # 7,831 cannot be thousands of per cent, nor thousands beside other decimal commas.
        mark: Mark | None = "," if "," in text and (each.percentage or marks == {","}) else None
        try:
            number = parse_number(text, mark, below_limit)
        except AssayError as error:
            reasons[each.name] = str(error)
            continue
        values[each.name] = np.array([number.value if number else np.nan])
        if number and abs(number.value) > LARGEST:
            reasons[each.name] = f"'{text}' is too large to be a reading."
        if number and number.limit is not None:
            ranges[each.name] = {0: range_behind(text, number.qualifier == "<", number.limit)}
    if reasons:
        raise BadEntries(reasons)
    return Readings(pd.DataFrame(values), ranges)


def rounded(value: float, digits: int = 4) -> str:
    """For the eye only: nothing is ever decided on a rounded number."""
    if value and not 1e-6 <= abs(value) < 1e15:
        return f"{value:.{digits}g}"
    digits = max(digits, len(f"{abs(value):.0f}"))
    return np.format_float_positional(value, digits, fractional=False, trim="-")
