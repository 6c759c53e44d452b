"""The visitor's Workbench settings, which other pages read and set."""

from dataclasses import replace
from typing import NoReturn

import streamlit as st

from assay.data.dataset import Dataset
from assay.errors import AssayError
from assay.evaluation.experiment import Experiment
from assay.ui.links import experiment_from_link
from assay.ui.text import plain


def current_experiment(dataset: Dataset) -> Experiment:
    """The settings last used, less any choice of columns made for another table."""
    state = st.session_state
    if "experiment" not in state:
        try:
            use_experiment(dataset, experiment_from_link(dataset))
        except AssayError as error:
            st.warning(plain(f"The link's settings were not used. {error}"))
            use_experiment(dataset, Experiment())
    elif state["experiment_table"] != dataset.digest:
        use_experiment(dataset, last_experiment(dataset))
    return last_experiment(dataset)


def last_experiment(dataset: Dataset) -> Experiment:
    """What the Workbench would start from on this table. Asking changes nothing."""
    experiment: Experiment = st.session_state.get("experiment") or Experiment()
    if st.session_state.get("experiment_table") == dataset.digest:
        return experiment
    # Splitting copies was a choice about the last table; on a new one it would flatter.
    return replace(experiment, features=None, derived=(), select=None, keep=(), copies="auto")


def use_experiment(dataset: Dataset, experiment: Experiment) -> None:
    """Replace the settings. The controls are drawn afresh, under new keys, to show them."""
    st.session_state["experiment_table"] = dataset.digest
    st.session_state["experiment"] = experiment
    st.session_state["controls"] = st.session_state.get("controls", 0) + 1


def open_in_workbench(dataset: Dataset, experiment: Experiment, picked: bool = False) -> NoReturn:
    """Show this experiment on the Workbench. `dataset` must be the visitor's current one.

    `picked` says that it was chosen as the best of many, by its scores on this table.
    """
    use_experiment(dataset, experiment)
    if picked:
        st.session_state.setdefault("picked-experiments", set()).add((dataset.digest, experiment))
    st.switch_page("workbench.py")


def is_picked(experiment: Experiment) -> bool:
    """Whether it came to the Workbench as the best of many, so that its score is optimistic."""
    state = st.session_state
    return (state.get("experiment_table"), experiment) in state.get("picked-experiments", ())


def pinned(dataset: Dataset) -> list[Experiment]:
    """The settings pinned for this table. Change the list in place."""
    pins: dict[str, list[Experiment]] = st.session_state.setdefault("pinned", {})
    return pins.setdefault(dataset.digest, [])
