"""The button that gives a record's report."""

import re

import streamlit as st

from assay.lab.records import Record, read_record


def report_button(record: Record) -> None:
    def content() -> bytes:
        from assay.lab.report import report  # Its fonts are slow to load and seldom wanted.

        return report(read_record(record.number))  # As it stands at the click.

    st.download_button(
        "Report (PDF)",
        content,
        file_name=f"record-{record.number}-{file_stem(record.entry.sample.sample_id)}.pdf",
        mime="application/pdf",
        icon=":material/print:",
        on_click="ignore",
        key=f"report-{record.number}",
    )


def file_stem(name: str) -> str:
    """A user's words, fit for a file name on any system."""
    return re.sub(r"\W+", "-", name).strip("-")
