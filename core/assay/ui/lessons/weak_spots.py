"""kNN's weak spots: a rare class, and features that say nothing."""

from dataclasses import replace

import streamlit as st

from assay.charts.lessons.lines import Look, lines_figure
from assay.learn import weak_spots
from assay.learn.weak_spots import NOISE_COLUMNS
from assay.models import model_spec
from assay.models.parameters import Number
from assay.ui.lessons.controls import Controls
from assay.ui.lessons.showing import picture, say
from assay.ui.lessons.sources import choose_source

_K = model_spec("knn").parameter("k")
K = Number(name="k", label=_K.label, help=_K.help, default=35, low=1, high=50, whole=True)
COLUMNS = Number(
    name="columns",
    label="Noise features added",
    help="Columns of random numbers, which say nothing about the class.",
    default=20,
    low=0,
    high=max(NOISE_COLUMNS),
    whole=True,
    stops=NOISE_COLUMNS,
)


def rare_class(controls: Controls) -> None:
    source = choose_source(controls, most_rows=20_000, rare=10)
    wanted = controls.ask(K, True)
    rare = weak_spots.rare_class(source.dataset, source.seed)
    k, ks = min(wanted, len(rare.found)), range(1, len(rare.found) + 1)
    sentences = rare.sentences(k)
    say("A rare class is outvoted, and accuracy hides it", sentences)
    lines = {
        f"{rare.name} found, equal votes": rare.found,
        f"{rare.name} found, votes by distance": rare.found_weighted,
        "Accuracy, equal votes": rare.accuracy,
    }
    figure = lines_figure(ks, lines, k, Look(K.label, "Cross-validated share right"), sentences[-1])
    picture(figure, "rare class", controls.presenting)
    source.caption()


def noise_features(controls: Controls) -> None:
    source = choose_source(controls, most_rows=1000)
    wanted, k = controls.ask(COLUMNS, True), controls.ask(replace(K, default=5), True)
    columns = min(NOISE_COLUMNS, key=lambda each: abs(each - wanted))
    with st.spinner("Scoring…", show_time=True):
        found = weak_spots.drowning(source.dataset, k, source.seed)
    sentences = found.sentences(columns)
    say("Useless features drown the useful ones", sentences)
    lines = {
        "Every feature": found.accuracy,
        f"The best {found.real:,} of each fold": found.selected,
        "Always the commonest class": [found.baseline] * len(NOISE_COLUMNS),
    }
    look = Look(COLUMNS.label, "Cross-validated accuracy")
    figure = lines_figure(NOISE_COLUMNS, lines, columns, look, sentences[0])
    picture(figure, "noise features", controls.presenting)
    source.caption()
