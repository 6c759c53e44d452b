"""The training rows from which features are chosen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from assay.arrays import Floats, Ints
from assay.models.preparation import Layout
from assay.models.spec import Context


@dataclass(frozen=True)
class Rows:
    """Numbers and category codes as they were measured, gaps included."""

    X: Floats
    y: Ints
    groups: Ints
    context: Context

    @property
    def layout(self) -> Layout:
        return self.context.layout

    @property
    def names(self) -> tuple[str, ...]:
        return self.layout.names

    def only(self, columns: Sequence[int]) -> "Rows":
        context = replace(self.context, layout=self.layout.take(columns))
        return replace(self, X=self.X[:, list(columns)], context=context)

    def at(self, rows: Ints) -> "Rows":
        return Rows(self.X[rows], self.y[rows], self.groups[rows], self.context)

    def best_first(self, scores: Floats) -> list[int]:
        """Column positions by falling score. Ties go by name, so column order never matters."""
        order: list[int] = np.lexsort((np.array(self.names), -scores.round(10))).tolist()
        return order
