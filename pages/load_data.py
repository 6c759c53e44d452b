"""Load a table, say what its columns are for, and see what is wrong with it."""

import streamlit as st

from assay.ui.loading.check import data_check
from assay.ui.loading.drafting import current_draft
from assay.ui.loading.preview import preview
from assay.ui.loading.roles import headline, role_controls
from assay.ui.loading.sources import source_tabs
from assay.ui.projects import open_proposed_project, save_button
from assay.ui.state import current_dataset

heading = st.container(horizontal=True, vertical_alignment="bottom")
heading.title("Data")
current_dataset()  # A link may name a sample, which the cards below then mark as in use.
source_tabs()
with st.container():
    open_proposed_project()
draft = current_draft()
with heading:
    save_button()
headline(draft)
role_controls(draft)
data_check(draft)
preview(draft)
