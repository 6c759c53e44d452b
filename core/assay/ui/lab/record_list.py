"""Searching the records, and picking one."""

from functools import partial

import streamlit as st

from assay.lab import shelf
from assay.lab.search import SHOWS, Search, export, latest, total
from assay.ui.downloads import download_buttons
from assay.words import count

_PAGE = 100
_PICKED = "record-picked"


def search_controls() -> Search:
    with st.container(horizontal=True):
        words = st.text_input(
            "Search", placeholder="Sample ID, lot, operator or note", type="search", width=280
        )
        show = st.selectbox("Show", SHOWS, width=220)
        names = dict.fromkeys(version.name for version in shelf.versions())
        model = st.selectbox("Model", names, None, placeholder="Any", width=220)
        first = st.date_input("Tested from", None, format="YYYY-MM-DD", width=150)
        last = st.date_input("Tested up to", None, format="YYYY-MM-DD", width=150)
    return Search(words, show, model, first, last)


def record_list(search: Search) -> int | None:
    """Returns the number of the record to show: the one picked, or else the newest found."""
    state, found = st.session_state, total(search)
    if not found:
        st.info("No record matches. Clear the search or a filter.")
        return None
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"{count(found, 'record')}. Click one to open it below.", width="content")
        download_buttons(partial(export, search), "records")
        pages = -(-found // _PAGE)
        page = st.pagination(pages, key=f"records-page-{hash(search)}") if pages > 1 else 1
    listed = latest(search, _PAGE, (page - 1) * _PAGE)
    numbers = listed["Record"].tolist()

    def picked() -> None:
        # By the rows as they were drawn: someone may have added a record since.
        for row, _ in state[key].selection.cells:
            state[_PICKED] = numbers[row]

    key = f"records-{hash((search, page))}"
    if key not in state:  # A new search, or a new visit to the page.
        state.pop(_PICKED, None)
    st.dataframe(
        listed,
        height=35 * min(len(listed), 6) + 38,
        hide_index=True,
        column_config={"Record": st.column_config.NumberColumn(format="%d", width=70)},
        key=key,
        on_select=picked,
        selection_mode="single-cell",
        alt="The records found, newest first",
    )
    if (linked := st.query_params.pop("record", "")).isdecimal() and len(linked) < 16:
        state[_PICKED] = int(linked)
    # It stays open, whatever others save, until the search changes or another is picked.
    return int(state.setdefault(_PICKED, numbers[0])) if numbers else None
