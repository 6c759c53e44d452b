"""The verdict, the chart and the scores, which fill in as the models finish."""

import streamlit as st

from assay.charts.comparison import comparison_figure
from assay.charts.comparison_tables import method, scores_table
from assay.evaluation.comparing.comparison import Comparison, named, ranked, with_copies_note
from assay.evaluation.metrics import METRICS
from assay.ui.compare.controls import Request
from assay.ui.compare.working import finished, work_through
from assay.ui.figures import draw
from assay.ui.text import plain
from assay.words import listing

_ROW_PIXELS = 30
_NAME_PIXELS = 270


def live_board(request: Request, average: str) -> Comparison:
    dataset, jobs = request.dataset, request.jobs
    names, done = named(dataset, jobs), finished(dataset, jobs, "board")
    status, verdict, scores, small_print = (st.empty() for _ in range(4))
    metric = st.segmented_control(
        "Score to plot",
        list(METRICS),
        default="accuracy",
        format_func=METRICS.__getitem__,
        required=True,
        key="compare-metric",
        label_visibility="collapsed",
    )
    chart, failures = st.empty(), st.empty()
    comparison = ranked(dataset, names, done)

    def redraw() -> None:
        nonlocal comparison
        comparison = ranked(dataset, names, done)
        if reasons := _reasons(comparison):
            failures.warning(reasons, icon=":material/warning:")
        if not comparison.rows:
            return
        so_far = ":orange-badge[so far] " * (len(done) < len(jobs))
        verdict.markdown(so_far + plain(comparison.verdict))
        with scores:
            _scores(comparison, average, f"compare-open-{len(done)}")
        small_print.caption(plain(method(dataset, comparison, average)))
        draw(comparison_figure(comparison, metric or "accuracy", average), chart)

    redraw()
    work_through(dataset, jobs, done, status, redraw)
    return with_copies_note(dataset, comparison) if len(done) == len(jobs) else comparison


def _scores(comparison: Comparison, average: str, key: str) -> None:
    def open_row() -> None:
        st.session_state["compare-open"] = comparison.rows[st.session_state[key].row]

    frame = scores_table(comparison, average)
    frame.insert(1, "Workbench", "Open")
    opener = st.column_config.ButtonColumn(on_click=open_row, key=key, type="tertiary")
    names = st.column_config.TextColumn(pinned=True, width=_NAME_PIXELS)
    st.dataframe(
        frame,
        column_config={"Model": names, "Workbench": opener},
        hide_index=True,
        height="content",
        row_height=_ROW_PIXELS,
        alt="Every model's scores, the most accurate first",
    )


def _reasons(comparison: Comparison) -> str:
    """Each reason once, however many models it stopped."""
    whose: dict[str, list[str]] = {}
    for name, why in comparison.failures.items():
        whose.setdefault(why, []).append(name)
    return "\n\n".join(plain(f"Not scored: {listing(who, 3)}. {why}") for why, who in whose.items())
