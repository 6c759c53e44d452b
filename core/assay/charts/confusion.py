"""The confusion matrix."""

from functools import lru_cache

import altair as alt
import numpy as np
import pandas as pd

from assay.arrays import Ints
from assay.charts.figure import Figure, Spec, spec_of, table
from assay.charts.style import ACCENT

WRONG = "#D9604C"
_MOST_LABELLED = 16


def confusion_figure(
    confusion: Ints, classes: tuple[str, ...], shares: bool = False, height: int = 380
) -> Figure:
    """True classes down, predicted across. Its `cell` selection gives `true` and `predicted`."""
    share = confusion / confusion.sum(axis=1, keepdims=True).clip(min=1)
    cells = pd.DataFrame(
        {
            "true": np.repeat(classes, len(classes)),
            "predicted": np.tile(classes, len(classes)),
            "rows": confusion.ravel().astype(float),
            "share": share.ravel(),
        }
    )
    description = "Confusion matrix: true classes down, predicted across, right on the diagonal."
    return Figure(_spec(classes, shares, height), {"cells": cells}, description)


@lru_cache(32)
def _spec(classes: tuple[str, ...], shares: bool, height: int) -> Spec:
    order = alt.Scale(domain=list(classes), paddingInner=0.04)
    slanted = len(classes) * max(map(len, classes)) > 36
    across = alt.Axis(
        labelAngle=-40 if slanted else 0, labelLimit=90, labelOverlap=False, labelFlush=False
    )
    base = table("cells").encode(
        x=alt.X("predicted:N", title="Predicted", scale=order, axis=across),
        y=alt.Y(
            "true:N", title="True", scale=order, axis=alt.Axis(labelLimit=90, labelFlush=False)
        ),
        tooltip=[
            alt.Tooltip("true:N", title="True"),
            alt.Tooltip("predicted:N", title="Predicted"),
            alt.Tooltip("rows:Q", title="Rows", format=","),
            alt.Tooltip("share:Q", title="Share of the true class", format=".1%"),
        ],
    )
    cell = alt.selection_point(name="cell", fields=["true", "predicted"], toggle=False, empty=False)
    shade = alt.Scale(type="sqrt", domain=[0, 1], range=[0.04, 0.7])
    layers = [
        base.mark_rect(cornerRadius=3, cursor="pointer", stroke="currentColor")
        .encode(
            color=alt.condition(
                "datum['true'] === datum.predicted", alt.value(ACCENT), alt.value(WRONG)
            ),
            fillOpacity=alt.FillOpacity("share:Q", scale=shade, legend=None),
            strokeWidth=alt.condition(cell, alt.value(2), alt.value(0)),
        )
        .add_params(cell)
    ]
    if len(classes) <= _MOST_LABELLED:
        size = 15 if len(classes) <= 5 else 12 if len(classes) <= 9 else 9
        text = alt.Text("share:Q", format=".0%") if shares else alt.Text("rows:Q", format=",")
        layers.append(
            base.mark_text(fontSize=size, color="currentColor", cursor="pointer").encode(
                text=text, opacity=alt.condition("datum.rows > 0", alt.value(1), alt.value(0.3))
            )
        )
    return spec_of(alt.layer(*layers, height=height))
