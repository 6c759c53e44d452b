"""Below the scores: the paired test, other numbers of folds, the searches and the downloads."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from assay.charts import comparison_tables as tables
from assay.charts.comparison import comparison_report
from assay.charts.report import HTML_TYPE
from assay.evaluation.comparing import script
from assay.evaluation.comparing.comparison import Comparison, Row, by_fold_count
from assay.evaluation.honesty import with_caveat
from assay.evaluation.result import Evaluation
from assay.evaluation.sampling import waiting_seconds
from assay.ui.affordable import PATIENCE_SECONDS
from assay.ui.compare.controls import Request
from assay.ui.compare.working import finished, work_through
from assay.ui.downloads import download_buttons
from assay.ui.text import plain
from assay.words import duration

_FOLDS = "5, 10 and 20 folds"


def detail_tabs(request: Request, comparison: Comparison, average: str) -> None:
    titles = ["Paired test", _FOLDS, "Tuning", "Downloads"]
    pairs, folds, tuning, downloads = st.tabs(titles, key="compare-tab", on_change="rerun")
    if pairs.open:
        with pairs:
            _pairs(comparison)
    elif folds.open:
        with folds:
            _fold_counts(request, comparison)
    elif tuning.open:
        with tuning:
            _tuning(comparison)
    else:
        with downloads:
            _downloads(request, comparison, average)


def _show(frame: pd.DataFrame, about: str) -> None:
    st.dataframe(frame, hide_index=True, height="content", width="content", alt=about)


def _pick(label: str, rows: list[Row]) -> Row:
    by_name = {row.name: row for row in rows}
    return by_name[st.selectbox(label, list(by_name), width=420)]


def _pairs(comparison: Comparison) -> None:
    if len(comparison.rows) < 2:
        st.info("Choose a second model, to see whether the two can be told apart.")
        return
    against = _pick("Set every model against", list(comparison.rows))
    _show(tables.pairs_table(comparison, against), "Each model's lead over the chosen one")
    st.caption(
        "Two models are scored on the same rows, so their difference is surer than either score. "
        "They can be told apart when its 95% interval leaves out zero. p is how often chance alone "
        f"would give such a gap, by {comparison.gaps[0].test}."
    )


def _fold_counts(request: Request, comparison: Comparison) -> None:
    dataset = request.dataset
    wanted = by_fold_count(row.experiment for row in comparison.rows if not row.tuned)
    jobs = list(wanted.values())
    done = finished(dataset, jobs, "folds")
    wait = waiting_seconds(dataset, [job for job in jobs if job not in done])
    if (
        not done
        and wait > PATIENCE_SECONDS
        and not st.button(f"Score them (about {duration(wait)})")
    ):
        return
    status, place = st.empty(), st.empty()

    def redraw() -> None:
        with place:
            _show(_fold_table(comparison, done), "Accuracy under 5, 10 and 20 folds")

    redraw()
    st.caption("More folds leave more rows to learn from. A sound score hardly moves.")
    work_through(
        dataset,
        jobs,
        done,
        status,
        redraw,
        keep=lambda outcome: outcome.accuracy if isinstance(outcome, Evaluation) else None,
    )


def _fold_table(comparison: Comparison, done: dict[Any, Any]) -> pd.DataFrame:
    wanted = by_fold_count(row.experiment for row in comparison.rows)
    scores = {key: done[job] for key, job in wanted.items() if job in done}
    return tables.fold_counts_table(comparison, scores)


def _tuning(comparison: Comparison) -> None:
    found = tables.tuning_table(comparison)
    if found.empty:
        st.info("Press **Tune for me**, at the top, to search each model's parameters.")
        return
    _show(found, "What each search found")
    st.caption(
        "Each fold runs a search of its own. When few agree, many settings do about equally well. "
        "The Workbench scores the one setting shown, so its figure may differ a little."
    )


def _downloads(request: Request, comparison: Comparison, average: str) -> None:
    dataset, remarks = request.dataset, request.remarks
    if len(comparison.rows) + len(comparison.failures) < len(request.jobs):
        remarks += ("The comparison was stopped before every model had finished.",)
    extras = {"Tuning": tables.tuning_table(comparison)}
    jobs = by_fold_count(row.experiment for row in comparison.rows if not row.tuned).values()
    if done := finished(dataset, list(jobs), "folds"):
        extras[_FOLDS] = _fold_table(comparison, done)
    extras = {heading: frame for heading, frame in extras.items() if not frame.empty}
    st.download_button(
        "Report (HTML)",
        partial(comparison_report, dataset, comparison, average, extras, remarks),
        file_name="comparison.html",
        mime=HTML_TYPE,
        on_click="ignore",
        icon=":material/description:",
    )
    scores = tables.numbers_table(dataset, comparison, average, remarks)
    marked = {heading: with_caveat(frame, dataset) for heading, frame in extras.items()}
    for heading, frame in {"Scores and paired tests": scores, **marked}.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(heading, width=190)
            download_buttons(frame, "-".join(heading.lower().replace(",", "").split()))
    standard = [row for row in comparison.rows if not script.obstacle(dataset, row)]
    if not standard:
        st.caption(plain(script.obstacle(dataset, comparison.rows[0])))
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        row = _pick("A plain scikit-learn script for", standard)
        st.download_button(
            "Script and rows (ZIP)",
            partial(script.archive, dataset, row),
            file_name=f"reproduce-{row.experiment.model}.zip",
            mime="application/zip",
            on_click="ignore",
            icon=":material/code:",
        )
    st.code(script.script(dataset, row), language="python")
