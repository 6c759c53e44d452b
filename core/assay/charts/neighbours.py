"""Predicted against actual numbers, and anomalies among the other rows."""

from functools import lru_cache
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from assay.charts.figure import Figure, Spec, spec_of, table
from assay.charts.lessons.lines import Look, lines_figure
from assay.charts.style import ACCENT, MUTED, colour_scale, named_axis, shape_scale
from assay.data.dataset import Dataset
from assay.evaluation.neighbours.anomalies import Anomalies
from assay.evaluation.neighbours.regression import Regression
from assay.evaluation.plane import Plane
from assay.models.preparation import Layout

HEIGHT = 400
MOST_POINTS = 1500
MOST_MARKED = 50


def error_curve_figure(result: Regression) -> Figure:
    mean = [result.baseline["rmse"].value] * len(result.curve)
    lines = {"Neighbours": result.curve, "Always the mean": mean}
    look = Look("Neighbours (k)", "RMSE", None, (ACCENT, MUTED), height=HEIGHT)
    ks = range(1, len(mean) + 1)
    return lines_figure(ks, lines, result.experiment.parameters["k"], look, result.summary)


def predicted_figure(result: Regression) -> Figure:
    points = result.predictions().astype(float)
    points = points.sample(min(len(points), MOST_POINTS), random_state=0)
    ends = points["actual"].agg(["min", "max"]).to_numpy()
    tables = {"points": points, "exact": pd.DataFrame({"actual": ends, "predicted": ends})}
    about = f"Predicted against actual {result.target}, with R² {result.scores['r2'].value:.2f}."
    return Figure(_predicted_spec(result.target), tables, about)


@lru_cache(32)
def _predicted_spec(target: str) -> Spec:
    x = alt.X("actual:Q", title=f"Actual {target}").scale(zero=False, padding=10)
    y = alt.Y("predicted:Q", title=f"Predicted {target}").scale(zero=False, padding=10)
    about = [alt.Tooltip("line:Q", format="d"), "actual:Q", alt.Tooltip("predicted:Q", format=".4")]
    points = table("points").mark_circle(color=ACCENT, opacity=0.45, size=30, aria=False)
    exact = table("exact").mark_line(color="currentColor", strokeDash=[6, 4], strokeWidth=1.5)
    layers = points.encode(x=x, y=y, tooltip=about), exact.encode(x=x, y=y)
    return spec_of(alt.layer(*layers, height=HEIGHT))


def anomalies_figure(dataset: Dataset, plane: Plane, found: Anomalies, marked: list[int]) -> Figure:
    """The first anomalies are ringed, and those at the `marked` places in the ranking numbered."""
    random = np.random.default_rng(0)
    jitter = random.uniform(-0.35, 0.35, plane.points.shape) * plane.layout.categorical
    rows = pd.DataFrame(plane.points + jitter, columns=["x", "y"])
    rows["class"] = np.array(dataset.classes)[dataset.y]
    odd = rows.iloc[found.rows].reset_index(drop=True)
    odd = odd.join(found.table[["rank", "line", "taken_for", "set_apart_by"]])
    odd = odd.astype({"rank": float, "line": float})
    ringed = odd.iloc[np.union1d(np.arange(min(len(odd), MOST_MARKED)), marked).astype(np.intp)]
    rest = rows.drop(index=found.rows[ringed.index].tolist())
    tables = {
        "rows": rest.sample(min(len(rest), MOST_POINTS), random_state=0),
        "ringed": ringed,
        "numbered": odd.iloc[marked].drop_duplicates(["x", "y"]),
    }
    across, up = plane.layout.names
    about = f"{up} against {across}, with the first {len(ringed)} anomalies ringed."
    return Figure(_anomalies_spec(dataset.classes, plane.layout), tables, about)


@lru_cache(32)
def _anomalies_spec(classes: tuple[str, ...], layout: Layout) -> Spec:
    across, up = map(_axis, layout.names, layout.categories)
    place: dict[str, Any] = {"x": alt.X("x:Q", **across), "y": alt.Y("y:Q", **up)}
    legend = alt.Legend(title=None, orient="right", symbolOpacity=1, labelLimit=110)
    look: dict[str, Any] = {
        "color": alt.Color("class:N", scale=colour_scale(classes), legend=legend),
        "shape": alt.Shape("class:N", scale=shape_scale(classes), legend=legend),
    }
    about = [
        alt.Tooltip("line:Q", title="Line", format="d"),
        alt.Tooltip("class:N", title="Class"),
        alt.Tooltip("taken_for:N", title="Taken for"),
        alt.Tooltip("set_apart_by:N", title="Set apart by"),
    ]
    ringed = table("ringed").encode(tooltip=about, **place)
    layers = [
        table("rows")
        .mark_point(filled=True, size=22, opacity=0.35, aria=False)
        .encode(**place, **look),
        ringed.mark_point(filled=True, size=60, opacity=1).encode(**look),
        ringed.mark_point(size=200, color="currentColor", strokeWidth=1),
        table("numbered")
        .mark_text(color="currentColor", dy=-16, fontSize=14, fontWeight="bold")
        .encode(text="rank:Q", **place),
    ]
    return spec_of(alt.layer(*layers, height=HEIGHT))


def _axis(name: str, categories: tuple[str, ...] | None) -> dict[str, Any]:
    scale = alt.Scale(zero=False, nice=False, padding=20)
    return {"title": name, "axis": named_axis(categories), "scale": scale}
