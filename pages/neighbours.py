"""Numbers and anomalies: what nearest neighbours can do besides giving a class."""

import streamlit as st

from assay.ui.neighbours import anomaly_view, neighbour_controls, regression_view
from assay.ui.samples import table_badge
from assay.ui.state import current_dataset

VIEWS = {"Predict a number": regression_view, "Anomalies": anomaly_view}

dataset = current_dataset()
table_badge(dataset)
experiment = neighbour_controls()
tabs = st.tabs(list(VIEWS), key="neighbours-view", on_change="rerun")
for tab, view in zip(tabs, VIEWS.values(), strict=True):
    if tab.open:
        with tab:
            view(dataset, experiment)
