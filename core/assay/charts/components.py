"""Principal components: their shares of the variance, their loadings and the rows on them."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd

from assay.charts.style import ACCENT, MUTED, colour_scale, shape_scale
from assay.evaluation.reducing.feature_views import Components

MOST_LOADINGS = 20, 8
"""Features and components."""


def variance_chart(found: Components, height: int = 300) -> alt.LayerChart:
    shares = pd.DataFrame(
        {"number": np.arange(len(found.shares)) + 1, "share": found.shares}
    ).assign(total=found.shares.cumsum().clip(max=1))
    base = alt.Chart(shares).encode(
        x=alt.X("number:O", title="Component").axis(labelAngle=0, labelOverlap=True),
        tooltip=[
            alt.Tooltip("number:O", title="Component"),
            alt.Tooltip("share:Q", title="Its share", format=".1%"),
            alt.Tooltip("total:Q", title="With those before it", format=".1%"),
        ],
    )
    y = alt.Y("share:Q", title="Variance explained (line: running total)").axis(format=".0%")
    total = base.mark_line(color=MUTED, point={"color": MUTED}).encode(y="total:Q")
    return alt.LayerChart(layer=[base.mark_bar(color=ACCENT).encode(y=y), total], height=height)


def plane_chart(found: Components, classes: Sequence[str], height: int = 380) -> alt.Chart:
    first, second = [*found.shares, 0][:2]
    legend = alt.Legend(title=None, symbolOpacity=1)
    chart: alt.Chart = (
        alt.Chart(found.points, height=height)
        .mark_point(filled=True, size=14 if len(found.points) > 1000 else 40, aria=False)
        .encode(
            x=alt.X("x:Q", title=f"PC1 ({first:.0%} of the variance)"),
            y=alt.Y("y:Q", title=f"PC2 ({second:.0%})"),
            color=alt.Color("label:N", scale=colour_scale(classes), legend=legend),
            shape=alt.Shape("label:N", scale=shape_scale(classes), legend=legend),
        )
    )
    return chart


def loadings_chart(found: Components) -> alt.LayerChart:
    """The features that weigh most in the first components."""
    features, components = MOST_LOADINGS
    first = found.loadings.iloc[:, :components]
    shown = first.iloc[np.sort(np.argsort(-first.abs().max(axis=1).to_numpy())[:features])]
    cells = pd.DataFrame(
        {
            "feature": np.repeat(shown.index, shown.shape[1]),
            "component": np.tile(shown.columns, len(shown)),
            "loading": shown.to_numpy().ravel(),
        }
    )
    grid = alt.Chart(cells).encode(
        x=alt.X("component:N", sort=None, title=None).axis(labelAngle=0, orient="top"),
        y=alt.Y("feature:N", sort=None, title=None).axis(labelLimit=130, labelOverlap=False),
    )
    colours = alt.Scale(domain=[-1, 0, 1], range=["#EF8A62", "#F2F2F2", "#67A9CF"])
    layers = [
        grid.mark_rect().encode(color=alt.Color("loading:Q", scale=colours, legend=None)),
        grid.mark_text(color="#1A1A1A", fontSize=11).encode(alt.Text("loading:Q", format=".2f")),
    ]
    return alt.LayerChart(layer=layers, height=50 + 21 * len(shown))
