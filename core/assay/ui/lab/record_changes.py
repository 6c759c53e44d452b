"""Correcting, signing off and voiding a record."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal
from uuid import uuid4

import streamlit as st

from assay.errors import AssayError
from assay.lab import records
from assay.lab.desk import Desk
from assay.lab.entries import LONGEST_NOTE, Entry, assess
from assay.lab.fields import BadEntries
from assay.lab.grading import grader_for
from assay.lab.records import Record
from assay.ui.lab import markup
from assay.ui.lab.people import acting_name, name_field
from assay.ui.lab.sample_form import SampleForm, flags_by_field
from assay.ui.text import plain

ASSIGN, CORRECT, SIGN_OFF, VOID = "Assign a grade", "Correct", "Sign off", "Void"
_CHANGE = "record-change"


@dataclass
class Change:
    """A change that someone has begun."""

    action: str
    record: Record
    """As they saw it. If another person changes it meanwhile, this change is refused."""
    key: str = field(default_factory=lambda: f"change-{uuid4().hex}")
    failure: str = ""
    errors: Mapping[str, str] = field(default_factory=dict)
    warned: Entry | None = None
    """The corrected entry whose new flags they have been shown."""

    @property
    def who(self) -> str:
        return acting_name(f"{self.key}-who")

    @property
    def why(self) -> str:
        return str(st.session_state.get(f"{self.key}-why", ""))


def change_buttons(record: Record) -> None:
    if record.status == records.VOID:
        return
    offered = {
        ASSIGN: record.entry.assigned is None,
        CORRECT: True,
        SIGN_OFF: record.status == records.OPEN,
        VOID: True,
    }
    for action in filter(offered.get, offered):
        st.button(
            action, on_click=st.session_state.__setitem__, args=(_CHANGE, Change(action, record))
        )


def change_form(record: Record) -> None:
    change: Change | None = st.session_state.get(_CHANGE)
    if change is None or change.record.number != record.number:
        return
    if change.action == CORRECT:
        grader_for(records.desk_of(record).model)  # Fitted here: a dialog's work cannot be stopped.
    title = plain(f"{change.action}: record {record.number}, {record.entry.sample.sample_id}")
    width: Literal["large", "medium"] = "large" if change.action == CORRECT else "medium"
    # A stray click beside it must not throw away what was typed.
    st.dialog(title, width=width, dismissible=False)(_dialog)(change)


def _dialog(change: Change) -> None:
    if st.session_state.get(_CHANGE) is not change:
        st.rerun()
    with st.form(change.key, border=False):
        if change.action == SIGN_OFF:
            st.markdown("Sign off only a record that someone else made, once you have checked it.")
            _finish(
                change, "Sign off this record", lambda: records.sign_off(change.record, change.who)
            )
        elif change.action == VOID:
            st.markdown("A void record stays on file, but no longer counts. It cannot be undone.")
            _finish(
                change,
                "Void this record",
                lambda: records.void(change.record, change.who, change.why),
            )
        else:
            _correction(change)


def _correction(change: Change) -> None:
    entry, desk = change.record.entry, records.desk_of(change.record)
    form = SampleForm(change.key, desk.fields, entry.sample)
    if change.action == CORRECT:
        form.draw(change.errors, flags_by_field(change.warned or entry))
    form.draw_grade(entry, "Assigned grade")
    label = "Save the correction" if change.action == CORRECT else "Save the grade"
    _finish(change, label, lambda: _correct(change, desk, form))


def _correct(change: Change, desk: Desk, form: SampleForm) -> Record:
    before, sample = change.record.entry, form.sample()
    entry = replace(before, sample=sample)
    if sample.typed != before.sample.typed:  # Otherwise the result stays as it was frozen.
        entry = records.with_repeat_flag(assess(desk, sample), change.record.number)
        seen, change.warned = change.warned or before, entry
        if new := [text for text in entry.flag_texts if text not in seen.flag_texts]:
            raise AssayError(f"Not saved yet. {' '.join(new)} Save again if this is right.")
    entry = replace(entry, assigned=form.assigned(before.assigned))
    return records.correct(change.record, entry, change.who, change.why)


def _finish(change: Change, label: str, act: Callable[[], Record]) -> None:
    """Who and why, and the button that does it."""

    def submit() -> None:
        change.errors = {}
        try:
            act()
        except BadEntries as bad:
            change.errors, change.failure = (
                bad.reasons,
                f"Not saved yet: see {', '.join(bad.reasons)}.",
            )
        except AssayError as error:
            change.failure = str(error)
        else:
            close()

    def close() -> None:
        st.session_state.pop(_CHANGE, None)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container(width=220):
            name_field(f"{change.key}-who")
        if change.action in (CORRECT, VOID):
            st.text_input("Reason", max_chars=LONGEST_NOTE, key=f"{change.key}-why")
    with st.container():
        if change.failure:
            markup.show(markup.notice(change.failure, "bad"))
    with st.container(horizontal=True):
        st.form_submit_button(label, type="primary", on_click=submit)
        st.form_submit_button("Cancel", on_click=close)
