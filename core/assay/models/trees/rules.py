"""A tree's branches and leaves in words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np


@dataclass(frozen=True)
class Condition:
    """What is true of the rows on one branch: a category, or a range of numbers."""

    feature: str
    category: str | None = None
    negated: bool = False
    above: float = -np.inf
    at_most: float = np.inf

    def text(self, digits: int | None = None) -> str:
        """The condition, with exact limits unless `digits` significant figures are asked for."""
        if self.category is not None:
            return f"{self.feature} {'≠' if self.negated else '='} {self.category}"
        low, high = number_text(self.above, digits), number_text(self.at_most, digits)
        if self.above == -np.inf:
            return f"{self.feature} ≤ {high}"
        if self.at_most == np.inf:
            return f"{self.feature} > {low}"
        return f"{low} < {self.feature} ≤ {high}"


@dataclass(frozen=True)
class Rule:
    """The way to one leaf. Counts are fractions where rows with gaps were shared out."""

    node: int
    conditions: tuple[Condition, ...]
    label: str
    rows: float
    wrong: float

    @property
    def premise(self) -> str:
        return " and ".join(condition.text() for condition in self.conditions)

    def __str__(self) -> str:
        counts = rows_text(self.rows) + (f", {weight_text(self.wrong)} wrong" if self.rows else "")
        opening = f"If {self.premise} then" if self.conditions else "Always"
        return f"{opening} {self.label} ({counts})"


def merged(path: Sequence[Condition]) -> tuple[Condition, ...]:
    """The conditions along a path, with all those on one number joined into a single range."""
    kept: dict[tuple[str, str | None], Condition] = {}
    for step in path:
        key = (step.feature, step.category)
        earlier = kept.get(key, step)
        kept[key] = replace(
            step, above=max(step.above, earlier.above), at_most=min(step.at_most, earlier.at_most)
        )
    settled = {c.feature for c in kept.values() if c.category is not None and not c.negated}
    return tuple(c for c in kept.values() if not (c.negated and c.feature in settled))


def number_text(number: float, digits: int | None = None) -> str:
    if digits is not None and abs(number) >= 10**digits:
        number, digits = float(np.round(number)), None
    if not 1e-6 <= abs(number) < 1e15:
        return f"{number + 0.0:.{digits or 15}g}"
    return np.format_float_positional(number, precision=digits, fractional=False, trim="-")


def weight_text(weight: float) -> str:
    return f"{abs(weight):,.2f}".rstrip("0").removesuffix(".")


def rows_text(weight: float) -> str:
    return f"{weight_text(weight)} {'row' if weight == 1 else 'rows'}"
