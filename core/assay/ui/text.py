"""Showing users' words as they were typed."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import streamlit as st

from assay.errors import AssayError


def plain(text: object) -> str:
    """Text made safe for the many Streamlit elements that render Markdown."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(str(text).splitlines()))


def without_options(message: str) -> str:
    """Messages name command-line options in brackets. Here the controls are on the page."""
    return re.sub(r" \(--[^)]*\)", "", message)


def show_notes(notes: Iterable[str]) -> None:
    for note in notes:
        st.caption(plain(note))


@contextmanager
def explained() -> Iterator[None]:
    """Show a user's mistake in place of the rest of this block, and carry on with the page."""
    try:
        yield
    except AssayError as error:
        st.error(plain(error), icon=":material/error:")
