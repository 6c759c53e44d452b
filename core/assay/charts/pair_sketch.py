"""A still outline of the pair plot, which a browser can show before it has started Plotly."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from assay.arrays import Floats, Ints
from assay.charts.pairs import axis_range, by_class, panel_span
from assay.charts.style import class_colours
from assay.data.dataset import Dataset
from assay.data.exploration import coordinates, distribution

SIDE = 1000
_MOST_POINTS = 1500


def pair_sketch(dataset: Dataset, names: Sequence[str], rows: Ints) -> str:
    """SVG of some of the points, to be stretched over the plot's panels. It holds no words."""
    rows = rows[:: -(-len(rows) // _MOST_POINTS)]
    places = np.array([_places(dataset, name, rows) for name in names])
    colours = class_colours(dataset.classes)
    paths = (
        f'<path stroke="{colours[code]}" vector-effect="non-scaling-stroke" '
        f'd="{"".join(_dots(places[:, members]))}"/>'
        for code, members in by_class(dataset, rows)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIDE} {SIDE}" stroke-width="4" '
        f'stroke-linecap="round" opacity="0.7" preserveAspectRatio="none">{"".join(paths)}</svg>'
    )


def _places(dataset: Dataset, name: str, rows: Ints) -> Floats:
    """How far along its panel each row lies, from 0 to 1."""
    low, high = axis_range(distribution(dataset, name)[0])
    return (coordinates(dataset, name)[rows] - low) / (high - low)


def _dots(places: Floats) -> Iterator[str]:
    for across, up in combinations(range(len(places)), 2):
        (left, right), (top, bottom) = (panel_span(at, len(places)) for at in (across, up))
        points = np.c_[left + places[across] * (right - left), bottom - places[up] * (bottom - top)]
        for x, y in np.rint(SIDE * points[np.isfinite(points).all(axis=1)]).astype(int).tolist():
            yield f"M{x} {y}h0"
