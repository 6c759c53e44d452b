"""The decision boundary and the choice of what it shows."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from assay.charts.boundary import boundary_figure, plane_name, shown_rows
from assay.data.dataset import Dataset
from assay.errors import AssayError
from assay.evaluation.boundary import View, boundary, boundary_is_ready
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import layout_for
from assay.evaluation.plane import Axes, plane_for, telling_pair
from assay.evaluation.result import Evaluation
from assay.ui.figures import draw
from assay.ui.switches import switch
from assay.ui.text import plain
from assay.ui.workbench.board import Board
from assay.ui.workbench.frames import picture_part
from assay.ui.workbench.matrix import HEIGHT, picture_heading

_QUICK_SECONDS = 0.03
_LONGEST_SECONDS = 3.0
_MODES = {"refit": "Refit", "slice": "Slice"}
_KINDS = {
    (True, False): "A refit on these two features alone.",
    (True, True): "A refit on these two components alone.",
    (False, False): "A slice of the full model, with the other features at their medians.",
    (False, True): "A slice of the full model, through the middle of the data.",
}


class BoundaryPanel:
    def __init__(self, dataset: Dataset, experiment: Experiment, board: Board) -> None:
        self._dataset, self._experiment, self._board = dataset, experiment, board
        with picture_heading("Decision boundary"):
            axes = self._choose_axes()
            mode = switch("The picture shows", _MODES, "boundary-mode")
        self._whole = View(axes, mode == "refit", self._rows_within(_LONGEST_SECONDS))
        board.begin(self._whole)
        self._quick = replace(self._whole, most_rows=self._rows_within(_QUICK_SECONDS))
        self._chart, self._caption = st.container(key="boundary"), st.container()
        self._drawable = True
        try:
            plane = plane_for(dataset, experiment, axes)
        except AssayError as error:
            self._refuse(error)
            return
        self._shown = len(shown_rows(plane))
        figure = boundary_figure(dataset, plane, None, None, HEIGHT)
        self._chart = draw(figure.following(plane_name(plane), "regions", "mistakes"), self._chart)

    def _choose_axes(self) -> Axes:
        dataset, experiment = self._dataset, self._experiment
        names = layout_for(dataset, experiment).names
        # The first pair is picked from every feature, so that toggling others leaves it alone.
        pair = telling_pair(dataset, Experiment(derived=experiment.derived))
        if not set(pair) <= set(names):
            pair = telling_pair(dataset, experiment)
        with st.popover("Axes", icon=":material/scatter_plot:"):
            components = st.toggle(
                "Principal components",
                help="The two mixtures of all numeric features that show most of their spread.",
                key="components",
                persist_state="session",
            )
            chosen = st.session_state.setdefault(f"axes-{dataset.digest[:8]}", {})
            own = {label: name for label, name in chosen.items() if name in names}
            spare = [name for name in pair if name not in own.values()] or list(pair)
            across, up = (
                _axis_box(label, names, own.get(label, usual), components, chosen)
                for label, usual in (("Across", spare[0]), ("Up", spare[-1]))
            )
        return None if components else (across, up)

    def _rows_within(self, seconds: float) -> int | None:
        spec = self._experiment.spec
        rows = max(round(10_000 * (seconds / spec.cost) ** (1 / spec.growth), -2), 500)
        return int(rows) if rows < len(self._dataset) else None

    @property
    def ready(self) -> bool:
        """Whether the finished picture needs no more work."""
        return not self._drawable or boundary_is_ready(self._dataset, self._experiment, self._whole)

    def show_quickly(self, result: Evaluation | None) -> None:
        self.add(result, quick=True)
        self._board.send()

    def add(self, result: Evaluation | None, quick: bool = False) -> None:
        """Put the picture in the frame. A quick one may be fitted on a sample of the rows."""
        if not self._drawable:
            return
        dataset, experiment = self._dataset, self._experiment
        try:
            view = self._quick if quick and not self.ready else self._whole
            found = boundary(dataset, experiment, view)
        except AssayError as error:
            self._refuse(error)
            return
        self._board.add(picture_part(dataset, experiment, found, result))
        self._caption = self._caption.caption(
            _KINDS[view.refit, view.axes is None]
            + " Rings mark the cross-validated mistakes." * (result is not None)
            + f" {self._shown:,} of {len(dataset):,} rows are drawn." * (self._shown < len(dataset))
            + f" Fitted on a sample of {found.rows_fitted:,}." * (view.most_rows is not None)
        )

    def _refuse(self, error: AssayError) -> None:
        self._drawable = False
        self._chart.info(plain(error))


def _axis_box(
    label: str, names: Sequence[str], name: str, disabled: bool, chosen: dict[str, str]
) -> str:
    """Only the visitor's own choice is kept, so a feature that comes back is an axis again."""
    key = f"axis-{label}-{name}"

    def keep() -> None:
        chosen[label] = st.session_state[key]

    st.selectbox(label, names, names.index(name), disabled=disabled, key=key, on_change=keep)
    return name
