"""Tying work to the visitor who waits for it."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from assay.evaluation.running.scheduler import SCHEDULER
from assay.evaluation.running.tasks import VISITOR, Visitor, attending

_NOTICEABLE_SECONDS = 0.35


def attended(waiting: Callable[[float], object] | None = None) -> AbstractContextManager[None]:
    """Within this block, a newer setting or a closed tab stops the work that is waited for.

    Once the wait is long enough to notice, `waiting` is told its length every second.
    Streamlit never ends a fragment's own run, so slow work does not belong in a fragment.
    """
    SCHEDULER.expect_work()
    start, due = time.monotonic(), _NOTICEABLE_SECONDS

    def pulse() -> None:
        nonlocal due
        st.session_state.get("pulse")  # Streamlit ends an outdated run when it reads the state.
        waited = time.monotonic() - start
        if waiting and waited > due:
            due = waited + 1
            waiting(waited)

    outer, context = VISITOR.get(), get_script_run_ctx()
    if outer and not waiting:
        return attending(outer)
    return attending(Visitor(context.session_id if context else "", pulse))
