"""A comparison as a chart, as tables and as a report."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import altair as alt
import pandas as pd

from assay.charts.comparison_tables import STANDINGS, method, pairs_table, scores_table, standing
from assay.charts.figure import Figure, Spec, spec_of, table
from assay.charts.report import Report
from assay.charts.style import ACCENT, MUTED
from assay.data.dataset import Dataset
from assay.evaluation.comparing.comparison import Comparison
from assay.evaluation.metrics import METRICS


def comparison_figure(
    comparison: Comparison, metric: str = "accuracy", average: str = "weighted"
) -> Figure:
    """Each model's score with its interval, the most accurate at the top."""
    rows, title = comparison.rows, METRICS[metric]
    scores = pd.DataFrame([vars(row.result.scores(average)[metric]) for row in rows])
    scores["model"] = [row.name for row in rows]
    scores["standing"] = standing(comparison)
    baseline = rows[0].result.baseline_accuracy
    # A baseline far below the models would squeeze their intervals into a corner.
    near = metric == "accuracy" and baseline > scores["low"].min() - 0.1
    marks = pd.DataFrame({"value": [baseline], "label": "commonest class"}).head(int(near))
    top = scores.iloc[int(scores["value"].argmax())]
    return Figure(
        _spec(title, tuple(row.name for row in rows)),
        {"scores": scores, "baseline": marks},
        f"{title} of each model with its interval. {top['model']} has {top['value']:.1%}.",
    )


@lru_cache(64)
def _spec(title: str, models: tuple[str, ...]) -> Spec:
    x = alt.X("value:Q", title=f"{title}, with its 95% interval")
    x = x.scale(zero=False, nice=False, padding=12).axis(format=".1~%", tickCount=6)
    names = alt.Axis(labelLimit=260, ticks=False, domain=False, grid=True, labelFlush=False)
    y = alt.Y("model:N", title=None, axis=names).scale(domain=list(models), padding=0.8)
    legend = alt.Legend(title=None, orient="top", labelLimit=220, symbolOpacity=1)
    colours = alt.Scale(domain=STANDINGS, range=[ACCENT, ACCENT, MUTED])
    shapes = alt.Scale(domain=STANDINGS, range=["diamond", "circle", "square"])
    about = [
        alt.Tooltip("model:N", title="Model"),
        alt.Tooltip("value:Q", title=title, format=".1%"),
        alt.Tooltip("low:Q", title="From", format=".1%"),
        alt.Tooltip("high:Q", title="To", format=".1%"),
    ]
    layers = [
        table("scores")
        .mark_rule(strokeWidth=2, aria=False)
        .encode(x="low:Q", x2="high:Q", y=y)
        .encode(color=alt.Color("standing:N", scale=colours, legend=legend)),
        table("scores")
        .mark_point(filled=True, size=90, opacity=1)
        .encode(x=x, y=y, tooltip=about)
        .encode(color=alt.Color("standing:N", scale=colours, legend=legend))
        .encode(shape=alt.Shape("standing:N", scale=shapes, legend=legend)),
        table("baseline").mark_rule(color=MUTED, strokeDash=[4, 4]).encode(x=x),
        table("baseline")
        .mark_text(color=MUTED, y=0, dy=-7, align="left")
        .encode(x=x, text="label:N"),
    ]
    return spec_of(alt.layer(*layers, height=130 + 23 * len(models)))


def comparison_report(
    dataset: Dataset,
    comparison: Comparison,
    average: str = "weighted",
    extras: Mapping[str, pd.DataFrame] | None = None,
    remarks: Sequence[str] = (),
) -> str:
    """One HTML file. `extras` are further tables under their headings."""
    best = comparison.rows[0]
    report = Report(f"Models compared on {dataset.name}")
    report.say(dataset.caveat, *remarks).say(comparison.verdict)
    report.chart(comparison_figure(comparison))
    report.heading("Scores").table(scores_table(comparison, average))
    report.notes(method(dataset, comparison, average))
    if len(comparison.rows) > 1:
        report.heading(f"Paired with {best.name}").table(pairs_table(comparison, best))
        report.notes(f"The test is {comparison.gaps[0].test}.")
    for heading, frame in (extras or {}).items():
        report.heading(heading).table(frame)
    report.heading(f"Confusion matrix of {best.name}")
    confusion = pd.DataFrame(best.result.confusion, index=dataset.classes, columns=dataset.classes)
    report.table(confusion.reset_index(names="True \\ predicted", allow_duplicates=True))
    report.heading("Notes").notes(*comparison.to_dict(average)["notes"], dataset.credit)
    return report.notes(f"Features: {', '.join(best.result.features)}.").html()
