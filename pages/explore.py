"""Explore: what the table looks like before any model sees it."""

import streamlit as st

from assay.ui.exploring import class_view, correlation_view, pair_view
from assay.ui.samples import table_badge
from assay.ui.state import current_dataset

VIEWS = {"Pair plot": pair_view, "Correlations": correlation_view, "Classes": class_view}

dataset = current_dataset()
table_badge(dataset)
tabs = st.tabs(list(VIEWS), key="explore-view", on_change="rerun")
for tab, view in zip(tabs, VIEWS.values(), strict=True):
    if tab.open:
        with tab:
            view(dataset)
