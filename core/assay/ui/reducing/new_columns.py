"""Adding a ratio, product, difference or log, and seeing whether it helps."""

from dataclasses import replace

import streamlit as st

from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.reducing.reduction import with_and_without
from assay.features.derived import OPERATIONS, Derived, with_derived
from assay.features.presets import BEAN_PAPER_EIGHT
from assay.ui.reducing.controls import Request, use_reduction
from assay.ui.reducing.models import changes_table
from assay.ui.text import plain
from assay.words import count


def new_columns_view(dataset: Dataset, request: Request) -> None:
    experiment, names = request.experiment, dataset.numeric_features
    if not names:
        st.info("New columns are computed from numbers, and this table has only categories.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        column = _column(dataset)
        taken = column in experiment.derived or column.name in dataset.frame
        st.button(
            "Add",
            type="primary",
            icon=":material/add:",
            disabled=taken,
            help="It joins the features on offer. A saved model computes it for itself.",
            on_click=use_reduction,
            args=[_having(experiment, [*experiment.derived, column])],
        )
    with st.container(horizontal=True):
        for added in experiment.derived:
            st.button(
                plain(added.name),
                icon=":material/close:",
                help="Remove this column.",
                on_click=use_reduction,
                args=[_having(experiment, [each for each in experiment.derived if each != added])],
            )
    if column.name in dataset.frame:
        st.info(plain(f"The table already has a column called {column.name}."))
        return
    frame = with_derived(dataset.frame[list(set(column.sources))], [column])
    if gaps := int(frame[column.name].isna().sum()):
        st.caption(f"It has no value in {count(gaps, 'row')}, which counts as missing.")
    st.subheader(plain(f"Does {column.name} help?"), anchor=False)
    changes_table(dataset, with_and_without(experiment, column), "new-column")
    st.caption(
        "Before, each model has only the source columns; after, it has the new one too. That adds "
        "no information. But a tree cuts along one column at a time, so a small one can gain from "
        "a ratio, while a model that already weighs columns together gains little."
    )


def _column(dataset: Dataset) -> Derived:
    names = dataset.numeric_features
    # On the beans it starts with the paper's own example, length over width.
    starts = [name for name in BEAN_PAPER_EIGHT[:2] if name in names] + [*names[:2], names[0]]
    operation = st.selectbox("New column", OPERATIONS, format_func=str.title, width=150)
    key = f"new-column-{dataset.digest}"
    left = st.selectbox("Of", names, names.index(starts[0]), key=f"{key}-left", width=240)
    if operation == "log":
        return Derived(operation, left)
    label = {"ratio": "Divided by", "product": "Times", "difference": "Less"}[operation]
    right = st.selectbox(label, names, names.index(starts[1]), key=f"{key}-right", width=240)
    return Derived(operation, left, right)


def _having(experiment: Experiment, derived: list[Derived]) -> Experiment:
    """With just these derived columns, of which a new one is switched on."""
    old, new = ({column.name for column in each} for each in (experiment.derived, derived))
    features = experiment.features
    if features is not None:
        features = [*(name for name in features if name not in old - new), *(new - old)]
    return replace(experiment, derived=derived, features=features)
