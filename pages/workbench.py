import streamlit as st

st.title("Workbench")
