"""The frame around every page: navigation, and errors shown as plain messages."""

from pathlib import Path

import streamlit as st

from assay import ui
from assay.ui import preloading, visits
from assay.ui.account import account
from assay.ui.classroom import in_classroom
from assay.ui.identity import signed_in_name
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
CLASSROOM_SECTIONS = ("", "Teach")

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
    ]
    for section, entries in SECTIONS.items()
    if section in CLASSROOM_SECTIONS or not in_classroom()
}
if signed_in_name():
    pages["Account"] = [st.Page(account, title="Sign out", icon=":material/logout:")]
page = st.navigation(pages, position="top")
preloading.finish()

from assay.ui.live import attended  # noqa: E402  It needs the libraries that were just awaited.

visits.attend(link_has_settings=page.title == "Workbench")
with attended(), explained():
    page.run()
preloading.prepare_for(len(st.session_state.get("dataset", ())))
