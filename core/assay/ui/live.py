"""Tying work to the visitor who waits for it."""

from contextlib import AbstractContextManager

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from assay.evaluation.tasks import Visitor, attending


def attended() -> AbstractContextManager[None]:
    """Within this block, a newer setting or a closed tab stops the work that is waited for.

    Reading the session state is a point at which Streamlit ends a run that is out of date.
    It never ends a fragment's own run, so slow work does not belong in a fragment.
    """
    context = get_script_run_ctx()
    name = context.session_id if context else ""
    return attending(Visitor(name, lambda: st.session_state.get("pulse")))
