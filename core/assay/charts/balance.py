"""How many rows each class has."""

import altair as alt
import numpy as np
import pandas as pd

from assay.charts.style import MUTED, colour_scale
from assay.data.dataset import Dataset


def class_balance(dataset: Dataset) -> alt.LayerChart:
    sizes = np.bincount(dataset.y, minlength=len(dataset.classes))
    labels = [f"{size:,} ({size / len(dataset):.1%})" for size in sizes]
    base = alt.Chart(pd.DataFrame({"class": dataset.classes, "rows": sizes, "label": labels}))
    placed = base.encode(
        x=alt.X("rows:Q", axis=None).scale(domain=[0, int(sizes.max()) * 1.45]),
        y=alt.Y("class:N", title=None, sort=None).axis(labelLimit=160, ticks=False),
        tooltip=["class:N", alt.Tooltip("label:N", title="rows")],
    )
    bars = placed.mark_bar(cornerRadiusEnd=3).encode(
        color=alt.Color("class:N", scale=colour_scale(dataset.classes), legend=None)
    )
    values = placed.mark_text(align="left", dx=6, color=MUTED, fontSize=13).encode(text="label:N")
    return alt.LayerChart(layer=[bars, values], height=alt.Step(34))
