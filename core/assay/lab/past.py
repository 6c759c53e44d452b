"""The training samples, as company for a new one: which are nearest, and whether any is near."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from assay.arrays import Flags, Floats, Ints
from assay.data.copies import number_copies
from assay.data.dataset import encode
from assay.data.numbers import number_text
from assay.lab.fields import rounded
from assay.lab.model import RECORD_COLUMN, SavedModel
from assay.models.estimators.search import NeighbourSearch
from assay.models.preparation import Layout, Needs, Preparer

_PROBES = 500
_MARGIN = 1.25
_LEADERS = 16
_ROWS_AT_ONCE = 8192
_BLOCK_CELLS = 2**19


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

    @cached_property
    def _landmarks(self) -> Floats:
        """Every past sample as (-2p, p·p), led by a few that between them are near to most."""
        points = self.points.astype(np.float32)
        sample = points[:_PROBES]
        near = cdist(sample, sample) <= self.reach
        leaders: list[int] = []
        while near.any() and len(leaders) < _LEADERS:
            leaders.append(int(near.sum(axis=1).argmax()))
            near = near[:, ~near[leaders[-1]]]
        points = np.vstack([sample[leaders], points])
        return np.asarray(np.c_[-2 * points, np.einsum("ij,ij->i", points, points)])

    def unlike_any(self, frame: pd.DataFrame) -> Flags:
        """Any one past sample within reach clears a row, so most rows need no full search."""
        unlike = np.zeros(len(frame), dtype=bool)
        X = encode(frame, self.layout.names, self.layout.categories)
        for start in range(0, len(X), _ROWS_AT_ONCE):
            points = self.preparer.transform(X[start : start + _ROWS_AT_ONCE])
            unlike[start + self._out_of_reach(points)] = True
        return unlike

    def _out_of_reach(self, points: Floats) -> Ints:
        queries = np.ones((points.shape[1] + 1, len(points)), dtype=np.float32)
        points.T.clip(-1e15, 1e15, out=queries[:-1])
        room = self.reach**2 + 1 - np.einsum("ij,ij->j", queries, queries)
        left, start, size = np.arange(len(points)), 0, _LEADERS
        while len(left) and start < len(self._landmarks):
            gaps = self._landmarks[start : start + size] @ queries
            far = np.flatnonzero(gaps.min(axis=0) > room)
            left, queries, room = left[far], queries.take(far, axis=1), room[far]
            start += size
            size = max(_LEADERS, min(4 * size, _BLOCK_CELLS // (len(left) + 1)))
        return left

    def nearest(self, frame: pd.DataFrame, most: int = 5) -> list[PastSample]:
        """For the first row of `frame`, nearest first. Copies are shown once."""
        X = encode(frame.iloc[:1], self.layout.names, self.layout.categories)
        _, found = self.search.nearest(self.preparer.transform(X), most)
        rows = self.rows[found[0]]
        shown = self.dataset.frame.iloc[rows]
        cells = shown[list(self.layout.names)].to_numpy(dtype=object)
        return [
            PastSample(self._name(shown, at), self._grades(row), tuple(map(_text, cells[at])))
            for at, row in enumerate(rows)
        ]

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
