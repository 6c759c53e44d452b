"""Saving a model, so that the Grade page can use it."""

from pathlib import PurePath

import streamlit as st

from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.lab import shelf
from assay.lab.model import LONGEST_NAME, SavedModel, train
from assay.ui.text import explained, plain

CHOSEN_MODEL = "chosen_model"
"""In the session: the `shelf.Version` that the visitor grades with."""


def save_model_form(dataset: Dataset, experiment: Experiment) -> None:
    """A name and a button. `dataset` is the whole table, not a sample of it."""
    with st.form("save-model", border=False):
        name = name_input(dataset)
        st.caption("The model keeps its training rows. A name already in use gets a new version.")
        pressed = st.form_submit_button("Save model", type="primary")
    if pressed:
        with explained():
            model = train_and_save(dataset, experiment, name)
            st.success(plain(f"Saved as {model.title}. {model.track.sentences[0]} {model.caveat}"))
            st.page_link("grade.py", label="Grade samples with it", icon=":material/science:")


def name_input(dataset: Dataset) -> str:
    suggested = PurePath(dataset.name).stem[:LONGEST_NAME]
    return st.text_input("Model name", suggested, max_chars=LONGEST_NAME)


def train_and_save(dataset: Dataset, experiment: Experiment, name: str) -> SavedModel:
    with st.spinner("Testing the model on samples that it has not seen…", show_time=True):
        trained, _ = train(dataset, experiment, name)
    return choose(shelf.save(trained))


def choose(model: SavedModel) -> SavedModel:
    """Make it the model that this visitor grades with."""
    st.session_state[CHOSEN_MODEL] = shelf.Version(model.name, model.version)
    return model
