"""The tabs under the main picture. Only the open one is computed."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from assay.charts.curves import curve_figure, roc_figure
from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.metrics import METRICS
from assay.evaluation.result import Evaluation
from assay.evaluation.sweeps import OPTIMISTIC, sweep_progress
from assay.ui.affordable import affordable
from assay.ui.figures import draw
from assay.ui.model_details import details_title, show_details
from assay.ui.text import explained, plain

_PERCENT = {
    name: st.column_config.NumberColumn(label, format="percent", step=0.001)
    for name, label in METRICS.items()
}
_CURVE = "Tuning curve"
_OF_RESULT: dict[str, Callable[[Evaluation], object]] = {
    "By class": lambda result: _table(result.per_class()),
    "By fold": lambda result: _table(result.per_fold()),
    "ROC curves": lambda result: draw(roc_figure(result), st.container(width=620)),
}


class DetailTabs:
    def __init__(self, dataset: Dataset, experiment: Experiment) -> None:
        self._dataset, self._experiment = dataset, experiment
        spec, self._own = experiment.spec, details_title(experiment)
        has_curve = spec.curve and spec.parameter(spec.curve).applies(experiment.parameters)
        titles = [_CURVE] * bool(has_curve) + [*_OF_RESULT] + ([self._own] if self._own else [])
        tabs = zip(titles, st.tabs(titles, on_change="rerun", key="details"), strict=True)
        self._title, self._tab = next((title, tab) for title, tab in tabs if tab.open)

    def show_model(self) -> None:
        """The model's own tab needs no result, so its live curves need not wait for the folds."""
        if self._title == self._own:
            with self._tab:
                show_details(self._dataset, self._experiment)

    def show(self, result: Evaluation) -> None:
        with self._tab, explained():
            if self._title == _CURVE:
                _curve(self._dataset, result.experiment, str(result.experiment.spec.curve))
            elif self._title in _OF_RESULT:
                _OF_RESULT[self._title](result)


def _table(frame: pd.DataFrame) -> None:
    titles = {name: _PERCENT.get(name, name.capitalize()) for name in frame.columns}
    st.dataframe(frame, hide_index=True, column_config=titles)


def _curve(dataset: Dataset, experiment: Experiment, name: str) -> None:
    parameter, current = experiment.spec.parameter(name), experiment.parameters[name]
    values = sorted({value for value in (*parameter.tune, current) if not isinstance(value, str)})
    tries = [experiment] * (1 if experiment.spec.shortcut else len(values))
    part = affordable(dataset, tries, "curve")
    place = st.container()
    st.caption(
        "Validation is the score on unseen rows, with its 95% interval. Training is the score of "
        f"a model on the rows it learned from. {plain(OPTIMISTIC)}"
    )
    for found in sweep_progress(part, experiment, name, values, with_training=True):
        place = draw(curve_figure(found, current, parameter.label), place)
