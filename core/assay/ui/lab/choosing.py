"""Which saved model the visitor works with."""

import streamlit as st

from assay.lab import shelf
from assay.lab.desk import Desk, desk_for
from assay.ui.saving import CHOSEN_MODEL


def chosen_desk() -> Desk:
    """A picker that starts at the last model saved, and stays put if someone saves another."""
    versions, state = shelf.versions(), st.session_state
    if state.get(CHOSEN_MODEL) not in versions:
        state[CHOSEN_MODEL] = versions[0]
    by_title = {version.title: version for version in versions}
    state["model-picker"] = state[CHOSEN_MODEL].title
    st.selectbox(
        "Model",
        by_title,
        key="model-picker",
        on_change=lambda: state.update({CHOSEN_MODEL: by_title[state["model-picker"]]}),
        label_visibility="collapsed",
        width=330,
    )
    return desk_for(shelf.load(*state[CHOSEN_MODEL]))
