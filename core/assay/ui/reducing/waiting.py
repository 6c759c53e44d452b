"""Slow work only on request, and any work with its progress in view."""

import time
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager

import streamlit as st

from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.reducing.choices import Progress, choosing_seconds
from assay.evaluation.reducing.reduction import PATIENCE_SECONDS, stand_ins
from assay.evaluation.reducing.trials import are_ready
from assay.evaluation.running.scheduler import SCHEDULER
from assay.ui.affordable import affordable
from assay.words import duration

UNASKED_SECONDS = 6
"""Searches that are forecast to take longer wait for a click."""
_REDRAW_SECONDS = 0.3


def allowed(key: str, request: Hashable, seconds: float, what: str) -> bool:
    """Whether to go ahead. If not, a button to start stands in place of the result."""
    answered, answer = st.session_state.get(f"{key}-answer", (None, False))
    if answer if answered == request else seconds / SCHEDULER.pool.slots <= UNASKED_SECONDS:
        return True
    wait = f"takes about {duration(max(seconds / SCHEDULER.pool.slots, 1))}"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            "Run",
            key=f"{key}-run",
            type="primary",
            icon=":material/play_arrow:",
            on_click=_answer,
            args=[key, request, True],
        )
        st.markdown(f"{what} {'was stopped' if answered == request else wait}.")
    return False


def rows_for(key: str, dataset: Dataset, experiments: Sequence[Experiment]) -> Dataset | None:
    """The table or a labelled sample to run these on, or None until a slow search is asked for."""
    if are_ready(dataset, experiments):
        return dataset
    scored = affordable(dataset, stand_ins(dataset, experiments), key, PATIENCE_SECONDS)
    seconds = choosing_seconds(scored, experiments)
    what = "Choosing features in every fold" if seconds else "Scoring"
    return scored if allowed(key, request_for(scored, experiments), seconds, what) else None


def request_for(dataset: Dataset, experiments: Sequence[Experiment]) -> Hashable:
    return dataset.digest, tuple(experiments)


@contextmanager
def watched(key: str, request: Hashable) -> Iterator[Progress]:
    """A bar and a Stop button for this block, once it has run long enough to notice."""
    place, bar, drawn = st.empty(), None, time.monotonic()

    def show(stage: str, done: int, total: int) -> None:
        nonlocal bar, drawn
        if done and time.monotonic() - drawn < _REDRAW_SECONDS:
            return
        if bar is None:
            row = place.container(horizontal=True, vertical_alignment="center")
            # The click starts a new run, which no longer asks for the work.
            row.button("Stop", key=f"{key}-stop", on_click=_answer, args=[key, request, False])
            bar = row.empty()
        bar.progress(done / total, f"{stage}: {done:,} of {total:,}")
        drawn = time.monotonic()

    try:
        yield show
    finally:
        place.empty()


def _answer(key: str, request: Hashable, answer: bool) -> None:
    st.session_state[f"{key}-answer"] = request, answer
