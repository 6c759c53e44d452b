"""Why each feature was kept or dropped, and the files to take away."""

from functools import partial

import streamlit as st

from assay.data.dataset import Dataset
from assay.evaluation.honesty import with_caveat
from assay.evaluation.reducing.reduction_tables import RESCORING, reason_log, reduced_table
from assay.ui.downloads import download_buttons
from assay.ui.reducing.controls import Request


def reasons_view(dataset: Dataset, request: Request) -> None:
    if (trial := request.trial) is None:
        st.info("The reasons appear once the features have been chosen, above.")
        return
    log, folds = reason_log(dataset, trial), trial.result.folds_total
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**Reduced table**", width="content", help=RESCORING)
        download_buttons(partial(reduced_table, dataset, trial), "reduced-table")
        st.space("medium")
        st.markdown("**Log of reasons**", width="content")
        download_buttons(with_caveat(log, dataset), "reasons")
    st.dataframe(
        log,
        hide_index=True,
        height="content" if len(log) <= 20 else 560,
        column_config={
            "Folds that chose it": st.column_config.ProgressColumn(
                format=f"%d of {folds}",
                max_value=folds,
                width=170,
                help="A feature that only some folds choose could as well be another.",
            ),
            "Reason": st.column_config.TextColumn(width="large"),
        },
        alt="Each feature, whether it is kept, and why",
    )
