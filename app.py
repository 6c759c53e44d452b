"""Start the dashboard with `streamlit run app.py`."""

import streamlit as st

from assay.ui.offers import routes
from assay.ui.server import apologise, lifespan, middleware

app = st.App(
    "pages/_shell.py",
    middleware=middleware(),
    routes=routes(),
    lifespan=lifespan,
    on_script_error=apologise,
)
