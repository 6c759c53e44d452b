"""What can be done with the current setting."""

import streamlit as st

from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.ui.settings import pinned


def actions(dataset: Dataset, experiment: Experiment) -> None:
    pins = pinned(dataset)
    is_pinned = experiment in pins
    st.button(
        "Unpin" if is_pinned else "Pin",
        icon=":material/keep_off:" if is_pinned else ":material/keep:",
        help="Pinned settings appear on the Compare page.",
        on_click=pins.remove if is_pinned else pins.append,
        args=[experiment],
    )
