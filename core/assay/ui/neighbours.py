"""kNN beyond classes: predicting a number, and finding the rows that do not fit."""

from dataclasses import replace
from typing import Any

import streamlit as st

from assay.charts.neighbours import (
    MOST_MARKED,
    MOST_POINTS,
    anomalies_figure,
    error_curve_figure,
    predicted_figure,
)
from assay.data.dataset import Dataset
from assay.evaluation.experiment import SCALE, Experiment
from assay.evaluation.honesty import with_caveat
from assay.evaluation.neighbours.anomalies import (
    INNER_FOLDS,
    Anomalies,
    find_anomalies,
    retrain_without,
)
from assay.evaluation.neighbours.numeric_target import numbers_in, predicting
from assay.evaluation.neighbours.regression import ERRORS, Regression, regress, written
from assay.evaluation.plane import plane_for, telling_pair
from assay.evaluation.sampling import waiting_seconds
from assay.models import model_spec
from assay.ui.affordable import affordable, meanwhile
from assay.ui.downloads import download_buttons
from assay.ui.lessons.showing import picture, side_by_side
from assay.ui.parameters import parameter_widget
from assay.ui.text import plain, show_notes
from assay.words import count, duration

_MOST_LISTED = 1000
_NUMBERED = 10
_PATIENCE_SECONDS = 8
_ERROR_HELP = {
    "rmse": "Root mean squared error: the typical miss, in which large misses count extra.",
    "mae": "Mean absolute error: the average miss.",
    "r2": "The share of the spread that is explained: 1 is exact, 0 is no better than the mean.",
}


def neighbour_controls() -> Experiment:
    with st.sidebar:
        settings = {
            each.name: parameter_widget(each, each.default, f"neighbours-{each.name}")
            for each in model_spec("knn").parameters
        }
        scale = parameter_widget(SCALE, SCALE.default, "neighbours-scale")
    return Experiment("knn", settings, scale=str(scale))


def _on_chosen_features(dataset: Dataset, experiment: Experiment) -> Experiment:
    left_out = st.sidebar.multiselect(
        "Features to leave out",
        dataset.features,
        placeholder=f"None: all {len(dataset.features):,} are used",
        help="Leave out whatever would not be known for a new sample.",
        key=f"neighbours-out-{dataset.digest[:8]}",
    )
    return replace(experiment, features=[name for name in dataset.features if name not in left_out])


def _at_any_k(experiment: Experiment) -> Experiment:
    """One search serves every k, so only the first is waited for."""
    return experiment.with_parameters(k=1, weights="uniform")


def regression_view(table: Dataset, experiment: Experiment) -> None:
    names = numbers_in(table)
    if not names:
        st.info("This table has no column of numbers to predict. Change table, or see Anomalies.")
        return
    choice, *places = st.container(key="scores").columns([1.2, 1, 1, 1])
    name = choice.selectbox("Number to predict", names, key=f"number-{table.digest[:8]}")
    dataset = predicting(table, name)
    experiment = _on_chosen_features(dataset, experiment)
    with st.container():
        dataset = affordable(dataset, [experiment], "regression", _PATIENCE_SECONDS)
    tiles = [(box.container(), box.container()) for box in (p.container(gap=None) for p in places)]

    def show(part: Dataset) -> Regression:
        result = regress(part, experiment)
        for at, (error, score) in enumerate(result.scores.items()):
            tiles[at] = (
                tiles[at][0].metric(
                    ERRORS[error], written(error, score.value), help=_ERROR_HELP[error]
                ),
                tiles[at][1].caption(
                    f"{written(error, score.low)} to {written(error, score.high)} (95%)  \n"
                    f"Always the mean: {written(error, result.baseline[error].value)}"
                ),
            )
        return result

    with meanwhile(dataset, [_at_any_k(experiment)], "regression", show):
        result = show(dataset)
    st.markdown(plain(result.summary))
    left, right = side_by_side(1, 1)
    with left:
        picture(error_curve_figure(result), "error against k")
    with right:
        picture(predicted_figure(result), "predicted against actual")
    with st.container(horizontal=True, vertical_alignment="center"):
        rows = len(result.lines)
        st.caption(
            f"Out-of-fold predictions for {count(rows, 'row')}, from {result.validation}"
            + f"; {MOST_POINTS:,} are drawn" * (rows > MOST_POINTS)
            + ". On the dashed diagonal a prediction is exact.",
            width="content",
        )
        download_buttons(lambda: with_caveat(result.predictions(), dataset), "predictions")
    show_notes(result.notes)


