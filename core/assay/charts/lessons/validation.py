"""The folds drawn out, and honest scores beside leaky ones."""

from collections.abc import Sequence
from functools import lru_cache

import altair as alt
import numpy as np
import pandas as pd

from assay.charts.confusion import WRONG
from assay.charts.figure import Figure, Spec, spec_of, table
from assay.charts.lessons.lines import HEIGHT
from assay.charts.style import ACCENT, colour_scale, shape_scale
from assay.evaluation.result import Evaluation
from assay.learn.leaks import Leak

MOST_ROWS_DRAWN = 60


def folds_figure(result: Evaluation) -> Figure:
    """One line for each fold and one column for each row, with the rows sorted by class."""
    by_class = np.argsort(result.truth, kind="stable")
    rows = by_class[:: -(-len(by_class) // MOST_ROWS_DRAWN)]
    folds = result.per_fold()
    names = np.array([f"Fold {f.fold}: {f.accuracy:.0%}" for f in folds.itertuples()])
    fold, place = np.indices((len(folds), len(rows))).reshape(2, -1)
    cells = pd.DataFrame(
        {
            "fold": names[fold],
            "place": place.astype(float),
            "class": np.array(result.classes)[result.truth[rows][place]],
            "use": np.where(result.fold[rows][place] == fold, "Tested", "Learned from"),
        }
    )
    about = f"Every row is tested in one fold and learned from in the rest. {'; '.join(names)}."
    return Figure(_folds_spec(result.classes), {"cells": cells}, about)


@lru_cache(16)
def _folds_spec(classes: tuple[str, ...]) -> Spec:
    uses, legend = ["Tested", "Learned from"], alt.Legend(title=None, orient="top")
    axis = alt.Axis(labels=False, ticks=False, grid=False)
    chart = table("cells").mark_point(filled=True, aria=False)
    return spec_of(
        chart.encode(
            x=alt.X("place:Q", title="Rows, sorted by class", axis=axis).scale(
                nice=False, padding=12
            ),
            y=alt.Y("fold:N", title=None, sort=None),
            color=alt.Color("class:N", scale=colour_scale(classes), legend=legend),
            shape=alt.Shape("class:N", scale=shape_scale(classes), legend=legend),
            size=alt.Size("use:N", legend=legend).scale(domain=uses, range=[260, 28]),
            opacity=alt.Opacity("use:N", legend=legend).scale(domain=uses, range=[1, 0.5]),
        ).properties(height=HEIGHT)
    )


def leaks_figure(leaks: Sequence[Leak]) -> Figure:
    bars = pd.DataFrame(
        {"leak": leak.name, "kind": kind, "label": f"{kind}: {score.value:.0%}", **vars(score)}
        for leak in leaks
        for kind, score in (("Honest", leak.honest), ("With the leak", leak.leaky))
    )
    about = "; ".join(f"{bar.leak}, {bar.label}" for bar in bars.itertuples())
    return Figure(_leaks_spec(), {"bars": bars}, f"Accuracy with and without each leak. {about}.")


@lru_cache(1)
def _leaks_spec() -> Spec:
    base = table("bars").encode(y=alt.Y("leak:N", title=None, sort=None), yOffset="kind:N")
    x = alt.X("value:Q", title="Accuracy, with its 95% interval").scale(domain=[0, 1])
    colours = alt.Color("kind:N", legend=None).scale(range=[ACCENT, WRONG])
    layers = [
        base.mark_bar(opacity=0.55).encode(x=x.axis(format="%", tickCount=5), color=colours),
        base.mark_rule(color="currentColor", strokeWidth=2).encode(x="low:Q", x2="high:Q"),
        base.mark_text(align="left", x=10, color="currentColor", fontSize=17).encode(
            text="label:N"
        ),
    ]
    return spec_of(alt.layer(*layers, height=HEIGHT - 60))
