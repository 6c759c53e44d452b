"""The current set: what it costs, and the ways to take it elsewhere."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from assay.charts.reduction_report import optimism, reduction_report
from assay.charts.report import HTML_TYPE
from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.reducing.reduction import curve_experiments, stand_ins
from assay.evaluation.reducing.reduction_tables import Change, before_and_after, kept_names
from assay.evaluation.reducing.trials import all_trials
from assay.ui.affordable import meanwhile
from assay.ui.reducing.answer import chosen_methods
from assay.ui.reducing.controls import Request, is_best_of_many
from assay.ui.reducing.models import chosen_models
from assay.ui.reducing.waiting import request_for, rows_for, watched
from assay.ui.settings import open_in_workbench
from assay.ui.text import plain
from assay.words import listing


def current_change(dataset: Dataset, experiment: Experiment) -> Change | None:
    """Score the set and show its cost. None while a slow search waits to be asked for."""
    pair = before_and_after(experiment)

    def preview(part: Dataset) -> None:
        _tiles(Change(*all_trials(part, pair)), "first-scores")

    searches = experiment.selection and experiment.selection.judged  # Slow on any sample.
    with st.container():
        if (scored := rows_for("reduction", dataset, pair)) is None:
            return None
        with (
            meanwhile(scored, stand_ins(scored, pair), "reduction", None if searches else preview),
            watched("reduction", request_for(scored, pair)) as progress,
        ):
            change = Change(*all_trials(scored, pair, progress))
    _tiles(change, "scores")
    return change


def _tiles(change: Change, key: str) -> None:
    before, after, gap = change.before, change.after, change.accuracy
    score, result = after.result.accuracy, after.result
    size, accuracy, cost, speed = st.container(key=key).columns(4)
    size.metric(
        "Components" if after.experiment.projects else "Features",
        f"{after.size:,}",
        delta_description=f"from {before.size:,}",
    )
    accuracy.metric(
        "Accuracy" + " :orange-badge[optimistic]" * is_best_of_many(after.experiment),
        f"{score.value:.1%}",
        delta_description=f"{100 * score.low:.1f}–{score.high:.1%}",
        help=f"With its 95% interval. {optimism(after.experiment)}",
    )
    points, _, interval = str(gap).partition(" (")
    cost.metric(
        "Change",
        points,
        delta_description=interval.rstrip(")"),
        help=f"{change.verdict}, against {before.result.accuracy.value:.1%} with all "
        f"the features, on the same folds. The range is a 95% interval, from {gap.test}.",
    )
    speed.metric(
        "Training speed",
        f"{change.training_speed_up:.1f}×",
        delta_description=f"predicting {change.scoring_speed_up:.1f}×",
        help="How many times faster than with all the features. The choosing is not counted.",
    )
    kept = (
        "" if after.experiment.projects else f"**Kept:** {plain(listing(kept_names(after), 12))}. "
    )
    baseline = f"Always answering {result.commonest} scores {result.baseline_accuracy:.1%}."
    st.markdown(f"{kept}:gray[{plain(' '.join([baseline, *result.notes]))}]")


def actions(place: DeltaGenerator, dataset: Dataset, request: Request, change: Change) -> None:
    if place.button(
        "Send to Workbench",
        icon=":material/tune:",
        help="Go on tuning with these features. A method still chooses inside each fold, but a "
        "set picked by its scores here stays a little optimistic there.",
    ):
        open_in_workbench(dataset, request.experiment, is_best_of_many(request.experiment))
    place.download_button(
        "Report",
        partial(_report, dataset, request, change, chosen_methods(), chosen_models()),
        file_name="features-report.html",
        mime=HTML_TYPE,
        on_click="ignore",
        icon=":material/download:",
        help="One page to send on: this set, its cost to each model, the chart and the reasons.",
    )


def _report(
    dataset: Dataset, request: Request, change: Change, methods: list[str], models: list[str]
) -> str:
    along = curve_experiments(dataset, request.experiment, methods, request.judge, request.measure)
    return reduction_report(dataset, change, along, models)
