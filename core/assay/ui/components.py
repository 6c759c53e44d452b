"""Assay's own browser code as Streamlit components."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st


def component(name: str, files: Iterable[Path], isolated: bool = True) -> Any:
    """Call the result to put it on the page. Files of one kind are joined in the order given."""
    paths = tuple(files)
    html, css, js = (_joined(paths, ending) for ending in (".html", ".css", ".js"))
    # Each Streamlit runtime has a registry of its own, and the same definition may be repeated.
    return st.components.v2.component(
        f"assay_{name}", html=html, css=css, js=js, isolate_styles=isolated
    )


@cache
def _joined(files: tuple[Path, ...], ending: str) -> str | None:
    return "\n".join(f.read_text(encoding="utf-8") for f in files if f.suffix == ending) or None
