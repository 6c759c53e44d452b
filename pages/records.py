"""The lab's records: find, correct and print them, see their trends, retrain and back up."""

import streamlit as st

from assay.lab.records import read_record
from assay.lab.search import Search, total
from assay.ui.lab import markup
from assay.ui.lab.overviews import agreement_table, one_model, trend_chart
from assay.ui.lab.record_list import record_list, search_controls
from assay.ui.lab.record_view import record_view
from assay.ui.lab.upkeep import backup_and_restore, retraining
from assay.ui.text import explained

markup.use_style()
views = ("Records", "Trends", "Agreement", "Retrain", "Backup")
view = st.segmented_control(
    "View", views, default=views[0], required=True, label_visibility="collapsed"
)

if view == "Backup":  # It reads nothing until asked, so it works even if the data is damaged.
    backup_and_restore()
elif not total(Search()):
    st.info("There are no records yet. Each sample that you grade and save will be listed here.")
    st.page_link("grade.py", label="Grade a sample", icon=":material/science:")
elif view == "Retrain":
    retraining()
elif view == "Records":
    if number := record_list(search_controls()):
        with explained():
            record_view(read_record(number))
elif chosen := one_model(search_controls()):
    (trend_chart if view == "Trends" else agreement_table)(*chosen)
