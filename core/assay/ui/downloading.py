"""Getting one of the real tables onto this computer."""

import streamlit as st

from assay.data.catalogue import SAMPLES
from assay.data.downloads import Download, fetch
from assay.ui.text import explained


def download_offer(key: str) -> None:
    """A button that downloads a sample and then runs the page again."""
    source = SAMPLES[key].source
    assert isinstance(source, Download)
    if st.button("Download", key=f"download-{key}", icon=":material/download:"):
        bar = st.progress(0.0, "Connecting…")

        def show(received: int, expected: int) -> None:
            bar.progress(received / expected if expected else 0.0, f"{received / 1e6:.1f} MB")

        with explained():
            try:
                fetch(source, show)
            finally:
                bar.empty()
            st.rerun()
