"""A lesson's sentences and pictures, in type to suit the room."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from assay.charts.figure import Figure
from assay.ui.figures import draw
from assay.ui.lessons.components import mount
from assay.ui.text import plain


def say(title: str, sentences: Iterable[str]) -> None:
    with st.container(key="lesson-words", gap="xsmall"):
        st.subheader(title, anchor=False)
        for sentence in sentences:
            st.markdown(plain(sentence))


def side_by_side(left: int = 3, right: int = 2) -> Sequence[DeltaGenerator]:
    """Two columns, which the app's style sheet stacks on a tablet."""
    return st.container(key="pictures").columns([left, right])


def picture(figure: Figure, name: str, large: bool = False, **options: Any) -> None:
    """Draw a figure with buttons that save it under `name`, which is unique on the page."""
    size = 19 if large else 14
    letters = {"labelFontSize": size, "titleFontSize": size}
    config = {"axis": letters | {"labelLimit": 260}, "legend": letters}
    with saveable(name):
        draw(replace(figure, spec=figure.spec | {"config": config}), **options)


@contextmanager
def saveable(name: str) -> Iterator[None]:
    """Put PNG and SVG buttons over the first chart that the block draws."""
    key = f"saveable-{name.replace(' ', '-')}"
    with st.container(key=key, gap="xsmall"):
        mount("chart_saver", data={"container": key, "name": name})
        yield
