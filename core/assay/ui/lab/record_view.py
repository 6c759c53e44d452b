"""One record in full."""

import streamlit as st

from assay.lab.model import moment
from assay.lab.records import SIGNED_OFF, VOID, Record
from assay.ui.lab import answers, markup
from assay.ui.lab.printing import report_button
from assay.ui.lab.record_changes import change_buttons, change_form
from assay.ui.text import plain


def record_view(record: Record) -> None:
    entry = record.entry
    badges = {VOID: " :red-badge[void]", SIGNED_OFF: " :green-badge[signed off]"}
    title = plain(f"Record {record.number}: {entry.sample.sample_id}")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(title + badges.get(record.status, ""), anchor=False, width="content")
        report_button(record)
        change_buttons(record)
    if entry.caveat:
        markup.show(markup.notice(entry.caveat))
    change_form(record)
    with st.container(key="bench"):
        markup.show(_sample(record), _history(record))
        grade = markup.answer(entry.assigned) if entry.assigned else "None yet."
        markup.show(
            markup.section("Grade assigned by a person", markup.line(grade)),
            answers.limits_section(entry),
            answers.suggestion_section(entry),
        )


def _sample(record: Record) -> str:
    entry, sample = record.entry, record.entry.sample
    lot = f", lot {sample.lot}" if sample.lot else ""
    rows = [[entry.label(name), sample.typed.get(name, "")] for name in entry.values]
    return markup.section(
        f"Tested on {sample.tested_on} by {sample.operator}{lot}",
        markup.line(sample.note),
        markup.table(["Reading", "As typed"], rows),
        *map(markup.notice, entry.flag_texts),
    )


def _history(record: Record) -> str:
    rows = [
        [
            moment(event.at),
            f"{event.action.capitalize()} by {event.who}",
            markup.joined(map(markup.line, filter(None, [event.why, *changed]))),
        ]
        for event, changed in record.history()
    ]
    return markup.section("History", markup.table(["When", "What", "Why, and what changed"], rows))
