"""Start the dashboard with `streamlit run app.py`."""

import streamlit as st

app = st.App("pages/_shell.py")
