"""The data check: a sentence for each finding, with its rows and its fix."""

import pandas as pd
import streamlit as st

from assay.data.checks import check
from assay.data.draft import Draft
from assay.data.findings import Finding
from assay.data.summary import rows_as_typed
from assay.data.table import Table
from assay.ui.downloads import download_buttons
from assay.ui.loading.drafting import propose
from assay.ui.loading.preview import show_rows
from assay.ui.text import plain
from assay.words import count

_ICONS = {
    "warning": ":orange[:material/warning:]",
    "note": ":blue[:material/info:]",
    "detail": ":gray[:material/check:]",
}


def data_check(draft: Draft) -> None:
    if draft.error or draft.dataset is None or draft.table is None:
        return
    if st.session_state.get("data-check", (None,))[0] is not draft.dataset:
        st.session_state["data-check"] = (draft.dataset, check(draft.dataset))
    findings = st.session_state["data-check"][1]
    st.markdown("#### Data check", anchors=False)
    if not findings:
        st.markdown(":green[:material/check_circle:] No copies, identifiers, gaps or odd cells.")
    with st.container(gap="xxsmall"):
        for at, finding in enumerate(findings):
            _finding(draft, draft.table, finding, f"data-finding-{at}")


def _finding(draft: Draft, table: Table, finding: Finding, key: str) -> None:
    lines = pd.Index(finding.lines)
    lines = lines[lines.isin(table.frame.index)]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(f"{_ICONS[finding.level]} {plain(finding.text)}", width="content")
        if len(lines):
            label = f":primary[Show {count(len(lines), 'row')}]"
            rows = st.popover(label, type="tertiary", key=f"{key}-rows", on_change="rerun")
            if rows.open:
                with rows, st.container(width=900):
                    show_rows(table, lines)
                    download_buttons(
                        lambda: rows_as_typed(table, lines).reset_index(allow_duplicates=True),
                        f"{finding.topic}-rows",
                        key=key,
                    )
        if finding.fix:
            st.button(
                f":primary[:material/build: {finding.fix.label}]",
                key=f"{key}-fix",
                type="tertiary",
                on_click=propose,
                args=[draft.with_roles(finding.fix.roles)],
            )
