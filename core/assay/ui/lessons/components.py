"""The lessons' own browser code, in `browser/`, as Streamlit components."""

from pathlib import Path
from typing import Any

from assay.ui.components import component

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
    component(name, (_FOLDER / file for file in _FILES[name]))(**options)
