"""The table that a visitor is working on."""

import streamlit as st

from assay.data.catalogue import FIRST_SAMPLE, SAMPLES, load_sample
from assay.data.dataset import Dataset
from assay.errors import AssayError
from assay.ui.classroom import withheld
from assay.ui.downloading import download_offer
from assay.ui.text import plain


def current_dataset() -> Dataset:
    """The visitor's table: the one they chose, the sample their link names, or the first sample."""
    if "dataset" not in st.session_state:
        _open_link(st.query_params.get("data", FIRST_SAMPLE))
    _keep_link()
    dataset: Dataset = st.session_state["dataset"]
    return dataset


def current_sample() -> str | None:
    """The catalogue key of the visitor's table, if a link is enough to bring it back."""
    sample: str | None = st.session_state.get("sample")
    return sample


def use_dataset(dataset: Dataset, sample: str | None = None) -> None:
    if withheld(dataset.credit):
        raise AssayError(f"{dataset.name} may not be passed on, so no classroom shows its rows.")
    st.session_state["dataset"] = dataset
    st.session_state["sample"] = sample
    _keep_link()


def use_sample(key: str) -> None:
    use_dataset(load_sample(key), key)


def _open_link(key: str) -> None:
    if key in SAMPLES and not SAMPLES[key].ready:
        _await_download(key)
    try:
        use_sample(key)
    except AssayError as error:
        st.warning(plain(f"{error} Showing {SAMPLES[FIRST_SAMPLE].title} instead."))
        use_sample(FIRST_SAMPLE)


def _await_download(key: str) -> None:
    """Hold the page back, so that the link's settings are never shown on some other table."""
    st.info(f"This link opens **{SAMPLES[key].title}**, which is not on this computer yet.")
    if download_offer(key):
        st.rerun()
    simulated = key.removeprefix("real-")
    st.button("Use the simulated table instead", on_click=use_sample, args=[simulated])
    st.stop()


def _keep_link() -> None:
    """Changing page clears the address bar, and every write to it adds a step to Back."""
    sample = current_sample()
    if sample is None:
        st.query_params.pop("data", None)
    elif st.query_params.get("data") != sample:
        st.query_params["data"] = sample
