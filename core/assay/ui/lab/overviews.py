"""Many records at once: trends, and how often people agreed with the model."""

from dataclasses import replace

import numpy as np
import streamlit as st

from assay.charts.trend import trend_figure
from assay.lab import shelf
from assay.lab.desk import Desk, desk_for
from assay.lab.search import Search, agreement, entries, latest_model
from assay.lab.trends import trends
from assay.ui.figures import draw
from assay.ui.lab import markup
from assay.ui.text import plain
from assay.words import count

_MOST_POINTS = 2000


def one_model(search: Search) -> tuple[Desk, Search] | None:
    """Records of different models do not mix, so without a choice it is the newest record's."""
    search = replace(search, standing=True)
    if (name := latest_model(search)) is None:
        st.info("No record that still stands matches. Clear the search or a filter.")
        return None
    desk = desk_for(shelf.load(name))
    if desk.model.caveat:
        markup.show(markup.notice(desk.model.caveat))
    return desk, replace(search, model=name)


def trend_chart(desk: Desk, search: Search) -> None:
    found = [entry for _, entry in entries(search, _MOST_POINTS)]
    if not (by_measure := trends(desk, found)):
        st.info("These records have no numeric reading to chart.")
        return
    measure = st.selectbox("Reading", by_measure, width=320)
    draw(trend_figure(by_measure[measure], measure, desk.model.dataset.classes))
    which = f"The latest {_MOST_POINTS:,} records" if len(found) == _MOST_POINTS else "Records"
    lines = f" Dashed lines are the limits now in use: {desk.limits.title}." if desk.limits else ""
    st.caption(plain(f"{which} of {desk.model.name}, without void ones.{lines}"))


def agreement_table(desk: Desk, search: Search) -> None:
    counts = agreement(search)
    if counts.empty:
        st.info("None of these records has an assigned grade yet. Open one and assign it.")
        return
    numbers = counts.to_numpy()
    agreed, graded = int(np.trace(numbers)), int(numbers.sum())
    rows = [
        [f"People assigned {grade}"]
        + [
            markup.tag(f"{n:,}", "good") if at == row else f"{n:,}"
            for at, n in enumerate(numbers[row])
        ]
        for row, grade in enumerate(counts.index)
    ]
    with st.container(width=260 + 130 * len(counts)):
        markup.show(
            markup.section(
                f"People agreed with the model on {agreed:,} of {count(graded, 'record')} "
                f"({agreed / graded:.0%})",
                markup.table(["", *(f"Suggested {grade}" for grade in counts.columns)], rows),
                markup.small(
                    f"All versions of {desk.model.name}. {desk.model.track.sentences[0]} "
                    "People see the suggestion before they choose, which can raise agreement."
                ),
            )
        )
