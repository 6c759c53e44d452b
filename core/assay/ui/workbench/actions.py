"""What can be done with the current setting."""

import streamlit as st

from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.ui.classroom import in_classroom
from assay.ui.settings import pinned


def actions(dataset: Dataset, experiment: Experiment) -> None:
    if in_classroom():
        return
    pins = pinned(dataset)
    is_pinned = experiment in pins
    st.button(
        "Unpin" if is_pinned else "Pin to Compare",
        icon=":material/keep_off:" if is_pinned else ":material/keep:",
        on_click=pins.remove if is_pinned else pins.append,
        args=[experiment],
    )
    saving = st.popover("Save for grading", icon=":material/save:", on_change="rerun", key="saving")
    if saving.open:
        from assay.ui.saving import save_model_form  # The lab's libraries load only when wanted.

        with saving:
            save_model_form(dataset, experiment)
