"""How two simple models reach a verdict: naive Bayes's evidence, and the logistic sigmoid."""

from functools import lru_cache

import altair as alt
import numpy as np
import pandas as pd

from assay.charts.figure import Figure, Spec, spec_of, table
from assay.charts.lessons.lines import HEIGHT, Look, lines_figure
from assay.charts.style import ACCENT, MUTED, colour_scale, shape_scale
from assay.data.dataset import Dataset
from assay.learn.descent import Descent
from assay.learn.evidence import Verdict

_MOST_BARS = 12
_MOST_POINTS = 400


def pulls_figure(verdict: Verdict) -> Figure:
    """The bars add up to the logarithm of the winner's odds against its rival."""
    ranked = sorted(verdict.pulls.items(), key=lambda item: -abs(item[1]))
    parts = [("(the prior)", verdict.prior_pull), *ranked[:_MOST_BARS]]
    if rest := ranked[_MOST_BARS:]:
        parts.append((f"({len(rest):,} more)", sum(pull for _, pull in rest)))
    winner, rival = verdict.classes[verdict.winner], verdict.classes[verdict.rival]
    bars = pd.DataFrame(parts, columns=["part", "pull"])
    bars["towards"] = np.where(bars["pull"] >= 0, winner, rival)
    told = "; ".join(f"{name} {pull:+.1f}" for name, pull in parts)
    about = f"Each part of the log odds of {winner} against {rival}: {told}."
    return Figure(_pulls_spec(verdict.classes, winner, rival), {"bars": bars}, about)


@lru_cache(64)
def _pulls_spec(classes: tuple[str, ...], winner: str, rival: str) -> Spec:
    bars = table("bars").mark_bar(height=alt.RelativeBandSize(0.8))
    return spec_of(
        bars.encode(
            x=alt.X("pull:Q", title=f"← {rival}   ·   pull (log odds)   ·   {winner} →").axis(
                tickCount=5
            ),
            y=alt.Y("part:N", title=None, sort=None).axis(labelLimit=200, labelOverlap=False),
            color=alt.Color("towards:N", scale=colour_scale(classes), legend=None),
        ).properties(height=HEIGHT)
    )


def sigmoid_figure(dataset: Dataset, feature: str, descent: Descent, step: int) -> Figure:
    """The rows at 0 and 1, the sigmoid after this step, and the one that it is heading for."""
    values = dataset.matrix([feature])[:, 0]
    rows = np.flatnonzero(~np.isnan(values))[:: -(-len(values) // _MOST_POINTS)]
    at = np.linspace(values[rows].min(initial=np.inf), values[rows].max(initial=-np.inf), 100)
    lines = {"Now": descent.chance(at, step), "Best fit": descent.best_chance(at)}
    look = Look(feature, f"Chance of {dataset.classes[1]}", colours=(ACCENT, MUTED))
    about = (
        f"The chance of {dataset.classes[1]} runs from {lines['Now'][0]:.0%} to "
        f"{lines['Now'][-1]:.0%} as {feature} rises."
    )
    base = lines_figure(at, lines, None, look, about)
    y = dataset.y[rows]
    inwards = np.random.default_rng(0).uniform(0, 0.06, len(rows)) * (1 - 2 * y)
    classes = np.array(dataset.classes)
    points = pd.DataFrame({"at": values[rows], "value": y + inwards, "class": classes[y]})
    layers = [*base.spec["layer"], _rows_layer(dataset.classes)]
    spec = base.spec | {
        "layer": layers,
        "resolve": {
            "scale": {"color": "independent", "shape": "independent", "strokeDash": "independent"}
        },
    }
    return Figure(spec, base.tables | {"points": points}, about)


@lru_cache(16)
def _rows_layer(classes: tuple[str, ...]) -> Spec:
    legend = alt.Legend(title=None, orient="top")
    rows = table("points").mark_point(size=45, filled=True, opacity=0.7, aria=False)
    encoded = rows.encode(
        x="at:Q",
        y="value:Q",
        color=alt.Color("class:N", scale=colour_scale(classes), legend=legend),
        shape=alt.Shape("class:N", scale=shape_scale(classes), legend=legend),
    )
    return {part: spec_of(encoded)[part] for part in ("data", "mark", "encoding")}
