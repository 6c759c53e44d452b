"""Who is at the keyboard, as the gate in `access` has established."""

from urllib.parse import unquote

import streamlit as st

NAME_HEADER = "x-assay-name"
BROWSER_COOKIE = "assay_browser"


def signed_in_name() -> str | None:
    """The name that sign-in vouches for. Without one, forms ask the person to type theirs."""
    return unquote(st.context.headers.get(NAME_HEADER, "")) or None


def browser_key() -> tuple[str, str | None] | None:
    """What the tabs of one person's browser share. It is secret, and in no address."""
    cookie = st.context.cookies.get(BROWSER_COOKIE)
    return (cookie, signed_in_name()) if isinstance(cookie, str) and cookie else None
