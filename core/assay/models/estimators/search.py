"""Exact nearest-neighbour search, with one rule for ties."""

from collections.abc import Iterator
from functools import cached_property
from importlib.util import find_spec
from typing import TYPE_CHECKING

import numpy as np
from scipy.spatial.distance import cdist

from assay.arrays import Floats, Ints

if TYPE_CHECKING:
    from assay.models.estimators.box_tree import BoxTree

_TREE_ROWS, _TREE_COLUMNS = 1000, 32
_EPSILON = float(np.finfo(np.float32).eps)
_BLOCK_CELLS = 2**19  # A block of distances that stays in the processor's cache.


class NeighbourSearch:
    """Finds the training rows nearest to new ones.

    Distances that agree to seven digits are ties. Tied rows are taken in one fixed shuffled
    order, so a file sorted by class favours no class, and the first k of a deeper search are
    always the answer to a search for k.
    """

    def __init__(self, training: Floats, metric: str = "euclidean") -> None:
        self.manhattan = metric == "manhattan"
        self.order = np.random.RandomState(0).permutation(len(training))
        self.rows = np.asarray(training[self.order], dtype=float, order="C")
        self.centre = np.median(self.rows[:64], axis=0)
        self.rows -= self.centre
        # A power of two brings huge units within single precision, and rounds nothing.
        self.unit = float(2.0 ** np.frexp(max(self.rows.max(), -self.rows.min()))[1])
        self.rows /= self.unit

    def nearest(self, queries: Floats, k: int) -> tuple[Floats, Ints]:
        """For each query, the distances and positions of its `k` neighbours, nearest first."""
        k = min(k, len(self.rows))
        queries = np.ascontiguousarray(((queries - self.centre) / self.unit).clip(-1e15, 1e15))
        whole_rows = queries.view(f"V{8 * queries.shape[1]}").ravel()
        _, first, same = np.unique(whole_rows, return_index=True, return_inverse=True)
        if self._tree:
            keys = self._tree.nearest(queries[first], k)[0][same]
        else:
            keys = np.concatenate(list(self._scan(queries[first], k)))[same]
        lengths = (keys >> 24).astype(np.int32).view(np.float32)
        return lengths.astype(float) * self.unit, self.order[keys & 0xFFFFFF]

    @cached_property
    def _tree(self) -> "BoxTree | None":
        """None where looking at every row, by matrix product, is as quick."""
        rows, columns = self.rows.shape
        fewest = max(_TREE_ROWS, 0 if self.manhattan else 600 * columns)
        if rows < fewest or columns > _TREE_COLUMNS or not find_spec("numba"):
            return None
        from assay.models.estimators.box_tree import BoxTree

        tree = BoxTree(self.rows, self.manhattan)
        return tree if self.manhattan or tree.nearest(self.rows[:16], 20)[1] < 0.2 else None

    @cached_property
    def _weights(self) -> Floats:
        """Multiplied by (query, 1), these give squared distances less the query's own square."""
        weights = np.empty((self.rows.shape[1] + 1, len(self.rows)), dtype=np.float32)
        weights[:-1] = self.rows.T
        weights[:-1] *= -2
        weights[-1] = np.einsum("ij,ij->i", self.rows, self.rows)
        return weights

    def _scan(self, queries: Floats, k: int) -> Iterator[Ints]:
        """Shortlist by a rough distance to every row, then rank the shortlist exactly."""
        rows, columns = self.rows.shape
        size = int(np.clip(_BLOCK_CELLS // rows, 8, 256))
        slabs = int(np.clip(rows // (8 * k), 1, 32))
        for start in range(0, len(queries), size):
            block = queries[start : start + size]
            own = np.einsum("ij,ij->i", block, block)
            rough: Floats
            if self.manhattan:
                rough = cdist(block, self.rows, "cityblock")
            else:
                rough = np.c_[block, np.ones(len(block))].astype(np.float32) @ self._weights
            # The kth least of the minima over slabs is cheap, and no less than the kth distance.
            minima = rough[:, : rows - rows % slabs].reshape(len(block), slabs, -1).min(axis=1)
            reach = np.partition(minima, k - 1, axis=1)[:, k - 1]
            slack = 0 if self.manhattan else (2 * own + np.abs(reach)) * (columns + 8)
            reach = reach + (4 * _EPSILON * (np.abs(reach) + slack) + 1e-35).astype(rough.dtype)
            query, row = np.divmod(np.flatnonzero(rough <= reach[:, None]), rows)
            exact = rough[query, row] if self.manhattan else self._lengths(block, query, row)
            ranked = np.sort(query << 55 | _pack(exact, row))
            firsts = np.searchsorted(query, np.arange(len(block)))
            yield ranked[firsts[:, None] + np.arange(k)] & (2**55 - 1)

    def _lengths(self, block: Floats, query: Ints, row: Ints) -> Floats:
        squares = np.empty(len(row))
        step = max(_BLOCK_CELLS // block.shape[1], 1)
        for start in range(0, len(row), step):
            part = slice(start, start + step)
            gaps = self.rows.take(row[part], axis=0)
            gaps -= block.take(query[part], axis=0)
            squares[part] = np.einsum("ij,ij->i", gaps, gaps)
        return np.sqrt(squares)


def load_compiled() -> None:
    """Spend now the half second that the first search of a long table otherwise would."""
    rows = np.arange(float(_TREE_ROWS))[:, None]
    NeighbourSearch(rows).nearest(rows[:1], 1)


def _pack(distances: Floats, positions: Ints) -> Ints:
    """One integer that sorts by distance, then by position: positive floats sort as their bits."""
    return distances.astype(np.float32).view(np.int32).astype(np.int64) << 24 | positions
