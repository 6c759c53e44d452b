"""A reading over time, with its limits."""

from collections.abc import Sequence

import altair as alt
import pandas as pd

from assay.charts.confusion import WRONG
from assay.charts.figure import Figure, spec_of, table
from assay.charts.style import MUTED, class_colours, class_shapes
from assay.lab.trends import Trend
from assay.words import count

_NO_GRADE = "not assigned"


def trend_figure(trend: Trend, measure: str, classes: Sequence[str]) -> Figure:
    points = trend.points.assign(grade=trend.points["grade"].fillna(_NO_GRADE))
    limits = pd.DataFrame(
        {
            "value": pd.Series([limit.value for limit in trend.limits], dtype=float),
            "label": pd.Series([limit.demand for limit in trend.limits], dtype=str),
        }
    )
    grades, title = [*classes, _NO_GRADE], "Assigned grade"
    # Days have no time zone, so they are read and written as UTC, whatever the browser's is.
    days = alt.Axis(format="%d %b %Y", tickCount=8, tickMinStep=86_400_000, grid=False)
    y = alt.Y("value:Q", title=measure).scale(zero=False, padding=20)
    dots = (
        table("points")
        .mark_point(filled=True, size=70)
        .encode(
            x=alt.X("day:T", title="Test date", axis=days).scale(type="utc", padding=20),
            y=y,
            color=alt.Color("grade:N", title=title).scale(
                domain=grades, range=[*class_colours(classes), MUTED]
            ),
            shape=alt.Shape("grade:N", title=title).scale(
                domain=grades, range=[*class_shapes(classes), "circle"]
            ),
            tooltip=[
                alt.Tooltip("sample:N", title="Sample"),
                alt.Tooltip("value:Q", title="Reading"),
            ],
        )
    )
    lines = table("limits").mark_rule(color=WRONG, strokeDash=[6, 4], size=2).encode(y=y)
    labels = table("limits").mark_text(color="currentColor", align="left", x=4, dy=-9, fontSize=13)
    chart = alt.layer(dots, lines, labels.encode(y=y, text="label:N"), height=380)
    about = [f"{measure} by test date, for {count(len(points), 'record')}"]
    about += [f"limit {limit.demand}" for limit in trend.limits]
    return Figure(spec_of(chart), {"points": points, "limits": limits}, "; ".join(about) + ".")
