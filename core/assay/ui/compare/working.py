"""Scoring with a progress bar and a Stop button, which loses nothing that has finished."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from assay.data.dataset import Dataset
from assay.evaluation.comparing.comparison import Job, finishing
from assay.ui.live import attended
from assay.words import duration

_REDRAW_SECONDS = 0.4


def finished(dataset: Dataset, jobs: Sequence[Job], name: str) -> dict[Job, Any]:
    """The visitor's outcomes of these jobs so far. Those of any other job are let go."""
    digest, known = st.session_state.get(f"compare-done-{name}", ("", {}))
    done = {job: known[job] for job in jobs if digest == dataset.digest and job in known}
    st.session_state[f"compare-done-{name}"] = dataset.digest, done
    return done


def work_through(
    dataset: Dataset,
    jobs: Sequence[Job],
    done: dict[Job, Any],
    place: DeltaGenerator,
    redraw: Callable[[], object],
    keep: Callable[[Any], Any] = lambda outcome: outcome,
) -> None:
    """Add to `done` what `keep` makes of each missing job's outcome, unless the visitor stops it.

    Any click ends this run of the page and with it the work, so Stop need only be remembered.
    """
    if not (missing := [job for job in jobs if job not in done]):
        return
    stopped = st.session_state.setdefault("compare-stopped", set())
    request = hash((dataset.digest, *jobs))
    row = place.container(horizontal=True, vertical_alignment="center")
    if request in stopped:
        row.markdown(f":orange-badge[stopped] {len(done)} of {len(jobs)} done.", width="content")
        row.button("Carry on", f"carry-on-{request}", on_click=stopped.discard, args=[request])
        return
    bar, start = row.empty(), time.monotonic()
    row.button(
        "Stop", f"stop-{request}", icon=":material/stop:", on_click=stopped.add, args=[request]
    )

    def show_progress(_: float = 0) -> None:
        waited = time.monotonic() - start
        clock = f" · {duration(waited)}" if waited > 1 else ""
        bar.progress(len(done) / len(jobs), f"{len(done)} of {len(jobs)} done{clock}")

    show_progress()
    drawn, due = len(done), 0.0

    def catch_up(_: float = 0) -> None:
        nonlocal drawn, due
        show_progress()
        if len(done) > drawn and time.monotonic() > due:
            redraw()
            drawn, due = len(done), time.monotonic() + _REDRAW_SECONDS

    with attended(catch_up), closing(finishing(dataset, missing)) as outcomes:
        for job, outcome in outcomes:
            done[job] = keep(outcome)
            catch_up()
    place.empty()
    if len(done) > drawn:
        redraw()
