"""Choosing a sample, and saying which table a page shows."""

from pathlib import Path

import streamlit as st

from assay.data.catalogue import SAMPLES
from assay.data.dataset import Dataset
from assay.data.downloads import Download
from assay.ui.classroom import withheld
from assay.ui.downloading import download_offer
from assay.ui.state import current_sample, use_sample
from assay.ui.text import plain
from assay.words import count

_GROUPS = {
    "Made to resemble the tables of the source studies": Path,
    "Real classics, from scikit-learn": str,
    "The studies' real tables, downloaded once": Download,
}


def sample_picker() -> None:
    """A card for every sample. Opening one makes it the visitor's table."""
    for heading, source in _GROUPS.items():
        st.caption(heading)
        keys = [key for key, sample in SAMPLES.items() if isinstance(sample.source, source)]
        for key, column in zip(keys, st.columns(4), strict=False):
            with column.container(border=True, height="stretch", gap="xsmall"):
                _card(key)


def _card(key: str) -> None:
    sample = SAMPLES[key]
    st.markdown(f"**{sample.title}**", help=plain(sample.credit))
    st.caption(sample.about)
    st.space("stretch")
    if withheld(sample.credit):
        st.caption("Not shown in a classroom.")
    elif not sample.ready:
        if download_offer(key):
            use_sample(key)
            st.rerun()
    elif key == current_sample():
        st.button("In use", key=f"open-{key}", icon=":material/check:", disabled=True)
    else:
        st.button("Open", key=f"open-{key}", on_click=use_sample, args=[key])


def table_badge(dataset: Dataset) -> None:
    """One line: the table's name, size and target, whether it is real, and where to change it."""
    name = dataset.name.removesuffix(f" ({dataset.origin})") if dataset.caveat else dataset.name
    label = f" :orange-badge[{dataset.origin} data]" if dataset.caveat else ""
    with st.container(horizontal=True, vertical_alignment="center", key="table-badge"):
        st.markdown(
            f"**{plain(name.strip())}**{label} · {count(len(dataset), 'row')} · "
            f"predicting {plain(dataset.target)}",
            help=plain(f"{dataset.caveat} {dataset.credit}".strip()) or None,
            width="content",
        )
        st.page_link("load_data.py", label="Change table", icon=":material/swap_horiz:")


def table_warnings(dataset: Dataset) -> None:
    """What in the data may make a score mislead, such as a column that gives the target away."""
    warnings = [finding.text for finding in dataset.findings if finding.level == "warning"]
    for text in warnings[:2]:
        st.caption(f":orange[:material/warning:] {plain(text)}")
    if len(warnings) > 2:
        st.caption(f"The Data page has {count(len(warnings) - 2, 'more warning')}.")
