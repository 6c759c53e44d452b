"""The lessons' own browser code, in `browser/`, as Streamlit components."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

_FOLDER = Path(__file__).with_name("browser")
_FILES = {
    "stage": (
        *("stage.html", "stage.css", "saving.css", "saving.js", "drawing.js", "outlines.js"),
        *("unpacking.js", "boundary.js", "scores.js", "stage.js"),
    ),
    "chart_saver": ("saving.css", "saving.js", "chart_saver.js"),
    "copy_link": ("copy_link.css", "copy_link.js"),
}


def mount(name: str, **options: Any) -> None:
    # Each Streamlit runtime has a registry of its own, and the same definition may be repeated.
    html, css, js = (_joined(name, ending) for ending in (".html", ".css", ".js"))
    st.components.v2.component(f"assay_{name}", html=html, css=css, js=js)(**options)


@cache
def _joined(name: str, ending: str) -> str | None:
    files = [_FOLDER / file for file in _FILES[name] if file.endswith(ending)]
    return "\n".join(file.read_text(encoding="utf-8") for file in files) or None
