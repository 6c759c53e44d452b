"""Start the dashboard with `streamlit run app.py`."""

import streamlit as st

from assay.ui.server import apologise, lifespan, middleware

app = st.App(
    "pages/_shell.py", middleware=middleware(), lifespan=lifespan, on_script_error=apologise
)
