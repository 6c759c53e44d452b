"""Choosing and editing limits, and saying which columns are the salt readings."""

from typing import Any

import pandas as pd
import streamlit as st

from assay.data.numbers import number_text, parse_number
from assay.errors import AssayError
from assay.lab.desk import Desk, numeric_inputs, use_limits, use_salt_columns
from assay.lab.limit_sets import all_versions, latest_sets, save_limits
from assay.lab.limits import BASES, SCOPE, SIDES, SUBSTANCES, Limit
from assay.lab.model import moment
from assay.lab.salt import SPELLINGS
from assay.ui.lab import markup
from assay.ui.lab.people import acting_name, name_field
from assay.ui.text import explained

_COLUMNS = ("Reading", "Must be", "Limit", "Basis", "Source")


def limits_editor(desk: Desk) -> None:
    _choice(desk)
    if desk.limits:
        rows = [[limit.measure, limit.demand, limit.source] for limit in desk.limits.limits]
        markup.show(markup.table(["Measure", "Limit", "Source"], rows), markup.small(SCOPE))
    with st.expander("Edit these limits" if desk.limits else "Write your own limits"), explained():
        _editor(desk)
    with st.expander("Which columns are the salt readings?"), explained():
        _salt_columns(desk)
    if desk.limits and desk.limits.version > 1:
        with st.expander("Every version"):
            _versions(desk.limits.name)


def _choice(desk: Desk) -> None:
    sets, present = latest_sets(), desk.limits.name if desk.limits else ""

    def chosen() -> None:
        with explained():
            use_limits(desk.model, st.session_state["limits-choice"] or None)

    st.session_state["limits-choice"] = present  # Someone else may have changed it.
    st.selectbox(
        "Limits to check with this model, for everyone who uses it",
        ["", *sets],
        format_func=lambda name: sets[name].title if name else "None",
        key="limits-choice",
        on_change=chosen,
        width=420,
    )


def _editor(desk: Desk) -> None:
    limits = desk.limits.limits if desk.limits else ()
    rows = [[a.subject, a.side, number_text(a.value), a.basis, a.source] for a in limits]
    others = [name for name in numeric_inputs(desk.model) if name not in desk.salt.values()]
    subjects = [*(SUBSTANCES if desk.salt else ()), *others, *(a.subject for a in limits)]
    choose = st.column_config.SelectboxColumn
    with st.form("limits", border=False):
        edited = st.data_editor(
            pd.DataFrame(rows, columns=_COLUMNS, dtype="str"),
            column_config={
                "Reading": choose(options=list(dict.fromkeys(subjects))),
                "Must be": choose(options=SIDES, default=SIDES[1]),
                "Basis": choose(options=BASES, default=BASES[0]),
            },
            num_rows="dynamic",
            hide_index=True,
            alt="The limits, one to a row",
        )
        st.caption(
            "Wet is the sample as measured; dry is worked out from the water. "
            "Saving makes a new version. Earlier records keep the limits that they were made with."
        )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name = st.text_input("Name of these limits", desk.limits.name if desk.limits else "")
            name_field("limits-author")
            pressed = st.form_submit_button("Save limits", type="primary")
    if pressed:
        typed = [
            _limit(*row) for row in edited.fillna("").itertuples(index=False) if row[0] or row[2]
        ]
        use_limits(desk.model, save_limits(name, typed, acting_name("limits-author")).name)
        st.rerun()


def _limit(subject: str, side: Any, typed: str, basis: Any, source: str) -> Limit:
    number = parse_number(typed)
    if number is None or number.qualifier:
        raise AssayError(f"The limit on {subject or 'each reading'} needs a plain number.")
    return Limit(subject, side, number.value, basis, source.strip())


def _salt_columns(desk: Desk) -> None:
    names = numeric_inputs(desk.model)
    with st.form("salt-columns", border=False):
        st.caption("Each is in %, and all but dry NaCl are taken to be on a wet basis.")
        with st.container(key="grid-salt"):
            chosen = {
                reading: st.selectbox(
                    reading,
                    ["", *names],
                    names.index(desk.salt[reading]) + 1 if reading in desk.salt else 0,
                    format_func=lambda name: name or "Not measured",
                )
                for reading in SPELLINGS
            }
        if st.form_submit_button("Save columns"):
            use_salt_columns(desk.model, {reading: c for reading, c in chosen.items() if c})
            st.rerun()


def _versions(name: str) -> None:
    rows = [
        [
            str(each.version),
            f"{each.changed_by}, {moment(each.changed_at)}" if each.changed_by else "preset",
            "; ".join(limit.title for limit in each.limits),
        ]
        for each in reversed(all_versions())
        if each.name == name
    ]
    markup.show(markup.table(["Version", "Saved by", "Limits"], rows))
