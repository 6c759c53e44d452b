"""Before and after, for several models on the same folds."""

import streamlit as st

from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.reducing.reduction_tables import (
    USUAL_MODELS,
    Change,
    before_and_after,
    change_table,
)
from assay.evaluation.reducing.trials import Trial, trials
from assay.models import model_specs
from assay.ui.reducing.controls import Request
from assay.ui.reducing.waiting import request_for, rows_for, watched


def chosen_models() -> list[str]:
    return list(st.session_state.get("reduction-models", USUAL_MODELS))


def models_view(dataset: Dataset, request: Request) -> None:
    above = st.container()
    titles = {spec.name: spec.title for spec in model_specs()}
    models = st.pills(
        "Models in the table",
        titles,
        default=USUAL_MODELS,
        selection_mode="multi",
        format_func=titles.__getitem__,
        key="reduction-models",
        persist_state="session",
        wrap=True,
    )
    with above:
        changes_table(dataset, before_and_after(request.experiment, models), "models")
        st.caption(
            "Every model gets the same folds and the same features in each. A change is clear "
            "when its interval leaves out zero. Speeds say how many times faster it is after."
        )


def changes_table(dataset: Dataset, pairs: list[Experiment], key: str) -> None:
    """A row for every two experiments, filled in as they finish."""
    with st.container():
        if (scored := rows_for(key, dataset, pairs)) is None:
            return
    place = st.empty()
    found: dict[Experiment, Trial] = {}
    with watched(key, request_for(scored, pairs)) as progress:
        for trial in trials(scored, pairs, progress):
            found[trial.experiment] = trial
            done = [
                Change(found[before], found[after])
                for before, after in zip(pairs[::2], pairs[1::2], strict=True)
                if before in found and after in found
            ]
            if done:
                alt = "Each model's accuracy before and after"
                place.dataframe(change_table(done), hide_index=True, height="content", alt=alt)
