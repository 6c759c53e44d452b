"""An estimate first, where the exact answer would take minutes."""

from collections.abc import Sequence

import streamlit as st

from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.sampling import rows_within, sample, waiting_seconds
from assay.words import duration

PATIENCE_SECONDS = 25
_ESTIMATE_SECONDS = 5


def affordable(
    dataset: Dataset,
    experiments: Sequence[Experiment],
    key: str,
    patience: float = PATIENCE_SECONDS,
) -> Dataset:
    """The table if the wait is bearable or was asked for, and else a sample, labelled as one."""
    wait = waiting_seconds(dataset, experiments)
    request = dataset.digest, tuple(experiments)
    if wait <= patience or st.session_state.get(f"{key}-whole") == request:
        return dataset
    part = sample(dataset, rows_within(dataset, experiments, _ESTIMATE_SECONDS))
    if len(part) == len(dataset):
        return dataset
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            f":orange-badge[estimate] from a sample of {len(part):,} rows. "
            f"All {len(dataset):,} would take about {duration(wait)}.",
            width="content",
        )
        st.button(
            "Use every row",
            key=f"{key}-ask",
            on_click=lambda: st.session_state.update({f"{key}-whole": request}),
        )
    return part
