"""The scores, matrix and boundary, filled in as the work finishes."""

import streamlit as st

from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.honesty import copies_gap
from assay.evaluation.runner import expected_seconds, is_ready, progress
from assay.ui.live import attended
from assay.ui.text import plain
from assay.ui.workbench.details import DetailTabs
from assay.ui.workbench.headline import Headline
from assay.ui.workbench.matrix import MatrixPanel, list_cell
from assay.ui.workbench.picture import BoundaryPanel

_SLOW_SECONDS = 0.8


def live_results(dataset: Dataset, experiment: Experiment, average: str) -> None:
    headline, notes = Headline(dataset, average), st.container()
    left, right = st.container(key="pictures").columns([5, 7], gap="medium")
    with left:
        matrix = MatrixPanel()
    with right:
        picture = BoundaryPanel(dataset, experiment)
    cell_rows, details = st.container(), DetailTabs(dataset, experiment)

    def waiting(seconds: float) -> None:
        headline.waiting(seconds)
        matrix.waiting(dataset.classes)

    with attended(waiting):
        if expected_seconds(dataset, experiment) > _SLOW_SECONDS and not is_ready(
            dataset, experiment
        ):
            picture.show(None, quick=True)
        details.show_model()
        for result in progress(dataset, experiment):
            headline.show(result)
            matrix.show(result)
    for note in result.notes:
        notes.caption(plain(note))
    picture.show(result, quick=True)
    with cell_rows:
        list_cell(dataset, result, matrix.cell)
    headline.explain(result, copies_gap(dataset, result))
    picture.show(result)
    details.show(result)
    picture.foresee()
