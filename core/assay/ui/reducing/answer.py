"""How few are enough: accuracy and training time against the number of features."""

import time
from collections.abc import Sequence

import streamlit as st

from assay.charts.reduction import HOW_TO_READ, accuracy_figure, time_figure
from assay.data.dataset import Dataset
from assay.evaluation.reducing.reduction import QUICK_METHODS, Curve, curve_experiments
from assay.evaluation.reducing.trials import Trial, are_ready, trials
from assay.features.selection import METHODS
from assay.ui.figures import draw
from assay.ui.reducing.controls import Request, quick_judge, use_best_of_many
from assay.ui.reducing.waiting import request_for, rows_for, watched
from assay.ui.text import plain

_REDRAW_SECONDS = 1.0


def chosen_methods() -> list[str]:
    return list(st.session_state.get("reduction-methods", QUICK_METHODS))


def answer_view(dataset: Dataset, request: Request) -> None:
    above = st.container()
    # Drawn first, so that a slow method can be switched off while it runs.
    with st.container(horizontal=True, vertical_alignment="bottom"):
        methods = st.multiselect(
            "Methods in the chart",
            METHODS,
            default=QUICK_METHODS,
            format_func=lambda name: METHODS[name].title,
            key="reduction-methods",
            persist_state="session",
            wrap=True,
        )
        if any(METHODS[name].judged for name in methods):
            quick_judge(request, "chart")
    with above:
        if methods:
            curve_view(dataset, request, methods, "curve")
        else:
            st.info("Choose a method below to see how accuracy follows the number of features.")


def curve_view(dataset: Dataset, request: Request, methods: Sequence[str], key: str) -> None:
    along = curve_experiments(dataset, request.experiment, methods, request.judge, request.measure)
    with st.container():
        if (scored := rows_for(key, dataset, along)) is None:
            return
    verdict = st.container(horizontal=True, vertical_alignment="center")
    left, right = (column.empty() for column in st.container(key="pictures").columns([5, 3]))
    if not are_ready(scored, along):
        left.container(height=340, border=False).empty()  # Holds the chart's place.
    found: dict[object, Trial] = {}
    drawn = time.monotonic()
    with verdict, watched(key, request_for(scored, along)) as progress:
        for trial in trials(scored, along, progress):
            found[trial.experiment] = trial
            if time.monotonic() - drawn > _REDRAW_SECONDS:
                draw(accuracy_figure(list(found.values()), methods), left)
                drawn = time.monotonic()
    curve = Curve(tuple(found[experiment] for experiment in along))
    draw(accuracy_figure(curve.trials, methods, curve), left)
    draw(time_figure(curve.trials, methods, height=275), right)
    badge = " :orange-badge[optimistic]" * curve.reduces
    verdict.markdown(f"**{plain(curve.verdict)}**{badge}", width="content")
    if curve.reduces:
        fewest, in_use = curve.fewest, curve.fewest.experiment == request.experiment
        offer = "Use this one" if fewest.size == 1 else f"Use these {fewest.size:,}"
        verdict.button(
            "In use" if in_use else offer,
            key=f"{key}-use",
            type="primary",
            disabled=in_use,
            on_click=use_best_of_many,
            args=[fewest.experiment],
        )
    st.caption(f"{plain(curve.caution)} {HOW_TO_READ}")
