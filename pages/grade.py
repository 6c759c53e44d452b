"""Grade samples with a saved model: one in a form, or many from a file."""

import streamlit as st

from assay.ui.lab import markup
from assay.ui.lab.choosing import chosen_desk
from assay.ui.lab.limits_editor import limits_editor
from assay.ui.lab.many_samples import many_samples
from assay.ui.lab.model_files import model_files
from assay.ui.lab.one_sample import one_sample
from assay.ui.lab.training import own_file
from assay.ui.text import explained

ONE, TRAIN = "One sample", "Train a model"
state = st.session_state

markup.use_style()
with st.container(horizontal=True, vertical_alignment="center"):
    desk = chosen_desk()
    with st.spinner("Getting the model ready…"):
        warnings = desk.warnings
    if warnings:
        with st.container(width="content"):
            markup.show(*map(markup.notice, warnings))
    if desk.model.caveat:
        st.button("Train on your own file", on_click=state.update, args=[{"grade-tab": TRAIN}])

if new_model := state.pop("new-model", False):
    state["grade-tab"] = ONE
one, many, limits, train, files = st.tabs(
    [ONE, "Many samples", "Limits", TRAIN, "Export and import"], key="grade-tab", on_change="rerun"
)
with one, explained():  # Drawn even when hidden, so that a half-typed sample is not lost.
    one_sample(desk, focus=new_model)
with many, explained():
    if many.open:
        many_samples(desk)
with limits, explained():
    if limits.open:
        limits_editor(desk)
with train, explained():
    state["new-model"] = train.open and own_file()
with files, explained():
    if files.open:
        state["new-model"] = model_files(desk.model)
if state.get("new-model"):
    st.rerun()