def anomaly_view(dataset: Dataset, experiment: Experiment) -> None:
    experiment = _on_chosen_features(dataset, experiment)
    with st.container():
        dataset = affordable(dataset, [experiment], "anomalies", _PATIENCE_SECONDS)
    with meanwhile(dataset, [_at_any_k(experiment)], "anomalies"):
        found = find_anomalies(dataset, experiment)
    st.markdown(f"**{found.summary}** They may be mislabelled, mismeasured or just unusual.")
    if not found.table.empty:
        _retraining(dataset, experiment)
        plot = st.container()
        picked = _ranking(dataset, found)
        with plot:
            _plot(dataset, found, picked)
    show_notes(found.notes)


def _retraining(dataset: Dataset, experiment: Experiment) -> None:
    request = dataset.digest, experiment
    if st.session_state.get("retrain") == request:
        with st.spinner("Finding the anomalies of each training fold"):
            st.info(plain(retrain_without(dataset, experiment).summary))
        return
    wait = INNER_FOLDS * 1.2 * waiting_seconds(dataset, [experiment])
    st.button(
        "Remove them and retrain" + f" (about {duration(wait)})" * (wait > 10),
        help="Removes anomalies from the training folds only, so any gain is real. "
        "Your table is not changed.",
        on_click=st.session_state.update,
        args=[{"retrain": request}],
    )


def _ranking(dataset: Dataset, found: Anomalies) -> list[int]:
    """List the anomalies, and give the places of those ticked."""
    number = st.column_config.NumberColumn
    far = "The mean distance to its neighbours, as a multiple of a typical row's."
    columns: dict[str, Any] = {
        "rank": number("Rank", width=48),
        "line": number("Line", help="Its line in the file.", format="%d", width=56),
        "class": st.column_config.TextColumn("Class", width="small"),
        "taken_for": st.column_config.TextColumn("Taken for", width="small"),
        "confidence": number("Vote", help="The winning class's share.", format="percent", width=56),
        "distance": number("Distance", help=far, format="%.1f×", width=72),
        "set_apart_by": st.column_config.TextColumn("Set apart from its class by", width="large"),
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        download_buttons(lambda: found.with_rows(dataset), "anomalies")
        st.caption(
            f"The surest first, then the most distant. Up to {MOST_MARKED} are ringed on the plot; "
            "tick rows to mark them by rank."
            + f" The downloads go beyond these {_MOST_LISTED:,}."
            * (len(found.rows) > _MOST_LISTED)
        )
    ticked = st.dataframe(
        found.table.head(_MOST_LISTED).round({"confidence": 2}),
        hide_index=True,
        column_config=columns,
        row_height=62,  # Tall rows wrap their text.
        on_select="rerun",
        key=f"anomalies-{hash((dataset.digest, found.experiment))}",
    )
    return list(ticked["selection"]["rows"])


def _plot(dataset: Dataset, found: Anomalies, picked: list[int]) -> None:
    experiment, names = found.experiment, found.experiment.features or ()
    if len(names) < 2:
        return
    pair = telling_pair(dataset, experiment)
    across = st.sidebar.selectbox("Plot across", names, names.index(pair[0]))
    others = [name for name in names if name != across]
    up = st.sidebar.selectbox("Plot up", others, others.index(pair[across != pair[1]]))
    marked = picked or list(range(min(len(found.rows), _NUMBERED)))
    plane = plane_for(dataset, experiment, (across, up))
    picture(anomalies_figure(dataset, plane, found, marked), "anomalies")
