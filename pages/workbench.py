"""Change a setting, and watch the scores, the confusion matrix and the boundary follow."""

import streamlit as st

from assay.evaluation.fitting import layout_for
from assay.evaluation.running.scheduler import SCHEDULER
from assay.evaluation.sweeps import OPTIMISTIC
from assay.ui.affordable import affordable
from assay.ui.links import write_link
from assay.ui.samples import table_badge, table_warnings
from assay.ui.settings import is_picked
from assay.ui.state import current_dataset, current_sample
from assay.ui.workbench.actions import actions
from assay.ui.workbench.controls import experiment_controls
from assay.ui.workbench.results import live_results

dataset = current_dataset()
with st.sidebar:
    experiment, average = experiment_controls(dataset)
write_link(current_sample(), experiment)
with st.container(horizontal=True, vertical_alignment="center"):
    table_badge(dataset)
    actions(dataset, experiment)
layout_for(dataset, experiment)  # With no feature switched on, its message stands alone.
with st.container(gap="xsmall"):
    table_warnings(dataset)
    if is_picked(experiment):
        st.markdown(f":orange-badge[optimistic] {OPTIMISTIC}")
    scored = affordable(dataset, [experiment], "workbench")
live_results(scored, experiment, average)
SCHEDULER.warm()
