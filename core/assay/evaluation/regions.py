"""Colouring a grid by predicted class while asking the model about few of its pixels."""

from collections.abc import Callable

import numpy as np

from assay.arrays import Floats, Ints

_COARSEST = 8


def paint(classify: Callable[[Floats], Ints], xs: Floats, ys: Floats, probes: Floats) -> Ints:
    """The class at every (ys[row], xs[column]).

    A coarse lattice is classified first. A cell whose corners agree is filled, and any other is
    quartered, down to single pixels. An island that fits between corners would be missed, so
    the pixels under `probes`, the training points where islands form, are checked as well.
    """
    shape = tuple(-(-(len(axis) - 1) // _COARSEST) * _COARSEST + 1 for axis in (ys, xs))
    asked = np.full(shape, -1, dtype=np.int16)

    def ask(rows: Ints, columns: Ints) -> None:
        cells = np.unique((rows * shape[1] + columns)[asked[rows, columns] < 0])
        if len(cells):
            rows, columns = np.divmod(cells, shape[1])
            points = np.c_[xs.take(columns, mode="clip"), ys.take(rows, mode="clip")]
            asked[rows, columns] = classify(points)

    probe_rows, probe_columns = _pixel(probes[:, 1], ys), _pixel(probes[:, 0], xs)
    ask(probe_rows, probe_columns)
    step = _COARSEST
    ask(*(np.indices(asked[::step, ::step].shape).reshape(2, -1) * step))
    labels = asked[::step, ::step].copy()
    while step > 1:
        corner = labels[:-1, :-1]
        mixed = (
            (corner != labels[1:, :-1]) | (corner != labels[:-1, 1:]) | (corner != labels[1:, 1:])
        )
        row = (probe_rows // step).clip(max=mixed.shape[0] - 1)
        column = (probe_columns // step).clip(max=mixed.shape[1] - 1)
        island = corner[row, column] != asked[probe_rows, probe_columns]
        mixed[row[island], column[island]] = True
        step //= 2
        rows, columns = np.nonzero(mixed)
        down, across = np.indices((3, 3)).reshape(2, -1, 1)
        ask(((2 * rows + down) * step).ravel(), ((2 * columns + across) * step).ravel())
        filled = labels.repeat(2, axis=0).repeat(2, axis=1)[:-1, :-1]
        labels = np.where(asked[::step, ::step] < 0, filled, asked[::step, ::step])
    return labels[: len(ys), : len(xs)]


def _pixel(values: Floats, axis: Floats) -> Ints:
    return np.rint(np.interp(values, axis, np.arange(len(axis)))).astype(np.intp)
