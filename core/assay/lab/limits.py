"""Limits on readings, and whether a sample meets each. No model has a say in this."""

import math
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np

from assay.arrays import Floats, Ints
from assay.data.numbers import number_text
from assay.errors import AssayError
from assay.lab.fields import Readings, rounded
from assay.lab.salt import NACL_DRY, NACL_WET, SPELLINGS, WATER, SaltColumns, disagree, on_dry_basis

NACL = "NaCl"
SUBSTANCES = (NACL, *(name for name in SPELLINGS if name not in (NACL_WET, NACL_DRY)))
SIDES = ("at least", "at most")
BASES = ("wet", "dry")
MET, NOT_MET, NOT_ASSESSED = OUTCOMES = ("met", "not met", "not assessed")
SCOPE = (
    "Only the limits listed were checked. This is not a statement of compliance with a standard."
)


@dataclass(frozen=True)
class Limit:
    subject: str
    """One of `SUBSTANCES`, or else the name of a column."""
    side: Literal["at least", "at most"]
    value: float
    basis: Literal["wet", "dry"]
    """Wet is the sample as it was measured."""
    source: str

    def __post_init__(self) -> None:
        if not self.subject or self.side not in SIDES or self.basis not in BASES:
            raise AssayError("Each limit needs a reading, 'at least' or 'at most', and a basis.")
        if not math.isfinite(self.value):
            raise AssayError(f"The limit on {self.subject} needs a number.")
        if not self.source.strip():
            raise AssayError(f"Say where the limit on {self.subject} comes from.")

    @property
    def unit(self) -> str:
        return "%" if self.subject in SUBSTANCES else ""

    @property
    def measure(self) -> str:
        plain = self.basis == "wet" and not self.unit
        return self.subject if plain else f"{self.subject}, {self.basis} basis"

    @property
    def demand(self) -> str:
        return f"{self.side} {number_text(self.value)}{self.unit}"

    @property
    def title(self) -> str:
        return f"{self.measure}: {self.demand}"


@dataclass(frozen=True)
class LimitSet:
    name: str
    version: int
    limits: tuple[Limit, ...]
    changed_by: str = ""
    changed_at: str = ""

    @property
    def title(self) -> str:
        return f"{self.name}, version {self.version}"

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> Self:
        values = values | {"limits": tuple(Limit(**limit) for limit in values["limits"])}
        return cls(**values)


@dataclass(frozen=True)
class Verdict:
    outcome: str
    found: str
    """The reading on the limit's basis, or why there is none."""


def direct_column(limit: Limit, readings: Readings, salt: SaltColumns) -> str | None:
    """The column that holds the limit's subject on the limit's own basis."""
    if limit.subject == NACL and limit.basis == "dry":
        return salt.get(NACL_DRY)
    return _wet_column(limit.subject, readings, salt) if limit.basis == "wet" else None


def measured(limit: Limit, readings: Readings, salt: SaltColumns) -> tuple[Floats, Floats]:
    """The least and the most that each sample can hold, on the limit's basis. NaN if unknown."""

    def bounds(column: str | None) -> tuple[Floats, Floats]:
        if column is None:
            return (np.full(len(readings.frame), np.nan),) * 2
        low, high = readings.bounds(column)
        if column in salt.values():  # An impossible reading proves nothing either way.
            impossible = (high < 0) | (low > 100)
            low, high = (np.where(impossible, np.nan, side) for side in (low, high))
        return low, high

    direct = direct_column(limit, readings, salt)
    low, high = bounds(direct)
    if limit.basis == "wet":
        return low, high
    wet, water = bounds(_wet_column(limit.subject, readings, salt)), bounds(salt.get(WATER))
    least, most = map(on_dry_basis, wet, water)
    least = np.where((least > 100) & bool(limit.unit), np.nan, least)
    most = np.where(np.isnan(least), np.nan, np.where(np.isnan(most), np.inf, most))
    if direct is None:
        return least, most
    # Where the typed and the computed value disagree, the truth could be either.
    both = np.isnan(readings.numbers(direct)) | disagree((low, high), (least, most))
    return np.where(both, np.fmin(low, least), low), np.where(both, np.fmax(high, most), high)


def outcomes(limit: Limit, readings: Readings, salt: SaltColumns) -> Ints:
    """For each sample, a position in `OUTCOMES`."""
    return _decide(limit, *measured(limit, readings, salt))


def verdict(limit: Limit, readings: Readings, salt: SaltColumns) -> Verdict:
    """For the first sample."""
    low, high = measured(limit, readings, salt)
    outcome = OUTCOMES[_decide(limit, low, high)[0]]
    least, most = float(low[0]), float(high[0])
    if math.isnan(least):
        return Verdict(outcome, "no usable reading")
    if least == most:
        found = _beside(least, limit.value)
    elif math.isinf(most):
        found = f"over {rounded(least, 6)}"
    elif least <= 0:
        found = f"under {rounded(most, 6)}"
    else:
        found = f"{_beside(least, limit.value)} to {_beside(most, limit.value)}"
    return Verdict(outcome, found + limit.unit)


def _decide(limit: Limit, low: Floats, high: Floats) -> Ints:
    if limit.side == "at most":
        met, missed = high <= limit.value, low > limit.value
    else:
        met, missed = low >= limit.value, high < limit.value
    return 2 - 2 * met.astype(np.int8) - missed


def _wet_column(subject: str, readings: Readings, salt: SaltColumns) -> str | None:
    if column := salt.get(NACL_WET if subject == NACL else subject):
        return column
    is_number = subject in readings.frame and readings.frame[subject].dtype.kind == "f"
    return subject if is_number else None


def _beside(value: float, limit: float) -> str:
    """With enough digits that 96.9996 does not look like the 97 that it misses."""
    for digits in range(5, 17):
        if np.sign(float(rounded(value, digits)) - limit) == np.sign(value - limit):
            return rounded(value, digits)
    return repr(value)
