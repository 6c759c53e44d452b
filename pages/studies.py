"""Studies: published figures beside Assay's, computed on the spot."""

import streamlit as st

from assay.studies.published import STUDIES
from assay.ui.state import current_dataset
from assay.ui.studies import study_view

current_dataset()  # Keeps the visitor's sample in the address.
st.title("Studies", anchor=False)
st.markdown(
    "The accuracy that each study published, beside ours with its 95% interval. "
    "Click one of our figures to open it in the Workbench."
)
tabs = st.tabs([study.title for study in STUDIES.values()], key="study", on_change="rerun")
for tab, study in zip(tabs, STUDIES.values(), strict=True):
    if tab.open:
        with tab:
            study_view(study)
