"""Simulated tables of two features and two classes, in shapes that show what a model can do."""

from collections.abc import Callable, Mapping
from functools import lru_cache

import numpy as np
import pandas as pd

from assay.arrays import Floats, Ints
from assay.data.dataset import Column, Dataset
from assay.errors import unknown

CLASSES = ("A", "B")
FEATURES = ("x1", "x2")
FEWEST_IN_CLASS = 3


def _moons(along: Floats, side: Ints, random: np.random.RandomState) -> Floats:
    return np.asarray((_turned(along / 2) - [0.5, 0.25]) * side[:, None])


def _circles(along: Floats, side: Ints, random: np.random.RandomState) -> Floats:
    return _turned(along) * np.where(side > 0, 1.3, 0.5)[:, None]


def _blobs(along: Floats, side: Ints, random: np.random.RandomState) -> Floats:
    return np.outer(side, [-0.6, 0.4]) + random.normal(0, 0.25, (len(side), 2))


def _xor(along: Floats, side: Ints, random: np.random.RandomState) -> Floats:
    across = random.choice([-1, 1], len(side))
    return np.asarray(np.c_[across, across * side] * random.uniform(0.15, 1.4, (len(side), 2)))


def _spirals(along: Floats, side: Ints, random: np.random.RandomState) -> Floats:
    reach = np.sqrt(0.02 + along)  # The root spreads the points evenly along the arm.
    return np.asarray(_turned(1.5 * reach) * (2.6 * reach * side)[:, None])


def _turned(turns: Floats) -> Floats:
    return np.asarray(np.c_[np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)])


SHAPES: dict[str, tuple[str, Callable[[Floats, Ints, np.random.RandomState], Floats]]] = {
    "moons": ("Moons", _moons),
    "circles": ("Circles", _circles),
    "blobs": ("Blobs", _blobs),
    "xor": ("XOR", _xor),
    "spirals": ("Spirals", _spirals),
}


@lru_cache(64)
def shape(
    name: str, rows: int = 300, noise: float = 0.3, rare: float = 0.5, seed: int = 1
) -> Dataset:
    """`noise` is the scatter about the shape, and `rare` the share of the rows in class B."""
    if name not in SHAPES:
        raise unknown("shape", name, SHAPES)
    title, place = SHAPES[name]
    random = np.random.RandomState(seed)
    y = (random.permutation(rows) < max(round(rows * rare), FEWEST_IN_CLASS)).astype(np.intp)
    points = place(random.rand(rows), 1 - 2 * y, random) + noise * random.randn(rows, 2)
    return simulated(title, dict(zip(FEATURES, points.T, strict=True)), y)


def simulated(title: str, features: Mapping[str, Floats], y: Ints) -> Dataset:
    """A table of made-up numbers, which says so."""
    labels = pd.Categorical.from_codes(y, pd.Index(CLASSES, dtype="str"))
    frame = pd.DataFrame({**features, "class": labels}, index=np.arange(1, len(y) + 1))
    columns = [Column(name, "numeric", "feature") for name in features]
    target = Column("class", "categorical", "target", measured=False)
    return Dataset(f"{title} (simulated)", frame, (*columns, target), origin="simulated")
