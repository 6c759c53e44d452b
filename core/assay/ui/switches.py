"""A row of buttons that chooses what a view shows."""

from collections.abc import Mapping
from typing import TypeVar

import streamlit as st

T = TypeVar("T")


def switch(label: str, options: Mapping[T, str], key: str) -> T:
    """It starts on the first option, and keeps its place while other pages are visited."""
    return st.segmented_control(
        label,
        list(options),
        default=next(iter(options)),
        required=True,
        format_func=options.__getitem__,
        key=key,
        persist_state="session",
        label_visibility="collapsed",
    )
