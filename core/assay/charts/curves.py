"""Score against a parameter, and ROC curves."""

from functools import lru_cache

import altair as alt
import numpy as np
import pandas as pd

from assay.charts.figure import Figure, Spec, spec_of, table
from assay.charts.style import ACCENT, MUTED, colour_scale
from assay.evaluation.metrics import roc_curve
from assay.evaluation.result import Evaluation
from assay.evaluation.sweeps import Sweep
from assay.models.parameters import Value

_SERIES = ["Validation", "Training"]


def curve_figure(sweep: Sweep, current: Value | None, title: str, height: int = 300) -> Figure:
    """Validation accuracy with its interval, and training accuracy, against a numeric parameter."""
    values = np.array(sweep.values, dtype=float)
    band = pd.DataFrame([vars(score) for score in sweep.scores]).assign(at=values)
    lines = pd.DataFrame(
        [
            {"at": at, "accuracy": accuracy, "series": name}
            for name, scores in zip(_SERIES, (sweep.accuracy, sweep.training), strict=True)
            for at, accuracy in zip(values, scores, strict=False)
        ]
    )
    best = pd.DataFrame({"at": [float(sweep.best)], "label": [f"best: {sweep.best:g}"]})
    logarithmic = bool(values.min() > 0 and isinstance(sweep.values[0], float))
    return Figure(
        _curve_spec(title, logarithmic, height),
        {"band": band, "lines": lines, "best": best, "now": position_table(current)},
        f"Accuracy against {title}: best at {sweep.best:g}, with {max(sweep.accuracy):.1%}.",
    )


def position_table(current: Value | None) -> pd.DataFrame:
    """The curve's table `now`."""
    at = [] if current is None or isinstance(current, str) else [float(current)]
    return pd.DataFrame({"at": at, "label": [f"now: {value:g}" for value in at]})


@lru_cache(32)
def _curve_spec(title: str, logarithmic: bool, height: int) -> Spec:
    scale = alt.Scale(type="log" if logarithmic else "linear", zero=False, nice=False, padding=20)
    x = alt.X("at:Q", title=title, scale=scale, axis=alt.Axis(format="~g", grid=False, tickCount=8))
    y = alt.Y("accuracy:Q", title="Accuracy").scale(zero=False).axis(format=".0%", tickCount=5)
    legend = alt.Legend(title=None, orient="right")
    colours = alt.Scale(domain=_SERIES, range=[ACCENT, MUTED])
    series = alt.Color("series:N", legend=legend, scale=colours)
    dashes = alt.StrokeDash("series:N", legend=legend).scale(domain=_SERIES, range=[[1, 0], [5, 4]])
    about = [alt.Tooltip("at:Q", title=title), alt.Tooltip("accuracy:Q", format=".1%")]
    layers = [
        table("band").mark_area(color=ACCENT, opacity=0.15).encode(x=x, y="low:Q", y2="high:Q"),
        table("lines").mark_line().encode(x=x, y=y, color=series, strokeDash=dashes),
        table("lines")
        .mark_circle(size=24, opacity=1, aria=False)
        .encode(x=x, y=y, fill=alt.Fill("series:N", scale=colours, legend=None), tooltip=about),
    ]
    for name, lift in (("best", -19), ("now", -6)):
        label = table(name).mark_text(color="currentColor", fontSize=12, y=0, dy=lift)
        rule = table(name).mark_rule(color="currentColor", opacity=0.5)
        layers += [rule.encode(x=x), label.encode(x=x, text="label:N")]
    return spec_of(alt.layer(*layers, height=height))


def roc_figure(result: Evaluation, height: int = 360) -> Figure:
    """One curve per class, against all the other classes."""
    curves = []
    for label, name in enumerate(result.classes):
        false, true = roc_curve(result.truth == label, result.probabilities[:, label])
        curves.append(pd.DataFrame({"class": name, "alarms": false, "found": true}))
    description = f"ROC curves, with an average area of {result.scores()['auc'].value:.1%}."
    chance = pd.DataFrame({"alarms": [0.0, 1.0], "found": [0.0, 1.0]})
    tables = {"curves": pd.concat(curves, ignore_index=True), "chance": chance}
    return Figure(_roc_spec(result.classes, height), tables, description)


@lru_cache(32)
def _roc_spec(classes: tuple[str, ...], height: int) -> Spec:
    x = alt.X("alarms:Q", title="Other rows wrongly given the class").axis(format="%", tickCount=5)
    y = alt.Y("found:Q", title="Rows of the class found").axis(format="%", tickCount=5)
    curves = table("curves").mark_line()
    layers = [
        table("chance").mark_line(color=MUTED, strokeWidth=1, strokeDash=[2, 4]).encode(x=x, y=y),
        curves.encode(
            x=x,
            y=y,
            order="found:Q",
            color=alt.Color("class:N", title=None, scale=colour_scale(classes)),
            strokeDash=alt.StrokeDash("class:N", title=None).scale(domain=list(classes)),
            tooltip=alt.Tooltip("class:N", title="Class"),
        ),
    ]
    return spec_of(alt.layer(*layers, height=height))
