"""The tabs under the main picture. Only the open one is computed."""

from collections.abc import Callable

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


def detail_tabs(dataset: Dataset, result: Evaluation) -> None:
    experiment = result.experiment
    tabs: dict[str, Callable[[], object]] = {}
    if (name := experiment.spec.curve) and experiment.spec.parameter(name).applies(
        experiment.parameters
    ):
        tabs["Tuning curve"] = lambda: _curve(dataset, experiment, name)
    tabs["By class"] = lambda: st.dataframe(
        result.per_class(),
        hide_index=True,
        column_config={"class": "Class", "rows": "Rows", **_PERCENT},
    )
    tabs["By fold"] = lambda: st.dataframe(
        result.per_fold(),
        hide_index=True,
        column_config={"fold": "Fold", "rows": "Rows", "right": "Right", **_PERCENT},
    )
    tabs["ROC curves"] = lambda: draw(roc_figure(result), st.container(width=620))
    if title := details_title(experiment):
        tabs[title] = lambda: show_details(dataset, experiment)
    for tab, show in zip(
        st.tabs(list(tabs), on_change="rerun", key="details"), tabs.values(), strict=True
    ):
        if tab.open:
            with tab, explained():
                show()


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
