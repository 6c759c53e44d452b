"""Choosing the target and the columns to ignore, and the ways out when a table will not do."""

from dataclasses import replace

import streamlit as st

from assay.data.choices import MOST_BINS, Mark
from assay.data.draft import Draft
from assay.data.labels import ContinuousTarget
from assay.data.numbers import AmbiguousNumber
from assay.ui.classroom import in_classroom
from assay.ui.loading.drafting import discard_draft, propose, showing
from assay.ui.state import current_dataset, use_dataset
from assay.ui.text import plain, without_options
from assay.words import count, listing


def headline(draft: Draft) -> None:
    st.subheader(plain(draft.name), anchor=False)
    dataset = draft.dataset
    if draft.error or dataset is None:
        _problem(draft)
        return
    sizes = dataset.frame[dataset.target].value_counts(sort=False)
    classes = listing((f"{label} ({rows:,})" for label, rows in sizes.items()), 8)
    facts = (
        f"{count(len(dataset), 'row')} · {count(len(dataset.features), 'feature')} · "
        f"{len(sizes)} classes: {classes}"
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(plain(facts), width="content")
        st.page_link("workbench.py", label="Score it in the Workbench", icon=":material/tune:")
    if dataset.caveat or dataset.credit:
        st.caption(plain(f"{dataset.caveat} {dataset.credit}".strip()))


def _problem(draft: Draft) -> None:
    st.error(plain(without_options(str(draft.error))), icon=":material/error:")
    with st.container(horizontal=True, vertical_alignment="center"):
        if isinstance(draft.error, AmbiguousNumber):
            answers: dict[Mark, str] = {",": "Decimal comma", ".": "Decimal point"}
            for mark, label in answers.items():
                answered = draft.with_reading(replace(draft.reading, decimal=mark))
                st.button(label, on_click=propose, args=[answered], type="primary")
        if isinstance(draft.error, ContinuousTarget):
            binned = draft.with_roles(replace(draft.roles, target=draft.target, bins=3))
            st.button("Cut it into 3 ranges", on_click=propose, args=[binned], type="primary")
            if not in_classroom() and st.button("Predict the number itself"):
                _predict_numbers(binned.built())
        st.button("Discard this", on_click=discard_draft)
        st.caption(plain(f"The other pages still use {current_dataset().name}, as it was."))


def _predict_numbers(binned: Draft) -> None:
    """The ranges only balance the folds there."""
    if binned.error or binned.dataset is None:
        propose(binned)
        st.rerun()
    use_dataset(binned.dataset)
    st.switch_page("neighbours.py")


def role_controls(draft: Draft) -> None:
    if draft.table is None:
        return
    names, target, group = list(draft.table.kinds), draft.target, draft.group
    others = [name for name in names if name != target]
    with st.container(horizontal=True):
        st.selectbox(
            "Target",
            names,
            help="The column that holds the class to predict.",
            width=230,
            **showing("target", target, draft.with_target),
        )
        if draft.roles.bins:
            st.selectbox(
                "Ranges",
                range(2, MOST_BINS + 1),
                help="The target is cut into this many classes of about equal size.",
                width=100,
                **showing(
                    "bins",
                    draft.roles.bins,
                    lambda bins: draft.with_roles(replace(draft.roles, bins=bins)),
                ),
            )
        st.selectbox(
            "Group",
            others,
            index=None,
            placeholder="None",
            help="A lot, patient or batch whose rows belong together. They are never divided "
            "between training and testing.",
            width=230,
            **showing("group", group, draft.with_group),
        )
        ignored = [name for name in draft.ignored if name not in (target, group)]
        st.multiselect(
            "Ignored columns",
            [name for name in others if name != group],
            placeholder="None",
            help="Every other column is a feature. Take a column off this list to use it anyway.",
            **showing("ignored", ignored, draft.with_ignored),
        )
