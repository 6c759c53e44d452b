"""Columns computed from other columns, row by row. Nothing is learned, so nothing can leak."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from assay.arrays import Floats
from assay.errors import unknown

OPERATIONS: dict[str, tuple[str, Callable[..., Floats]]] = {
    "ratio": ("{} / {}", np.divide),
    "product": ("{} × {}", np.multiply),
    "difference": ("{} − {}", np.subtract),
    "log": ("log({})", np.log),
}


@dataclass(frozen=True)
class Derived:
    operation: str
    left: str
    right: str = ""
    """Empty for a log."""

    def __post_init__(self) -> None:
        if self.operation not in OPERATIONS:
            raise unknown("operation", self.operation, OPERATIONS)

    @property
    def sources(self) -> tuple[str, ...]:
        return (self.left,) if self.operation == "log" else (self.left, self.right)

    @property
    def name(self) -> str:
        return OPERATIONS[self.operation][0].format(*self.sources)


def with_derived(frame: pd.DataFrame, derived: Sequence[Derived]) -> pd.DataFrame:
    """The frame with these columns added. A result that is not a finite number is missing."""
    for column in derived:
        with np.errstate(all="ignore"):
            values = OPERATIONS[column.operation][1](
                *(frame[name].to_numpy(dtype=float) for name in column.sources)
            )
        added = pd.Series(
            np.where(np.isfinite(values), values, np.nan), frame.index, name=column.name
        )
        frame = pd.concat([frame.drop(columns=column.name, errors="ignore"), added], axis=1)
    return frame
