"""The bench form: type the readings, see the three answers, save the record."""

from dataclasses import dataclass, field, replace
from datetime import date
from uuid import uuid4

import streamlit as st

from assay.errors import AssayError
from assay.lab.desk import Desk, desk_for
from assay.lab.entries import Entry, Sample, assess, offered_dry, readings_of
from assay.lab.fields import BadEntries
from assay.lab.model import SavedModel
from assay.lab.records import Record, save_record, with_repeat_flag
from assay.lab.salt import NACL_DRY
from assay.ui.identity import signed_in_name
from assay.ui.lab import answers, markup
from assay.ui.lab.printing import report_button
from assay.ui.lab.sample_form import MOST_FIELDS, SampleForm, flags_by_field
from assay.ui.text import explained, plain
from assay.words import count

_HOW = "7,83 and 7.83 % are both fine, and so is <0.01. Nothing is saved until you say so."
# Streamlit cannot move the cursor, and the next sample should need no mouse.
_FOCUS = """<script>/* {token} */
setTimeout(() => document.querySelector('input[aria-label="Sample ID"]')?.focus(), 150)</script>"""


@dataclass
class Slip:
    """One filling of the form."""

    start: Sample
    previous: Record | None = None
    token: str = field(default_factory=lambda: uuid4().hex)
    graded: bool = False
    shown: Entry | None = None
    """The result on the screen. Only readings whose result has been seen can be saved."""
    tried_to_save: bool = False
    failure: str = ""


def one_sample(desk: Desk, focus: bool = False) -> None:
    """With `focus`, and after each save, the cursor goes to the first field."""
    if len(desk.fields) > MOST_FIELDS:
        st.info(f"This model needs {len(desk.fields):,} readings. Use the Many samples tab.")
        return
    _bench(desk.model, focus)


@st.fragment
def _bench(model: SavedModel, focus: bool) -> None:
    """A fragment, so that Enter redraws nothing but the form."""
    with explained():
        _form(desk_for(model), focus)  # Read afresh: someone may have changed the limits.


def _form(desk: Desk, focus: bool) -> None:
    slip: Slip = st.session_state.setdefault("slip", _new_slip())
    form = SampleForm(f"slip-{slip.token}", desk.fields, slip.start)
    errors = form.sample().problems() if slip.tried_to_save else {}
    slip.shown = None
    try:
        slip.shown = _result(desk, form) if slip.graded else None
    except BadEntries as bad:
        errors |= bad.reasons

    with st.container():
        if slip.previous:
            _saved(slip.previous)
    with st.form("sample", border=False), st.container(key="bench"):
        with st.container():
            form.draw(errors, flags_by_field(slip.shown))
            _grade_buttons(desk, form, slip)
        with st.container(border=True):
            _answers(desk, form, slip, bool(errors))
        if slip.shown:
            nearest = desk.grader.past.nearest(readings_of(desk, slip.shown.sample).frame)
            markup.show(answers.nearest_section(slip.shown, nearest))
    if (focus or slip.previous) and not slip.graded:
        st.html(_FOCUS.format(token=slip.token), unsafe_allow_javascript=True)


def _new_slip(previous: Record | None = None) -> Slip:
    """The lot, operator and date carry over from the last sample."""
    last = previous.entry.sample if previous else Sample({}, tested_on=date.today().isoformat())
    return Slip(
        Sample({}, "", last.lot, signed_in_name() or last.operator, last.tested_on), previous
    )


def _result(desk: Desk, form: SampleForm) -> Entry:
    entry = assess(desk, form.sample())
    try:
        return with_repeat_flag(entry)
    except AssayError:  # Unreadable records must not take the form away. Saving will say why.
        return entry


def _saved(record: Record) -> None:
    entry = record.entry
    grade = f"grade {entry.assigned}" if entry.assigned else "no grade assigned yet"
    with st.container(horizontal=True, vertical_alignment="center"):
        said = f"Saved {entry.sample.sample_id} as record {record.number}, {grade}."
        st.markdown(f":green[:material/check_circle:] {plain(said)}", width="content")
        report_button(record)
        st.page_link(
            "records.py",
            label="Open the record",
            icon=":material/inventory_2:",
            query_params={"record": str(record.number)},
        )


def _grade_buttons(desk: Desk, form: SampleForm, slip: Slip) -> None:
    def grade() -> None:
        slip.graded, slip.failure = True, ""

    with st.container(horizontal=True):
        # The first button of a form is the one that Enter presses.
        st.form_submit_button("Grade", on_click=grade, key="grade", type="primary", width=120)
        if slip.shown and (dry := offered_dry(desk, slip.shown)):
            st.form_submit_button(
                f"Use the computed dry NaCl, {dry}",
                icon=":material/calculate:",
                on_click=form.fill,
                args=(desk.salt[NACL_DRY], dry),
            )


def _answers(desk: Desk, form: SampleForm, slip: Slip, has_errors: bool) -> None:
    entry = slip.shown
    if entry is None:
        step = "Put right the fields marked in red" if has_errors else "Type the readings"
        markup.show(
            markup.section(f"{step}, then press Enter", markup.small(_HOW)),
            markup.section(
                "How far to trust this model", *map(markup.line, desk.model.track.sentences)
            ),
        )
        return
    markup.show(answers.limits_section(entry), answers.suggestion_section(entry))
    form.draw_grade(entry, "**The grade you assign**")
    general = [markup.notice(problem) for column, problem in entry.flags if not column]
    with st.container():
        if general or slip.failure:
            markup.show(*general, markup.notice(slip.failure, "bad") if slip.failure else "")
        st.form_submit_button(
            f"Save with {count(len(entry.flags), 'flag')}" if entry.flags else "Save record",
            type="primary",
            icon=":material/save:",
            key=f"save-{slip.token}",
            on_click=_save,
            args=(desk, form, slip, entry),
        )


def _save(desk: Desk, form: SampleForm, slip: Slip, shown: Entry) -> None:
    if st.session_state["slip"] is not slip:  # The second half of a double click.
        return
    slip.tried_to_save, slip.failure = True, ""
    try:
        entry = _result(desk, form)
        if (entry.sample.typed, entry.flags) != (shown.sample.typed, shown.flags):
            raise AssayError("Not saved yet: the result has changed. Check it, then save again.")
        record = save_record(replace(entry, assigned=form.assigned()), slip.token)
    except BadEntries as bad:
        slip.failure = f"Not saved yet: see {', '.join(bad.reasons)}."
    except AssayError as error:
        slip.failure = str(error)
    else:
        st.session_state["slip"] = _new_slip(record)
        form.forget()
