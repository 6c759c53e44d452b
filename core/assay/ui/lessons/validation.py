"""Cross-validation: what the folds are, and what can leak across them."""

from dataclasses import replace

import streamlit as st

from assay.charts.lessons.validation import MOST_ROWS_DRAWN, folds_figure, leaks_figure
from assay.evaluation.experiment import FOLDS, Experiment
from assay.evaluation.runner import cross_validate
from assay.learn.leaks import copies_leak, row_number_leak, selection_leak
from assay.models import model_spec
from assay.models.parameters import Choice, Number
from assay.ui.lessons.controls import Controls
from assay.ui.lessons.showing import picture, say
from assay.ui.lessons.sources import choose_source

FEW_FOLDS = replace(FOLDS, default=5, high=15, words=())
TIMES = Number(
    name="times",
    label="Times each row is entered",
    help="At 1 the table is as it came, with any copies that it already has.",
    default=3,
    low=1,
    high=5,
    whole=True,
)
ORDER = Choice(
    name="order",
    label="Order of the rows",
    help="Many files are saved one class after another.",
    default="class",
    options={"class": "By class", "own": "As they came"},
)
COLUMNS = Number(
    name="columns",
    label="Noise columns to pick from",
    help="The more there are, the more of them match the classes by chance.",
    default=500,
    low=10,
    high=1000,
    whole=True,
    stops=(10, 20, 50, 100, 200, 500, 1000),
)


def folds(controls: Controls) -> None:
    source = choose_source(controls, most_rows=20_000, rows=50, noise=0.4)
    wanted, k = (controls.ask(each, True) for each in (FEW_FOLDS, model_spec("knn").parameter("k")))
    experiment = Experiment(parameters={"k": k}, folds=wanted, seed=source.seed)
    result = cross_validate(source.dataset, experiment)
    each, score, rows = result.per_fold()["accuracy"], result.accuracy, len(result.rows)
    say(
        "Every row is tested once, by a model that never saw it",
        [
            f"The {rows:,} rows are dealt into {result.validation}. For each, kNN learns from "
            f"about {rows - rows // len(each):,} rows and is tested on the rest."
            + " Some of the rows are drawn."
            * (rows > MOST_ROWS_DRAWN),
            f"One split alone could have said anything from {each.min():.0%} to {each.max():.0%}. "
            f"Together they say {score.value:.1%} ({score.low:.0%} to {score.high:.0%}); always "
            f"answering {result.commonest} scores {result.baseline_accuracy:.0%}.",
            *result.notes,
        ],
    )
    picture(folds_figure(result), "folds", controls.presenting)
    source.caption()


def leaks(controls: Controls) -> None:
    source = choose_source(controls, most_rows=2000, noise=0.6)
    times, order, columns = (controls.ask(each, True) for each in (TIMES, ORDER, COLUMNS))
    with st.spinner("Scoring…", show_time=True):
        found = [
            copies_leak(source.dataset, times, source.seed),
            row_number_leak(source.dataset, order == "class", source.seed),
            selection_leak(columns, source.seed),
        ]
    say("Three ways to inflate a score", [leak.sentence for leak in found])
    picture(leaks_figure(found), "leaks", controls.presenting)
    source.caption()
