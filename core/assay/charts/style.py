"""One colour and one shape per class, the same in every chart and legible on either theme."""

import json
from collections.abc import Sequence
from itertools import cycle, islice

import altair as alt

# Okabe and Ito's colour-blind-safe set, then Paul Tol's muted one.
COLOURS = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#B8AE1F", "#8C8C8C"),
    *("#AA4499", "#44AA99", "#6F5FC6", "#CC6677", "#117733"),
)
SHAPES = ("circle", "square", "triangle-up", "diamond", "triangle-down", "cross", "triangle-left")
"""Names that Vega and Plotly share."""
ACCENT = "#2A7F9E"
MUTED = "#8A919C"


def class_colours(classes: Sequence[str]) -> list[str]:
    return list(islice(cycle(COLOURS), len(classes)))


def class_shapes(classes: Sequence[str]) -> list[str]:
    return list(islice(cycle(SHAPES), len(classes)))


def colour_scale(classes: Sequence[str]) -> alt.Scale:
    return alt.Scale(domain=list(classes), range=class_colours(classes))


def shape_scale(classes: Sequence[str]) -> alt.Scale:
    return alt.Scale(domain=list(classes), range=class_shapes(classes))


def named_axis(categories: tuple[str, ...] | None) -> alt.Axis:
    """An axis of numbers, or of the categories that whole numbers stand for."""
    if categories is None:
        return alt.Axis(
            grid=False, tickCount=6, labelOverlap="parity", labelSeparation=10, titleLimit=300
        )
    labels = f"{json.dumps(categories)}[datum.value]"
    return alt.Axis(grid=False, values=list(range(len(categories))), labelExpr=labels)
