"""Accuracy and training time against the number of features."""

from collections.abc import Sequence
from functools import lru_cache

import altair as alt
import pandas as pd

from assay.charts.figure import Figure, Spec, spec_of, table
from assay.charts.style import COLOURS, MUTED, SHAPES
from assay.evaluation.reducing.reduction import (
    ALL_FEATURES,
    QUICK_METHODS,
    Curve,
    method_title,
    set_title,
)
from assay.evaluation.reducing.trials import Trial
from assay.features.selection import METHODS

HOW_TO_READ = (
    "Bars are 95% intervals, a dashed line is one standard error below the best, and far worse "
    "sets run off the bottom."
)
_MOST_LINEAR = 40
_NEAR = 0.06
"""The close view reaches at least this far below the best accuracy."""
_HUES = [colour for place, colour in enumerate(COLOURS) if place != 7]  # Grey is for all features.
_LOOKS = {
    METHODS[name].title: (_HUES[place], SHAPES[place % 5])
    for place, name in enumerate(dict.fromkeys([*QUICK_METHODS, *METHODS]))
} | {ALL_FEATURES: (MUTED, "cross")}


def accuracy_figure(
    trials: Sequence[Trial], methods: Sequence[str], curve: Curve | None = None, height: int = 340
) -> Figure:
    """Each trial with its 95% interval. A finished `curve` marks its smallest good set."""
    points = _points(trials)
    # The sets worth weighing differ by a point or two, which the worst would squash flat.
    reach = max(_NEAR, 2 * (points["high"] - points["low"]).max())
    shown = (points["accuracy"] >= points["accuracy"].max() - reach) | (
        points["method"] == ALL_FEATURES
    )
    lowest = points.loc[shown, "low"].min()
    marks = points.iloc[:0].assign(floor=0.0, label="")
    if curve and curve.beats_guessing:
        label = f"fewest: {curve.fewest.size:,}"
        marks = _points([curve.fewest]).assign(floor=curve.floor, label=label)
    limits = round(float(lowest) - 0.005, 2), min(round(float(points["high"].max()) + 0.01, 2), 1)
    return Figure(
        _accuracy_spec(_titles(methods), int(points["size"].max()), limits, height),
        {"points": points, "marks": marks},
        f"Accuracy against the number of features. {curve.verdict if curve else ''}".strip(),
    )


def time_figure(trials: Sequence[Trial], methods: Sequence[str], height: int = 340) -> Figure:
    points = _points(trials)
    return Figure(
        _time_spec(_titles(methods), int(points["size"].max()), height),
        {"points": points},
        "The time to train one fold, against the number of features.",
    )


def _titles(methods: Sequence[str]) -> tuple[str, ...]:
    return (*(METHODS[method].title for method in methods), ALL_FEATURES)


def _points(trials: Sequence[Trial]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "method": method_title(trial),
            "set": set_title(trial.experiment),
            "size": trial.size,
            "accuracy": trial.result.accuracy.value,
            "low": trial.result.accuracy.low,
            "high": trial.result.accuracy.high,
            "training": 1000 * trial.training_seconds,
            "scoring": 1000 * trial.scoring_seconds,
        }
        for trial in trials
    )


def _base(
    titles: tuple[str, ...], most: int, legend: alt.Legend | None
) -> tuple[alt.Chart, alt.Chart]:
    """The chart that lines are drawn on, and the one for points."""
    wide = most > _MOST_LINEAR
    scale = alt.Scale(
        type="log" if wide else "linear", domain=[1, max(most, 2)], nice=False, padding=16
    )
    axis = alt.Axis(format="d", grid=False, tickMinStep=1)
    if wide:
        axis.values = [lead * 10**power for power in range(5) for lead in (1, 3)]
    colours, shapes = zip(*(_LOOKS[title] for title in titles), strict=True)
    noun = "Components" if titles[:-1] == (METHODS["pca"].title,) else "Features"
    lines = table("points").encode(
        x=alt.X("size:Q", title=noun, scale=scale, axis=axis),
        color=alt.Color("method:N", legend=legend).scale(domain=titles, range=colours),
    )
    return lines, lines.encode(
        shape=alt.Shape("method:N", legend=legend).scale(domain=titles, range=shapes),
        tooltip=[
            alt.Tooltip("set:N", title="Set"),
            alt.Tooltip("size:Q", title=noun),
            alt.Tooltip("accuracy:Q", title="Accuracy", format=".2%"),
            alt.Tooltip("training:Q", title="Training (ms)", format=",.1f"),
            alt.Tooltip("scoring:Q", title="Predicting (ms)", format=",.1f"),
        ],
    )


@lru_cache(32)
def _accuracy_spec(
    titles: tuple[str, ...], most: int, limits: tuple[float, float], height: int
) -> Spec:
    legend = alt.Legend(title=None, orient="bottom", columns=3, symbolOpacity=1)
    lines, points = _base(titles, most, legend)

    def height_of(field: str) -> alt.Y:
        scale = alt.Scale(domain=limits, nice=False, zero=False)
        return alt.Y(f"{field}:Q", title="Accuracy", scale=scale).axis(format=".1~%", tickCount=5)

    y, marks = height_of("accuracy"), table("marks")
    layers = [
        marks.mark_rule(color="currentColor", opacity=0.5, strokeDash=[5, 4]).encode(
            y=height_of("floor")
        ),
        lines.mark_rule(opacity=0.45, clip=True).encode(y=height_of("low"), y2="high:Q"),
        lines.mark_line(clip=True, strokeWidth=1.6).encode(y=y),
        points.mark_point(filled=True, size=70, opacity=1, clip=True).encode(y=y),
        marks.mark_point(size=420, color="currentColor", strokeWidth=1.6).encode(x="size:Q", y=y),
        marks.mark_text(color="currentColor", dy=-22, fontSize=13, fontWeight=600).encode(
            x="size:Q", y=y, text="label:N"
        ),
    ]
    return spec_of(alt.layer(*layers, height=height))


@lru_cache(32)
def _time_spec(titles: tuple[str, ...], most: int, height: int) -> Spec:
    lines, points = _base(titles, most, None)
    y = alt.Y("training:Q", title="Training time for one fold (ms)").axis(tickCount=5)
    layers = lines.mark_line(strokeWidth=1.6), points.mark_point(filled=True, size=45, opacity=1)
    return spec_of(alt.layer(*(layer.encode(y=y) for layer in layers), height=height))
