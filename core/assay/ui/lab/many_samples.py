"""Grading a file, or cells pasted from a spreadsheet."""

from dataclasses import replace
from pathlib import PurePath

import streamlit as st

from assay.data.choices import Reading
from assay.data.findings import quoted
from assay.data.numbers import AmbiguousNumber
from assay.data.reading import pasted_content, read_table
from assay.data.table import Table
from assay.lab.batch import Batch, grade_table, match_columns
from assay.lab.desk import Desk
from assay.ui.downloads import download_buttons
from assay.ui.lab.training import ask_decimal_mark
from assay.ui.text import plain, show_notes, without_options
from assay.words import listing

_MOST_SHOWN = 1000
_MOST_MAPPED = 40
_FILE, _GRADED = "batch-source", "batch-graded"


def many_samples(desk: Desk) -> None:
    _sources()
    if _FILE not in st.session_state:
        needed = listing(desk.model.inputs, 12)
        st.caption(plain(f"One row for each sample, under a header, in any order: {needed}."))
        return
    name, content = st.session_state[_FILE]
    reading = Reading(below_limit=desk.model.below_limit, keep_long_rows=True)
    try:
        table = read_table(content, reading, name=name)
    except AmbiguousNumber as error:
        st.warning(plain(without_options(str(error))))
        if not (mark := ask_decimal_mark(f"batch-{hash(content)}")):
            return
        table = read_table(content, replace(reading, decimal=mark), name=name)
    if (columns := _mapping(desk, table)) is not None:
        request = desk, content, table.reading, columns
        if st.session_state.get(_GRADED, (None,))[0] != request:
            with st.spinner("Grading…"):
                st.session_state[_GRADED] = request, grade_table(desk, table, columns)
        _results(st.session_state[_GRADED][1])


def _sources() -> None:
    """Whichever was given last is graded."""
    state = st.session_state

    def uploaded() -> None:
        state.pop(_FILE, None)
        if file := state["batch-file"]:
            state[_FILE] = file.name, file.getvalue()

    def pasted() -> None:
        state[_FILE] = "Pasted cells", pasted_content(state["batch-text"])

    upload, paste = st.columns(2, gap="medium")
    upload.file_uploader("Upload a CSV or Excel file", key="batch-file", on_change=uploaded)
    with paste.form("batch-paste", border=False):
        label = "Or paste cells from a spreadsheet, with their header"
        st.text_area(label, height=96, key="batch-text", persist_state="session")
        st.form_submit_button("Grade these cells", on_click=pasted)


def _mapping(desk: Desk, table: Table) -> dict[str, str] | None:
    """The file's column for each of the model's, or None while any is unknown."""
    columns = match_columns(desk, table)
    unknown = [name for name in desk.model.inputs if name not in columns]
    if not unknown:
        return columns
    spare = [name for name in table.kinds if name not in columns.values()]
    if len(unknown) <= min(len(spare), _MOST_MAPPED):
        if table.detected.header_rows == 0:
            st.caption("These cells have no header, so their columns are numbered from the left.")
        st.markdown("Which column of the file holds each of these?")
        with st.container(key="grid-mapping"):
            for name in unknown:
                if theirs := st.selectbox(plain(name), spare, None, placeholder="Choose a column"):
                    columns[name] = theirs
    if missing := [name for name in unknown if name not in columns]:
        st.warning(plain(f"The model also needs {quoted(missing, 20)}. Choose or add them."))
        return None
    return columns


def _results(batch: Batch) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{plain(batch.table.name)}**: {batch.summary}", width="content")
        download_buttons(batch.frame, f"{PurePath(batch.table.name).stem}-graded", key="batch")
        only_flagged = st.toggle("Only flagged rows", disabled=not batch.grades.checks)
    answers, given = batch.answers(), batch.table.frame
    names = [name for name in given if name not in batch.columns.values() and name not in answers]
    shown = given[names[:1]].join(answers).rename_axis("Line")
    if only_flagged and batch.grades.checks:
        shown = shown[shown["Flags"] != ""]
    shares = st.column_config.NumberColumn(format="percent")
    st.dataframe(
        shown.head(_MOST_SHOWN),
        column_config={f"Probability of {grade}": shares for grade in batch.grades.classes},
        placeholder="",
        alt="The suggested grade, flags and limits for each row",
    )
    more = [f"The first {_MOST_SHOWN:,} rows are shown. The download has all."]
    trust = " ".join(batch.desk.model.track.sentences)
    show_notes([*more[: len(shown) > _MOST_SHOWN], trust, *map(without_options, batch.notes)])
