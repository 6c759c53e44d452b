"""The least that Streamlit can do in answer to a slider."""

import streamlit as st

st.metric("k", st.sidebar.select_slider("Neighbours (k)", range(1, 51), 5))
