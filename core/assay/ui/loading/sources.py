"""Where a table comes from: an upload, pasted cells, the data folder or a sample."""

from pathlib import Path

import streamlit as st

from assay.data.draft import Draft
from assay.data.folder import data_folder, tables_in
from assay.data.reading import file_content, pasted_content
from assay.ui.classroom import in_classroom
from assay.ui.loading.drafting import propose
from assay.ui.projects import is_project, propose_project
from assay.ui.samples import sample_picker
from assay.ui.text import explained, plain


def source_tabs() -> None:
    folder = None if in_classroom() else data_folder()
    sources = {"Upload": _upload, "Paste": _paste}
    if folder:
        sources["Folder"] = lambda: _pick(folder)
    sources["Samples"] = sample_picker
    tabs = st.tabs(list(sources), key="data-source", on_change="rerun")
    for tab, draw in zip(tabs, sources.values(), strict=True):
        if tab.open:
            with tab, explained():
                draw()


def _upload() -> None:
    def uploaded() -> None:
        file = st.session_state["data-upload"]
        if file and is_project(file.name):
            propose_project(file.getvalue())
        elif file:
            propose(Draft(file.name, file.getvalue()))

    st.file_uploader(
        "A table with one row for each sample: CSV or other text, Excel, ODS, Parquet, ARFF or "
        "Orange's .tab. Or a saved project.",
        key="data-upload",
        on_change=uploaded,
    )


def _paste() -> None:
    with st.form("data-paste", border=False):
        text = st.text_area(
            "Cells copied from a spreadsheet, with their header",
            placeholder="water\tnacl\tgrade\n7,83\t91,04\tK1",
            height=120,
        )
        if st.form_submit_button("Read these cells", type="primary"):
            propose(Draft("Pasted cells", pasted_content(text)))


def _pick(folder: Path) -> None:
    names = tables_in(folder)
    if not names:
        st.info(plain(f"There are no tables in {folder}. Copy one there, or upload it."))
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox(plain(f"A file in {folder.name or folder}"), names, width=480)
        if st.button("Read this file", type="primary") and name in names:
            propose(Draft(Path(name).name, file_content(folder / name)))
