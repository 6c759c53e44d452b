"""The training samples, as company for a new one: which are nearest, and whether any is near."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from assay.arrays import Flags, Floats
from assay.data.copies import number_copies
from assay.data.dataset import encode
from assay.data.numbers import number_text
from assay.lab.fields import rounded
from assay.lab.model import RECORD_COLUMN, SavedModel
from assay.models.estimators.search import NeighbourSearch
from assay.models.preparation import Layout, Needs, Preparer

_PROBES = 500
_MARGIN = 1.25
_BLOCK_CELLS = 2**20


@dataclass(frozen=True)
class PastSample:
    name: str
    grades: str
    """More than one where copies of the sample were graded differently."""
    readings: tuple[str, ...]


class Past:
    """Distances are in standard deviations of each input, whatever the model itself uses."""

    def __init__(self, model: SavedModel) -> None:
        self.dataset, names = model.dataset, model.inputs
        self.layout = Layout(names, tuple(map(self.dataset.categories, names)))
        self.copies = number_copies(self.dataset.frame[list(names)])
        # Shuffled, so that the first few rows already cover most of the ground.
        firsts = np.unique(self.copies, return_index=True)[1]
        self.rows = np.random.RandomState(0).permutation(firsts)
        X = self.dataset.matrix(names)[self.rows]
        self.preparer = Preparer(self.layout, Needs()).fit(X)
        self.points = self.preparer.transform(X)
        self.search = NeighbourSearch(self.points)

    @cached_property
    def reach(self) -> float:
        """A quarter more than the distance within which 99% of past samples have a neighbour."""
        distances, _ = self.search.nearest(self.points[:_PROBES], 2)
        return _MARGIN * float(np.quantile(distances[:, -1], 0.99)) + 1e-3

    def unlike_any(self, frame: pd.DataFrame) -> Flags:
        """Any one past sample within reach clears a row, so most rows need no full search."""
        points = self._points(frame)
        left = np.arange(len(points))
        room = self.reach**2 - np.einsum("ij,ij->i", points, points)
        start = 0
        while len(left) and start < len(self.points):
            block = self.points[start : start + max(4, min(start, _BLOCK_CELLS // len(left)))]
            gaps = (-2 * block) @ points.T
            gaps += np.einsum("ij,ij->i", block, block)[:, None]
            far = np.flatnonzero(gaps.min(axis=0) > room)
            left, points, room = left[far], points[far], room[far]
            start += max(len(block), 1)
        unlike = np.zeros(len(frame), dtype=bool)
        unlike[left] = True
        return unlike

    def nearest(self, frame: pd.DataFrame, most: int = 5) -> list[PastSample]:
        """For the first row of `frame`, nearest first. Copies are shown once."""
        _, found = self.search.nearest(self._points(frame)[:1], most)
        rows = self.rows[found[0]]
        shown = self.dataset.frame.iloc[rows]
        cells = shown[list(self.layout.names)].to_numpy(dtype=object)
        return [
            PastSample(self._name(shown, at), self._grades(row), tuple(map(_text, cells[at])))
            for at, row in enumerate(rows)
        ]

    def _points(self, frame: pd.DataFrame) -> Floats:
        return self.preparer.transform(encode(frame, self.layout.names, self.layout.categories))

    def _grades(self, row: int) -> str:
        times = np.bincount(self.dataset.y[self.copies == self.copies[row]])
        grades = [(self.dataset.classes[at], times[at]) for at in np.flatnonzero(times)]
        if len(grades) == 1:
            return grades[0][0]
        return ", ".join(f"{grade} ×{number}" for grade, number in grades)

    def _name(self, shown: pd.DataFrame, at: int) -> str:
        line = shown.index[at]
        if line < 0:
            return f"Record {-line}"
        others = (*self.layout.names, self.dataset.group, RECORD_COLUMN)
        for column in self.dataset.columns:
            if column.role == "ignored" and not column.measured and column.name not in others:
                value = shown[column.name].iloc[at]
                if not pd.isna(value):
                    return (
                        value if isinstance(value, str) else f"{column.name} {number_text(value)}"
                    )
        return f"Line {line}"


def _text(value: str | float) -> str:
    return value if isinstance(value, str) else "" if np.isnan(value) else rounded(value)
