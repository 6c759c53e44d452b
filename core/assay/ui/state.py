"""The table that a visitor is working on."""

import streamlit as st

from assay.data.dataset import Dataset
from assay.data.loading import load


def current_dataset() -> Dataset:
    """The visitor's table: the one they chose, the sample their link names, or the first sample."""
    if "dataset" not in st.session_state:
        from sklearn.datasets import load_iris

        use_dataset(load(load_iris(as_frame=True).frame, name="Iris", origin="real"), "iris")
    dataset: Dataset = st.session_state["dataset"]
    return dataset


def current_sample() -> str | None:
    """The catalogue key of the visitor's table, if a link is enough to bring it back."""
    sample: str | None = st.session_state.get("sample")
    return sample


def use_dataset(dataset: Dataset, sample: str | None = None) -> None:
    st.session_state["dataset"] = dataset
    st.session_state["sample"] = sample
