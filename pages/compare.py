"""Every model on the same folds, and which of them can really be told apart."""

import streamlit as st

from assay.ui.compare.board import live_board
from assay.ui.compare.controls import request_from_controls
from assay.ui.compare.details import detail_tabs
from assay.ui.samples import table_badge, table_warnings
from assay.ui.settings import open_in_workbench
from assay.ui.state import current_dataset
from assay.ui.text import show_notes

dataset = current_dataset()
if clicked := st.session_state.pop("compare-open", None):
    open_in_workbench(dataset, clicked.experiment, picked=clicked.tuned is not None)
table_badge(dataset)
with st.container():
    table_warnings(dataset)
    request = request_from_controls(dataset)
if not request.jobs:
    st.info("No model is switched on. Choose some under **Models**.")
    st.stop()
average = st.session_state.get("average", "weighted")
comparison = live_board(request, average)
show_notes([*request.remarks, *(note for note in comparison.notes if note not in dataset.notes)])
if comparison.rows:
    detail_tabs(request, comparison, average)
