"""Getting one of the real tables onto this computer."""

import streamlit as st

from assay.data.catalogue import SAMPLES
from assay.data.downloads import Download, fetch, supply
from assay.ui.classroom import in_classroom
from assay.ui.text import explained, plain


def download_offer(key: str) -> bool:
    """Controls to download a sample or hand it over as a file. True once it has arrived."""
    if in_classroom():
        st.caption("A classroom stores nothing. Download it in Assay before the class.")
        return False
    sample = SAMPLES[key]
    source = sample.source
    assert isinstance(source, Download)
    with st.container(horizontal=True):
        asked = st.button("Download", key=f"download-{key}", icon=":material/download:")
        with st.popover("I have the file", type="tertiary"):
            st.caption(plain(sample.credit))
            st.markdown(f"Fetch [the file]({source.url}) on any computer and drop it here.")
            file = st.file_uploader(sample.title, key=f"supply-{key}", label_visibility="collapsed")
    with explained():
        if asked:
            _download(source)
        elif file is not None:
            supply(file.getvalue(), source)
    return sample.ready


def _download(source: Download) -> None:
    bar = st.progress(0.0, "Connecting…")

    def show(received: int, expected: int) -> None:
        bar.progress(received / expected if expected else 0.0, f"{received / 1e6:.1f} MB")

    try:
        fetch(source, show)
    finally:
        bar.empty()
