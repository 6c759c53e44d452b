"""Asking who is acting, unless sign-in has said."""

import streamlit as st

from assay.lab.entries import LONGEST_TEXT
from assay.ui.identity import signed_in_name


def name_field(key: str, label: str = "Your name", value: str = "") -> None:
    if name := signed_in_name():
        st.text_input(label, name, disabled=True, key=f"{key}-signed-in")
    else:
        st.text_input(label, value, key=key, max_chars=LONGEST_TEXT, persist_state="session")


def acting_name(key: str) -> str:
    return signed_in_name() or str(st.session_state.get(key, "")).strip()
