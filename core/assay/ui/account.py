"""The page that says who is signed in, and signs them out."""

import streamlit as st

from assay.ui.access.screens import own_path
from assay.ui.identity import signed_in_name
from assay.ui.text import plain


def account() -> None:
    st.title("Sign out")
    st.markdown(f"You are signed in as **{plain(signed_in_name())}**.")
    st.caption("Saved records and models stay. To keep an upload, save a project on the Data page.")
    # A form of the browser's own, because only a request outside the socket can change cookies.
    action = own_path("sign-out")
    st.html(
        f'<form method="post" action="{action}"><button style="padding: .4rem 1rem; border: 0; '
        'border-radius: .5rem; background: #1f6f8b; color: white">Sign out</button></form>'
    )
