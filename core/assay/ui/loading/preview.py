"""The table as it was read, beside the choices that went into reading it."""

from dataclasses import replace
from typing import Any, get_args

import pandas as pd
import streamlit as st

from assay.data.choices import SEPARATORS, Kind, Reading
from assay.data.delimited import ENCODINGS
from assay.data.draft import Draft
from assay.data.summary import (
    columns_without_roles,
    contents,
    describe_columns,
    how_it_was_read,
    rows_as_typed,
)
from assay.data.table import Table
from assay.data.workbooks import sheet_names
from assay.ui.loading.drafting import propose, showing
from assay.ui.text import plain

_MOST_ROWS = 500
_MOST_COLUMNS = 60


def preview(draft: Draft) -> None:
    if draft.table is None:
        if draft.content and not draft.content.isspace():
            with st.expander("Change how the file is read"):
                _reading_controls(draft)
        return
    left, right = st.columns([5, 3], gap="medium") if draft.content else (st.container(), None)
    with left:
        rows, columns = st.tabs(["Rows", "Columns"], key="data-preview", on_change="rerun")
        if columns.open:
            with columns:
                _show_columns(draft, draft.table)
        else:
            with rows:
                show_rows(draft.table, draft.table.frame.index)
    if right:
        with right:
            st.markdown("#### How it was read", anchors=False)
            said = how_it_was_read(draft.table)
            st.caption(plain(f"{said[0].upper()}{said[1:]}."))
            _reading_controls(draft)


def show_rows(table: Table, lines: "pd.Index[int]") -> None:
    names = list(table.kinds)
    shown = [*names[: _MOST_COLUMNS - 1], names[-1]] if len(names) > _MOST_COLUMNS else names
    frame = rows_as_typed(table, lines[:_MOST_ROWS], shown)
    # Left alone, the grid would show 0.00003 as 0.
    exact = st.column_config.NumberColumn(format="%.8g")
    digits = dict.fromkeys(frame.select_dtypes("float").columns, exact)
    st.dataframe(frame, placeholder="", column_config=digits)
    if len(frame) < len(lines):
        st.caption(f"The first {len(frame):,} of {len(lines):,} rows.")
    if len(shown) < len(names):
        st.caption(f"{len(shown):,} of {len(names):,} columns.")


def _show_columns(draft: Draft, table: Table) -> None:
    if draft.dataset:
        entries = describe_columns(draft.dataset.frame, draft.dataset.columns)
    else:
        entries = describe_columns(table.frame, columns_without_roles(table, draft.target))
    rows = [
        {
            "Column": entry["name"],
            "Kind": entry["kind"],
            "Role": entry["role"] + (f": {entry['reason']}" if "reason" in entry else ""),
            "Missing": entry["missing"],
            "Contents": f"{contents(entry)} {entry.get('unit', '')}",
        }
        for entry in entries
    ]
    st.dataframe(pd.DataFrame(rows), hide_index=True)


def _reading_controls(draft: Draft) -> None:
    """Only the choices that bear on this file, each showing what was used."""
    table = draft.table
    used = table.detected if table else draft.reading
    sheets = table.sheets if table else sheet_names(draft.content or b"")
    form = table.format if table else "workbook" if sheets else "text"

    def choice(field: str) -> dict[str, Any]:
        def changed(value: Any) -> Draft:
            # What was said about one sheet does not hold for another.
            before = Reading() if field == "sheet" else draft.reading
            return draft.with_reading(replace(before, **{field: value}))

        return {"width": 120, **showing(field, getattr(used, field), changed)}

    def select(label: str, field: str, options: dict[Any, str], help: str | None = None) -> None:
        value = getattr(used, field)
        options = options if value is None or value in options else {**options, value: value}
        st.selectbox(
            label,
            options,
            format_func=options.__getitem__,
            placeholder="Guess",
            help=help,
            **choice(field),
        )

    with st.container(horizontal=True):
        if len(sheets) > 1:
            select("Sheet", "sheet", {name: name for name in sheets})
        if form in ("text", "Orange"):
            select("Separator", "separator", {sign: name for name, sign in SEPARATORS.items()})
        if form in ("text", "Orange", "ARFF"):
            select(
                "Encoding", "encoding", {name: name for name in ENCODINGS}, "If accents look wrong."
            )
        if form in ("text", "workbook"):
            select("Decimal mark", "decimal", {".": "point", ",": "comma"})
            counts = {
                "skip": "Lines above",
                "header_rows": "Header rows",
                "footer_rows": "Footer rows",
            }
            for field, label in counts.items():
                st.number_input(label, 0, value=None, step=1, placeholder="Guess", **choice(field))
        if table and (table.odd_cells["status"] == "below").any():
            rules = {"half": "half of it", "limit": "the limit", "zero": "zero"}
            select("Below a limit", "below_limit", rules, "The number used for a cell like <0.01.")
        if table and "date" in table.kinds.values():
            select("Dates", "day_first", {True: "day first", False: "month first"})
    if table:
        _kind_controls(draft, table)
    if draft.reading != Reading():
        st.button("Guess all again", on_click=propose, args=[draft.with_reading(Reading())])


def _kind_controls(draft: Draft, table: Table) -> None:
    def changed(kind: Kind) -> Draft:
        kinds = tuple((dict(draft.reading.kinds) | {name: kind}).items())
        return draft.with_reading(replace(draft.reading, kinds=kinds))

    with st.container(horizontal=True):
        name = st.selectbox("Column", list(table.kinds), key="data-kind-of", width=120)
        st.selectbox(
            "is read as",
            get_args(Kind),
            help="Read a code such as 1, 2, 3 as categorical if its size means nothing.",
            width=120,
            **showing("kind", table.kinds[name], changed),
        )
