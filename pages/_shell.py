"""The frame around every page: navigation, and errors shown as plain messages."""

from pathlib import Path

import streamlit as st

from assay import ui
from assay.ui.live import attended
from assay.ui.text import explained

SECTIONS = {
    "": [
        ("load_data", "Data", "table"),
        ("explore", "Explore", "scatter_plot"),
        ("workbench", "Workbench", "tune"),
    ],
    "Analyse": [
        ("compare", "Compare", "leaderboard"),
        ("reduce_features", "Features", "filter_alt"),
        ("neighbours", "Numbers and anomalies", "troubleshoot"),
    ],
    "Teach": [("learn", "Learn", "school"), ("studies", "Studies", "menu_book")],
    "Lab": [("grade", "Grade", "science"), ("records", "Records", "inventory_2")],
}

ASSETS = Path(ui.__file__).parent
# Without an icon of our own, the browser would fetch each page's from an outside host.
st.set_page_config(layout="wide", page_icon=(ASSETS / "icon.svg").read_text())
st.html(ASSETS / "style.css")
pages = {
    section: [
        st.Page(
            f"{script}.py",
            title=title,
            icon=f":material/{icon}:",
            url_path=title.split()[0].lower(),
            default=script == "workbench",
        )
        for script, title, icon in entries
        if Path(__file__).with_name(f"{script}.py").exists()
    ]
    for section, entries in SECTIONS.items()
}
with attended(), explained():
    st.navigation(pages, position="top").run()
