"""A correlation matrix as coloured cells."""

from collections.abc import Collection, Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from assay.arrays import Floats

CELL = "cell"
"""The name of a clickable heatmap's selection, whose fields are `row` and `column`."""
MOST_WITH_VALUES = 24
_RED_TO_BLUE = ["#B2182B", "#EF8A62", "#F2F2F2", "#67A9CF", "#2166AC"]


def correlation_heatmap(
    names: Sequence[str],
    matrix: Floats,
    *,
    measure: str = "r",
    signed: bool = True,
    clickable: bool = False,
    faded: Collection[str] = (),
) -> alt.LayerChart:
    """The matrix in the order given, with the rows and columns of `faded` names dimmed."""
    cells = pd.DataFrame(
        {
            "row": np.repeat(names, len(names)),
            "column": np.tile(names, len(names)),
            "value": np.nan_to_num(matrix.ravel()),
            "label": [_short(value) for value in matrix.ravel().tolist()],
            "exact": ["undefined" if np.isnan(v) else f"{v:.4f}" for v in matrix.ravel()],
        }
    )
    cells["opacity"] = np.where(cells[["row", "column"]].isin(list(faded)).any(axis=1), 0.25, 1)
    order = alt.Scale(domain=list(names))
    axis: dict[str, Any] = {
        "title": None,
        "labelLimit": 130,
        "labelOverlap": False,
        "labelFlush": False,
        "ticks": False,
    }
    grid = alt.Chart(cells).encode(
        x=alt.X("column:N", scale=order).axis(labelAngle=-45, **axis),
        y=alt.Y("row:N", scale=order).axis(**axis),
        opacity=alt.Opacity("opacity:Q", scale=None),
        tooltip=["row:N", "column:N", alt.Tooltip("exact:N", title=measure)],
    )
    steps = [-1, -0.5, 0, 0.5, 1] if signed else [0, 0.5, 1]
    squares = grid.mark_rect(cursor="pointer" if clickable else "default").encode(
        color=alt.Color("value:Q", title=measure)
        .scale(domain=steps, range=_RED_TO_BLUE[-len(steps) :], interpolate="lab")
        .legend(gradientThickness=10, values=steps)
    )
    if clickable:
        cell = alt.selection_point(CELL, fields=["row", "column"], toggle=False)
        squares = squares.add_params(cell).encode(
            stroke=alt.when(cell, empty=False).then(alt.value("#E69F00")).otherwise(alt.value(None))
        )
    layers = [squares]
    if len(names) <= MOST_WITH_VALUES:
        on_dark = alt.when("abs(datum.value) > 0.7").then(alt.value("white"))
        values = grid.mark_text(fontSize=alt.ExprRef("min(13, 0.42 * bandwidth('x'))"))
        layers.append(values.encode(text="label:N", color=on_dark.otherwise(alt.value("#1A1A1A"))))
    return alt.LayerChart(layer=layers, height=min(130 + 64 * len(names), 600))


def _short(value: float) -> str:
    """'.83', '−.07' and '1': narrow enough for a small cell."""
    if np.isnan(value):
        return "–"
    digits = f"{abs(value):.2f}".removeprefix("0").replace("1.00", "1")
    return f"−{digits}" if value <= -0.005 else digits
