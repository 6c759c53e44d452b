"""The scores, matrix and boundary, filled in as the work finishes."""

from contextlib import suppress

import streamlit as st

from assay.data.dataset import Dataset
from assay.errors import AssayError
from assay.evaluation.experiment import Experiment
from assay.evaluation.honesty import copies_gap
from assay.evaluation.runner import cross_validate, expected_seconds, is_ready, progress
from assay.evaluation.sampling import glimpse
from assay.ui.live import attended
from assay.ui.workbench.board import Board
from assay.ui.workbench.details import DetailTabs
from assay.ui.workbench.matrix import list_cell, matrix_panel
from assay.ui.workbench.picture import BoundaryPanel

_SLOW_SECONDS = 0.8


def live_results(dataset: Dataset, experiment: Experiment, average: str) -> None:
    board, ready = Board(dataset, experiment, average), is_ready(dataset, experiment)
    if not ready:
        _estimate(dataset, experiment, board)
    left, right = st.container(key="pictures").columns([5, 7], gap="medium")
    with left:
        cell = matrix_panel(dataset.classes)
    with right:
        picture = BoundaryPanel(dataset, experiment, board)
    cell_rows, details = st.container(key="cell-rows"), DetailTabs(dataset, experiment)

    with attended(board.waiting), board.showing_errors():
        if not ready and expected_seconds(dataset, experiment) > _SLOW_SECONDS:
            picture.show_quickly(None)
        details.show_model()
        for result in progress(dataset, experiment):
            board.add_scores(result)
            if result.provisional:
                board.send()
        if not picture.ready:
            board.send()
            picture.show_quickly(result)
        with cell_rows:
            list_cell(dataset, result, cell)
        board.add_scores(result, copies_gap(dataset, result))
        picture.add(result)
    board.finish()
    details.show(result)
    board.foresee(details.foresight())


def _estimate(dataset: Dataset, experiment: Experiment, board: Board) -> None:
    """It comes before the charts, since the browser takes longer to set those up."""
    if part := glimpse(dataset, [experiment]):
        board.send(frame=None)
        with attended(board.waiting), suppress(AssayError):  # The whole table may yet succeed.
            board.add_estimate(cross_validate(part, experiment), len(part))
            board.send()
