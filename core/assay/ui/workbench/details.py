"""The tabs under the main picture. Only the open one is computed."""

from collections.abc import Callable, Iterator

import pandas as pd
import streamlit as st

from assay.charts.curves import curve_figure, roc_figure
from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import resolve
from assay.evaluation.metrics import METRICS
from assay.evaluation.result import Evaluation
from assay.evaluation.sweeps import OPTIMISTIC, Sweep, sweep_progress
from assay.models.parameters import Value
from assay.ui.affordable import affordable
from assay.ui.figures import draw
from assay.ui.model_details import details_title, show_details
from assay.ui.text import explained, plain
from assay.ui.workbench.frames import CURVE

_PERCENT = {
    name: st.column_config.NumberColumn(label, format="percent", step=0.001)
    for name, label in METRICS.items()
}
_CURVE = "Tuning curve"
_OF_RESULT: dict[str, Callable[[Evaluation], object]] = {
    "By class": lambda result: _by_class(result),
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
                _curve(self._dataset, result.experiment)
            elif self._title in _OF_RESULT:
                _OF_RESULT[self._title](result)

    def foresight(self) -> Callable[[Experiment], bool] | None:
        """Works out the open tab for another setting, if that costs little beside its scores."""
        dataset = self._dataset
        if self._title != _CURVE or not self._experiment.spec.shortcut:
            return None
        return lambda other: bool(list(_sweeping(dataset, resolve(dataset, other)[0])))


def _table(frame: pd.DataFrame) -> None:
    titles = {name: _PERCENT.get(name, name[0].upper() + name[1:]) for name in frame.columns}
    st.dataframe(frame, hide_index=True, column_config=titles)


def _by_class(result: Evaluation) -> None:
    """Each class's scores, and then its row of the confusion matrix."""
    counts = {f"taken for {name}": result.confusion[:, i] for i, name in enumerate(result.classes)}
    _table(result.per_class().assign(**counts))


def _curve_values(experiment: Experiment) -> list[Value]:
    name = str(experiment.spec.curve)
    values = *experiment.spec.parameter(name).tune, experiment.parameters[name]
    return sorted({value for value in values if not isinstance(value, str)})


def _sweeping(dataset: Dataset, experiment: Experiment) -> Iterator[Sweep]:
    name, values = str(experiment.spec.curve), _curve_values(experiment)
    return sweep_progress(dataset, experiment, name, values, with_training=True)


def _curve(dataset: Dataset, experiment: Experiment) -> None:
    spec = experiment.spec
    tries = [experiment] * (1 if spec.shortcut else len(_curve_values(experiment)))
    part = affordable(dataset, tries, "curve")
    place = st.container(key="curve")
    st.caption(
        "Validation is the score on unseen rows, with its 95% interval. Training is the score of "
        f"a model on the rows it learned from. {plain(OPTIMISTIC)}"
    )
    for found in _sweeping(part, experiment):
        figure = curve_figure(found, None, spec.parameter(str(spec.curve)).label)
        place = draw(figure.following(CURVE, "now"), place)
