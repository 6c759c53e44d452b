"""A model as it learns: the network's curves, and the swarm's convergence and weights."""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import pandas as pd

from assay.arrays import Floats
from assay.charts.style import ACCENT, MUTED

MOST_WEIGHTS = 30


def progress_chart(
    lines: Mapping[str, Sequence[float]], step: str, steps: int, measure: str, percent: bool = True
) -> alt.Chart:
    """Two lines so far, on an axis of all the `steps` to come. The second is the one to watch."""
    points = pd.DataFrame(
        {"step": number, "value": value, "line": name}
        for name, values in lines.items()
        for number, value in enumerate(values, start=1)
    )
    style, legend = ".1%" if percent else ".3f", alt.Legend(title=None, orient="top")
    names = list(lines)
    chart: alt.Chart = (
        alt.Chart(points, height=320)
        .mark_line(point=steps <= 30)
        .encode(
            alt.X(
                "step:Q", title=step, scale=alt.Scale(domain=[1, max(steps, 2)], nice=False)
            ).axis(tickMinStep=1, format="d"),
            alt.Y("value:Q", title=measure, scale=alt.Scale(zero=False)).axis(
                format=".1~%" if percent else "~g"
            ),
            alt.Color(
                "line:N", scale=alt.Scale(domain=names, range=[MUTED, ACCENT]), legend=legend
            ),
            tooltip=[
                alt.Tooltip("step:Q", title=step),
                alt.Tooltip("line:N", title="Line"),
                alt.Tooltip("value:Q", title=measure, format=style),
            ],
        )
    )
    return chart


def weights_chart(names: Sequence[str], weights: Floats, used: Sequence[int]) -> Any:
    """The heaviest attribute weights, coloured by whether the tree may use them."""
    bars = pd.DataFrame({"name": names, "weight": weights, "use": "Out"})
    bars.loc[list(used), "use"] = "In"
    bars = bars.nlargest(MOST_WEIGHTS, "weight").sort_index()
    colours = alt.Scale(domain=["In", "Out"], range=[ACCENT, MUTED])
    return (
        alt.Chart(bars, height=max(320, 18 * len(bars) + 90))
        .mark_bar()
        .encode(
            alt.X("weight:Q", title="Weight", scale=alt.Scale(domain=[0, 1])),
            alt.Y("name:N", title=None, sort=None).axis(labelOverlap=False, labelLimit=160),
            alt.Color("use:N", scale=colours, legend=alt.Legend(title=None, orient="top")),
            tooltip=[
                alt.Tooltip("name:N", title="Feature"),
                alt.Tooltip("weight:Q", title="Weight", format=".2f"),
            ],
        )
    )
