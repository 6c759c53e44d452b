"""Features: how few are enough, and what does it cost?"""

from dataclasses import replace

import streamlit as st

from assay.evaluation.fitting import layout_for
from assay.ui.reducing.answer import answer_view
from assay.ui.reducing.components import components_view
from assay.ui.reducing.controls import reduction_controls
from assay.ui.reducing.correlations import correlations_view
from assay.ui.reducing.headline import actions, current_change
from assay.ui.reducing.models import models_view
from assay.ui.reducing.new_columns import new_columns_view
from assay.ui.reducing.rankings import rankings_view
from assay.ui.reducing.reasons import reasons_view
from assay.ui.samples import table_badge
from assay.ui.state import current_dataset
from assay.ui.text import explained

VIEWS = {
    "How few?": answer_view,
    "Reasons": reasons_view,
    "Other models": models_view,
    "Correlations": correlations_view,
    "Rankings": rankings_view,
    "PCA": components_view,
    "New columns": new_columns_view,
}

dataset = current_dataset()
with st.sidebar:
    request = reduction_controls(dataset)
top = st.container(horizontal=True, vertical_alignment="center")
with top:
    table_badge(dataset)
layout_for(dataset, request.experiment)  # With every feature left out, its message stands alone.
with st.container(), explained():
    if change := current_change(dataset, request.experiment):
        actions(top, dataset, request, change)
        request = replace(request, trial=change.after)
tabs = st.tabs(list(VIEWS), key="reduction-view", on_change="rerun")
for tab, view in zip(tabs, VIEWS.values(), strict=True):
    if tab.open:
        with tab, explained():
            view(dataset, request)
