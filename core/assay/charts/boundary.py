"""The decision boundary, with the rows on top and the mistakes ringed."""

import base64
import io
from functools import lru_cache
from typing import Any
from zlib import crc32

import altair as alt
import numpy as np
import pandas as pd
from PIL import Image, ImageColor

from assay.arrays import Ints
from assay.charts.figure import Figure, Spec, spec_of, table
from assay.charts.style import class_colours, colour_scale, named_axis, shape_scale
from assay.data.dataset import Dataset
from assay.evaluation.plane import Plane
from assay.evaluation.result import Evaluation
from assay.models.preparation import Layout

MOST_POINTS = 700


def boundary_figure(
    dataset: Dataset,
    plane: Plane,
    labels: Ints | None,
    result: Evaluation | None,
    height: int = 380,
) -> Figure:
    """`labels` are the regions' pixels, and `result` says which rows were classified wrongly."""
    rows = shown_rows(plane)
    jitter = np.random.default_rng(0).uniform(-0.35, 0.35, (len(rows), 2))
    x, y = (plane.points[rows] + jitter * plane.layout.categorical).T
    classes = np.array(dataset.classes)
    lines = dataset.frame.index[rows].to_numpy(dtype=float)
    points = pd.DataFrame({"x": x, "y": y, "line": lines, "class": classes[dataset.y[rows]]})
    predicted = dataset.y.copy()
    if result is not None:
        predicted[result.rows] = result.predicted
    wrong = predicted[rows] != dataset.y[rows]
    images = [] if labels is None else [regions_image(labels, dataset.classes)]
    tables = {
        "regions": pd.DataFrame({"url": images}),
        "points": points,
        "mistakes": points[wrong].assign(predicted=classes[predicted[rows][wrong]]),
    }
    limits = tuple(map(tuple, plane.limits.tolist()))
    across, up = plane.layout.names
    return Figure(
        _spec(dataset.classes, plane.layout, limits, len(rows) > 400, height),
        tables,
        f"The class predicted at each point of {up} against {across}.",
    )


def plane_name(plane: Plane) -> str:
    """The same for planes that the same picture fits."""
    return f"plane {crc32(repr((plane.layout, plane.limits.tolist())).encode())}"


def shown_rows(plane: Plane) -> Ints:
    """The rows within the view, or a fixed sample of them."""
    low, high = plane.limits.T
    rows = np.flatnonzero(((plane.points >= low) & (plane.points <= high)).all(axis=1))
    return np.random.default_rng(0).choice(rows, min(len(rows), MOST_POINTS), replace=False)


def regions_image(labels: Ints, classes: tuple[str, ...]) -> str:
    """A see-through PNG, as a data address: a few kilobytes, where marks would take hundreds."""
    present = np.flatnonzero(np.bincount(labels.ravel()))
    places = np.zeros(present[-1] + 1, dtype=np.uint8)
    places[present] = np.arange(len(present))
    colours = class_colours(classes)
    image = Image.fromarray(places[labels[::-1]])
    image.putpalette([part for i in present[:256] for part in ImageColor.getrgb(colours[i])])
    file = io.BytesIO()
    image.save(file, "PNG", transparency=bytes([72] * len(present[:256])))
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"


@lru_cache(32)
def _spec(
    classes: tuple[str, ...],
    layout: Layout,
    limits: tuple[tuple[float, float], ...],
    crowded: bool,
    height: int,
) -> Spec:
    across, up = map(_axis, layout.names, layout.categories, limits)
    place: dict[str, Any] = {"x": alt.X("x:Q", **across), "y": alt.Y("y:Q", **up)}
    legend = alt.Legend(title=None, orient="right", symbolOpacity=1, symbolSize=70, labelLimit=90)
    about = [alt.Tooltip("line:Q", title="Line", format="d"), alt.Tooltip("class:N", title="Class")]
    regions = table("regions").mark_image(
        aspect=False, aria=False, x=0, y=0, x2="width", y2="height", tooltip=False
    )
    points = table("points").mark_point(
        filled=True, size=24 if crowded else 45, opacity=0.9, aria=False
    )
    mistakes = table("mistakes").mark_point(
        size=90 if crowded else 140, color="currentColor", strokeWidth=1, opacity=0.6, aria=False
    )
    layers = [
        regions.encode(url="url:N"),
        points.encode(
            color=alt.Color("class:N", scale=colour_scale(classes), legend=legend),
            shape=alt.Shape("class:N", scale=shape_scale(classes), legend=legend),
            tooltip=about,
            **place,
        ),
        mistakes.encode(tooltip=[*about, alt.Tooltip("predicted:N", title="Taken for")], **place),
    ]
    return spec_of(alt.layer(*layers, height=height))


def _axis(
    name: str, categories: tuple[str, ...] | None, limits: tuple[float, float]
) -> dict[str, Any]:
    scale = alt.Scale(domain=limits, nice=False, zero=False)
    return {"title": name, "axis": named_axis(categories), "scale": scale}
