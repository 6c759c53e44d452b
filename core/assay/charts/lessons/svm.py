"""An SVM's border, margin and support vectors, and its accuracy at each C and gamma."""

from functools import lru_cache
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from scipy.ndimage import zoom

from assay.arrays import Floats, Ints
from assay.charts.boundary import boundary_figure
from assay.charts.figure import Figure, Spec, spec_of, table
from assay.charts.lessons.lines import HEIGHT
from assay.charts.style import ACCENT
from assay.data.dataset import Dataset
from assay.evaluation.plane import Plane

CELL = "cell"


def margin_figure(
    dataset: Dataset, plane: Plane, field: Floats, support: Ints, numbered: bool = False
) -> Figure:
    """`field` holds the decision values over the view. Support vectors are ringed."""
    sides = (zoom(field, 4, order=1) > 0).astype(np.intp)
    base = boundary_figure(dataset, plane, sides, None, HEIGHT)
    points = pd.DataFrame(plane.points, columns=["x", "y"]).assign(
        row=np.arange(len(dataset)) + 1.0
    )
    tables = {
        "border": _level(field, plane.limits, 0),
        "edges": pd.concat([_level(field, plane.limits, side) for side in (-1, 1)]),
        "support": points.iloc[support],
        "numbers": points if numbered else points.iloc[:0],
    }
    about = f"{base.description} {len(support)} of {len(dataset)} rows are support vectors."
    spec = base.spec | {"layer": [*base.spec["layer"], *_margin_layers()]}
    return Figure(spec, base.tables | tables, about)


def _level(field: Floats, limits: Floats, level: float) -> pd.DataFrame:
    """Short straight pieces along which the field has this value: one for each cell it crosses."""
    xs, ys = (np.linspace(low, high, len(field)) for low, high in limits)
    nodes = np.dstack([*np.meshgrid(xs, ys), field - level])
    corners = np.stack([nodes[:-1, :-1], nodes[:-1, 1:], nodes[1:, 1:], nodes[1:, :-1]], axis=2)
    following = np.roll(corners, -1, axis=2)
    crossed = (corners[..., 2] > 0) != (following[..., 2] > 0)
    start, end = corners[crossed], following[crossed]
    crossings = start + (end - start) * start[:, 2:] / (start[:, 2:] - end[:, 2:])
    # A cell is crossed on two sides or on four, so consecutive crossings pair up.
    return pd.DataFrame(crossings[:, :2].reshape(-1, 4), columns=["x", "y", "x2", "y2"])


@lru_cache(1)
def _margin_layers() -> list[Spec]:
    def pieces(name: str, width: float) -> Any:
        rule = table(name).mark_rule(color="currentColor", strokeWidth=width, aria=False)
        return rule.encode(x="x:Q", y="y:Q", x2="x2:Q", y2="y2:Q")

    rings = table("support").mark_point(size=170, color="currentColor", strokeWidth=1.2, clip=True)
    numbers = table("numbers").mark_text(color="currentColor", dx=14, dy=-10, fontSize=14)
    layers = alt.layer(
        pieces("border", 3),
        pieces("edges", 1),
        rings.encode(x="x:Q", y="y:Q"),
        numbers.encode(x="x:Q", y="y:Q", text="row:Q"),
    )
    return list(spec_of(layers)["layer"])


def grid_figure(grid: pd.DataFrame, C: float, gamma: float) -> Figure:
    """Its `CELL` selection gives the `C` and `gamma` clicked."""
    best = grid.iloc[int(grid["accuracy"].argmax())]
    now = (grid["C"] == C) & ((grid["gamma"] == gamma) | (grid["gamma"].nunique() == 1))
    about = (
        f"Accuracy at each C and gamma: best at C = {best['C']:g} and gamma = {best['gamma']:g}, "
        f"with {best['accuracy']:.1%}."
    )
    return Figure(_grid_spec(grid["gamma"].nunique() > 1), {"grid": grid.assign(now=now)}, about)


@lru_cache(2)
def _grid_spec(with_gamma: bool) -> Spec:
    across = alt.Axis(labelAngle=0, labels=with_gamma)
    base = table("grid").encode(
        x=alt.X("gamma:O", title="Gamma" if with_gamma else "A line has no gamma", axis=across),
        y=alt.Y("C:O", title="C", sort="descending"),
    )
    cells = base.mark_rect(color=ACCENT, cursor="pointer", stroke="currentColor").encode(
        fillOpacity=alt.FillOpacity("accuracy:Q", legend=None).scale(
            type="pow", exponent=4, zero=False, range=[0.05, 0.75]
        ),
        strokeWidth=alt.condition("datum.now", alt.value(3), alt.value(0)),
        order="now:O",
    )
    click = alt.selection_point(name=CELL, fields=["C", "gamma"], toggle=False)
    figures = base.mark_text(color="currentColor", fontSize=15, cursor="pointer").encode(
        text=alt.Text("accuracy:Q", format=".0%")
    )
    return spec_of(alt.layer(cells.add_params(click), figures, height=HEIGHT))
