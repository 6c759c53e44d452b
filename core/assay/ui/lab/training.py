"""Training on the lab's own file, for someone who has no wish to choose a method."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from assay.data.choices import Mark
from assay.data.dataset import Dataset
from assay.data.draft import Draft
from assay.data.numbers import AmbiguousNumber
from assay.lab.model import standard_experiment
from assay.ui.saving import name_input, train_and_save
from assay.ui.text import plain, show_notes, without_options
from assay.words import count, listing

_DRAFT = "training-draft"


def own_file() -> bool:
    """Returns whether a model has just been trained."""
    file = st.file_uploader(
        "A CSV or Excel file of past samples: one row each, with its readings and its grade",
        key="training-file",
        on_change=lambda: st.session_state.pop(_DRAFT, None),
    )
    if file is None:
        st.caption("To choose the method yourself, save a model from the Workbench.")
        return False
    if _DRAFT not in st.session_state:
        st.session_state[_DRAFT] = Draft(file.name, file.getvalue()).built()
    draft: Draft = st.session_state[_DRAFT]
    _columns(draft)
    if draft.error or draft.dataset is None:
        st.error(plain(without_options(str(draft.error))), icon=":material/error:")
        if isinstance(draft.error, AmbiguousNumber) and (mark := ask_decimal_mark("training")):
            _revise(draft.with_reading(replace(draft.reading, decimal=mark)))
            st.rerun()
        st.page_link("load_data.py", label="The Data page has more ways to read a file")
        return False
    dataset = draft.dataset
    _summary(dataset)
    with st.form("training", border=False, width=420):
        name = name_input(dataset)
        pressed = st.form_submit_button("Train and use it", type="primary")
    if pressed:
        train_and_save(dataset, standard_experiment(dataset), name)
    return pressed


def ask_decimal_mark(key: str) -> Mark | None:
    marks: dict[Mark, str] = {",": "A decimal mark", ".": "A thousands mark"}
    return st.radio("The comma is", marks, None, marks.__getitem__, key=f"{key}-decimal")


def _revise(draft: Draft) -> None:
    st.session_state[_DRAFT] = draft.built()


def _columns(draft: Draft) -> None:
    if draft.table is None:
        return

    def revising(key: str, value: object, change: Callable[..., Draft]) -> dict[str, Any]:
        st.session_state[key] = value
        return {"key": key, "on_change": lambda: _revise(change(st.session_state[key]))}

    names = list(draft.table.kinds)
    with st.container(horizontal=True):
        options = revising("training-target", draft.target, draft.with_target)
        st.selectbox("The grade is in", names, width=240, **options)
        others = [name for name in names if name not in (draft.target, draft.group)]
        options = revising("training-ignored", draft.ignored, draft.with_ignored)
        st.multiselect("Columns to leave out", others, placeholder="None", width=420, **options)


def _summary(dataset: Dataset) -> None:
    st.markdown(
        plain(
            f"{count(len(dataset), 'row')}, graded {listing(dataset.classes, 8)}. "
            f"The form will ask for {listing(dataset.features, 12)}."
        )
    )
    show_notes(filter(None, [dataset.caveat, *map(without_options, dataset.notes)]))
