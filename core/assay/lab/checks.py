"""What someone should know about a sample's readings before relying on its grade."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from assay.arrays import Flags, Floats
from assay.data.dataset import encode
from assay.lab.fields import Field, Readings, rounded
from assay.lab.salt import NACL_DRY, NACL_WET, WATER, SaltColumns, disagree, on_dry_basis

Effect = Literal["review", "ungraded"]

_TOO_LONG = (
    "The line has too many cells, so it was not graded. "
    "Look for a decimal comma or a stray separator."
)


@dataclass(frozen=True)
class Check:
    rows: Flags
    column: str
    """Empty for the sample as a whole."""
    problem: str
    effect: Effect = "review"

    @property
    def text(self) -> str:
        return f"{self.column}: {self.problem}" if self.column else self.problem


def field_checks(fields: Sequence[Field], readings: Readings) -> Iterator[Check]:
    frame = readings.frame
    too_long = np.zeros(len(frame), dtype=bool)
    too_long[list(readings.too_long)] = True
    yield Check(too_long, "", _TOO_LONG, "ungraded")
    nothing = ~too_long
    for field in fields:
        name, blank = field.name, pd.isna(frame[field.name].array) & ~too_long
        nothing &= blank
        if rows := readings.unreadable.get(name):
            unreadable = np.zeros(len(frame), dtype=bool)
            unreadable[rows] = True
            blank = blank & ~unreadable
            yield Check(unreadable, name, "Not a number, so the row was not graded.", "ungraded")
        yield Check(blank, name, "Blank, so the model has less to go on.")
        if field.categories is None:
            yield from _number_checks(field, readings.numbers(name))
        else:
            unseen = np.isnan(encode(frame, [name], [field.categories])[:, 0])
            unseen &= ~(blank | too_long)
            yield Check(unseen, name, "Never seen in training, so the model treats it as blank.")
    yield Check(nothing, "", "There are no readings to grade.", "ungraded")


def _number_checks(field: Field, values: Floats) -> Iterator[Check]:
    impossible = ((values < 0) | (values > 100)) & field.percentage
    yield Check(impossible, field.name, "Impossible: a percentage lies from 0 to 100.")
    if field.seen:
        low, high = field.seen
        problem = f"Outside the training range, {rounded(low)} to {rounded(high)}."
        slack = (high - low) / 1000  # The extreme training sample, typed with fewer digits.
        outside = (values < low - slack) | (values > high + slack)
        yield Check(outside & ~impossible, field.name, problem)


def computed_dry(readings: Readings, salt: SaltColumns) -> Floats | None:
    """Dry NaCl as wet NaCl and water give it, if the sample has all three columns."""
    if not {WATER, NACL_WET, NACL_DRY} <= set(salt):
        return None
    return on_dry_basis(readings.numbers(salt[NACL_WET]), readings.numbers(salt[WATER]))


def dry_check(readings: Readings, salt: SaltColumns) -> Iterator[Check]:
    if {WATER, NACL_WET, NACL_DRY} <= set(salt):
        water, wet, dry = (readings.bounds(salt[name]) for name in (WATER, NACL_WET, NACL_DRY))
        least, most = map(on_dry_basis, wet, water)
        apart = disagree(dry, (least, most))
        yield Check(apart, salt[NACL_DRY], "Disagrees with wet NaCl and water.")
