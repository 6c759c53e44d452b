"""The confusion matrix, and the rows behind a cell."""

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from assay.charts.confusion import confusion_figure
from assay.data.dataset import Dataset
from assay.evaluation.result import Evaluation
from assay.ui.figures import draw
from assay.ui.switches import switch
from assay.ui.text import plain
from assay.ui.workbench.frames import MATRIX
from assay.words import count

HEIGHT = 410
_MOST_LISTED = 1000


def picture_heading(title: str) -> DeltaGenerator:
    """A row for a picture's controls, of one height, so that the matrix and boundary line up."""
    row = st.container(
        horizontal=True, vertical_alignment="center", wrap=False, height=40, border=False
    )
    row.markdown(f"**{title}**")
    return row


def matrix_panel(classes: tuple[str, ...]) -> dict[str, str] | None:
    """Returns the `true` and `predicted` class of the cell that was clicked."""
    with picture_heading("Confusion matrix"):
        unit = switch("Cells show", {"counts": "Counts", "shares": "Shares"}, "matrix-unit")
    blank = np.zeros((len(classes), len(classes)), dtype=int)
    figure = confusion_figure(blank, classes, unit == "shares", HEIGHT).following(MATRIX, "cells")
    cells = draw(figure, key="matrix", on_select="rerun").selection.get("cell")
    st.caption("Click a cell to list its rows.")
    return cells[0] if cells else None


def list_cell(dataset: Dataset, result: Evaluation, cell: dict[str, str] | None) -> None:
    if cell is None or not {cell["true"], cell["predicted"]} <= set(result.classes):
        return
    true, predicted = (result.classes.index(cell[side]) for side in ("true", "predicted"))
    rows = result.rows[(result.truth == true) & (result.predicted == predicted)]
    first = f" The first {_MOST_LISTED:,} are listed." * (len(rows) > _MOST_LISTED)
    st.markdown(
        f"**{count(len(rows), 'row')}** of {plain(cell['true'])} "
        f"predicted as {plain(cell['predicted'])}.{first}"
    )
    if len(rows):
        listed = dataset.frame.iloc[rows[:_MOST_LISTED], :200].rename_axis("Line in the file")
        st.dataframe(listed, height=min(38 + 35 * len(rows), 250))
