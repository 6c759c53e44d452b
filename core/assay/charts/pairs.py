"""Columns against one another, coloured by class. Plotly, for its lasso."""

import html
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from assay.arrays import Floats, Ints
from assay.charts.style import class_colours, class_shapes
from assay.data.dataset import Dataset
from assay.data.exploration import coordinates, distribution

MARGINS = {"t": 30, "r": 10, "b": 55, "l": 70}
"""In pixels, in the order that CSS takes them."""
_GAP = 0.012
_MOST_TICKS = 12
_GRID = "rgba(138, 145, 156, 0.2)"


def pair_plot(dataset: Dataset, names: Sequence[str], rows: Ints) -> go.Figure:
    """Every two columns for `rows`, under a diagonal of each column's distribution in all rows.

    Axis x2 and axis y2 both belong to the second name, and so on: see `column_of`.
    """
    size = len(names)
    values = [coordinates(dataset, name)[rows] for name in names]
    traces, layout = [], _layout(dataset, pair_height(size))
    for members, look in _classes(dataset, rows) if size > 1 else ():
        dimensions = [
            {"label": _literal(name), "values": column[members]}
            for name, column in zip(names, values, strict=True)
        ]
        half = {"showupperhalf": False, "diagonal": {"visible": False}}
        traces.append({"type": "splom", "dimensions": dimensions, **half, **look})
    for index, name in enumerate(names):
        edges, counts = distribution(dataset, name)
        across = panel_span(index, size)
        down = [1 - across[1], 1 - across[0]]
        axis = _axis(dataset, name, edges, letters=110 // size)
        x, height = _axis_id("x", index), _axis_id("y", size + index)
        layout[f"xaxis{index + 1}"] = axis | {"domain": across, "anchor": "free", "position": 0}
        if index:
            title = {"text": _literal(name, 80 // size)}
            place = {"domain": down, "anchor": "free", "position": 0, "title": title}
            layout[f"yaxis{index + 1}"] = axis | place
        layout[f"yaxis{size + index + 1}"] = {"domain": down, "anchor": x, "visible": False}
        for trace in _distributions(dataset, name, edges, counts):
            traces.append(trace | {"xaxis": x, "yaxis": height, "showlegend": size == 1})
    if size > 1:
        layout["legend"] |= {"x": 1, "xanchor": "right", "y": 1}
    return go.Figure(traces, layout | {"dragmode": "lasso" if size > 1 else False})


def pair_height(size: int) -> int:
    return min(300 + 85 * size, 900)


def panel_span(index: int, size: int) -> tuple[float, float]:
    """Where one of `size` panels starts and ends, from the left or the top, as shares."""
    return index / size + _GAP, (index + 1) / size - _GAP


def axis_range(edges: Floats) -> tuple[float, float]:
    margin = (edges[-1] - edges[0]) * 0.04
    return edges[0] - margin, edges[-1] + margin


def column_of(axis: str, names: Sequence[str]) -> str | None:
    """The column on one of a pair plot's axes, such as 'y3'. None for a distribution's height."""
    index = int(axis[1:] or 1) - 1
    return names[index] if index < len(names) else None


def pair_scatter(dataset: Dataset, across: str, up: str, rows: Ints) -> go.Figure:
    x, y = (coordinates(dataset, name)[rows] for name in (across, up))
    traces = [
        {"type": "scattergl", "mode": "markers", "x": x[members], "y": y[members], **look}
        for members, look in _classes(dataset, rows)
    ]
    layout = _layout(dataset, height=400)
    layout["legend"] |= {"orientation": "h", "y": 1, "yanchor": "bottom", "title": None}
    for axis, name in {"xaxis": across, "yaxis": up}.items():
        layout[axis] = _axis(dataset, name, distribution(dataset, name)[0], letters=50)
    return go.Figure(traces, layout)


def by_class(dataset: Dataset, rows: Ints) -> Iterator[tuple[int, Ints]]:
    """Each class's code and positions in `rows`, largest first so that rare ones lie on top."""
    y = dataset.y[rows]
    for code in np.argsort(-np.bincount(y), kind="stable").tolist():
        yield code, np.flatnonzero(y == code)


def _classes(dataset: Dataset, rows: Ints) -> Iterator[tuple[Ints, dict[str, Any]]]:
    colours, shapes = class_colours(dataset.classes), class_shapes(dataset.classes)
    size, opacity = (7, 0.8) if len(rows) <= 1000 else (4, 0.65)
    for code, members in by_class(dataset, rows):
        marker = {"color": colours[code], "symbol": shapes[code], "size": size, "opacity": opacity}
        look = {
            **_legend(dataset, code),
            "marker": marker,
            "customdata": dataset.frame.index.to_numpy()[rows[members]],
            "hovertemplate": "Line %{customdata}<extra>%{fullData.name}</extra>",
        }
        yield members, look


def _distributions(
    dataset: Dataset, name: str, edges: Floats, counts: Ints
) -> Iterator[dict[str, Any]]:
    """Shares within each class, so that a rare class's shape is as plain as a common one's."""
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    centres = (edges[:-1] + edges[1:]) / 2
    for code, colour in enumerate(class_colours(dataset.classes)):
        if dataset.categories(name) is None:
            trace = {
                "type": "scatter",
                "mode": "lines",
                "x": np.r_[edges[0], centres, edges[-1]],
                "y": np.r_[0, shares[code], 0],
                "line": {"color": colour, "width": 1.5},
                "fill": "tozeroy",
                "fillcolor": "rgba({}, {}, {}, 0.2)".format(*bytes.fromhex(colour[1:])),
            }
        else:
            held = np.flatnonzero(shares[code])
            trace = {"type": "bar", "x": held, "y": shares[code, held], "marker": {"color": colour}}
            trace["unselected"] = {"marker": {"opacity": 1}}
        hover = "%{y:.0%} of %{fullData.name}<extra></extra>"
        yield trace | _legend(dataset, code) | {"hovertemplate": hover}


def _legend(dataset: Dataset, code: int) -> dict[str, Any]:
    name = _literal(dataset.classes[code])
    return {"name": name, "legendgroup": str(code), "legendrank": code + 1}


def _axis(dataset: Dataset, name: str, edges: Floats, letters: int) -> dict[str, Any]:
    axis = {
        "type": "linear",
        "title": {"text": _literal(name, letters)},
        "range": axis_range(edges),
        "showgrid": True,
        "gridcolor": _GRID,
        "zeroline": False,
        "automargin": True,
        "exponentformat": "SI",
        "minexponent": 4,
    }
    if categories := dataset.categories(name):
        ticks = range(0, len(categories), -(-len(categories) // _MOST_TICKS))
        axis |= {"tickvals": list(ticks), "ticktext": [_literal(categories[i], 12) for i in ticks]}
    return axis


def _axis_id(letter: str, index: int) -> str:
    return f"{letter}{index + 1}" if index else letter


def _layout(dataset: Dataset, height: int) -> dict[str, Any]:
    return {
        "height": height,
        "margin": MARGINS,
        "hovermode": "closest",
        "legend": {
            "title": {"text": _literal(dataset.target)},
            "itemsizing": "constant",
            "tracegroupgap": 0,
            "bgcolor": "rgba(0, 0, 0, 0)",
        },
    }


def _literal(text: str, letters: int = 40) -> str:
    """A user's words, cut to fit, in a form that Plotly cannot take for HTML."""
    return html.escape(text if len(text) <= letters else f"{text[: letters - 1]}…", quote=False)
