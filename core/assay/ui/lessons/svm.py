"""The SVM: its kernels, margin and settings, and one way to train it, step by step."""

from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from assay.charts.lessons.svm import CELL, grid_figure, margin_figure
from assay.evaluation.experiment import Experiment
from assay.evaluation.runner import cross_validate
from assay.learn.margins import COSTS, gammas_for, margins, settings_grid
from assay.learn.sequential import few_rows, progress_at
from assay.models import model_spec
from assay.models.parameters import Choice, Number
from assay.ui.lessons.controls import Controls
from assay.ui.lessons.showing import picture, say, side_by_side
from assay.ui.lessons.sources import choose_axes, choose_source

_SVM = model_spec("svm")
KERNEL = Choice(
    name="kernel",
    label="Kernel",
    help=_SVM.parameter("kernel").help,
    default="rbf",
    options={"rbf": "RBF", "linear": "Linear", "poly": "Cubic"},
)
BIAS = Number(
    name="lambda",
    label="Lambda",
    help="Its square is added to the kernel, which lets the border move away from the centre.",
    default=0.5,
    low=0,
    high=5,
    stops=(0.0, 0.25, 0.5, 1.0, 2.0),
)
RATE = Number(
    name="rate",
    label="Learning rate",
    help="How far each step goes. Too large a rate overshoots.",
    default=0.3,
    low=0.001,
    high=5,
    stops=(0.01, 0.03, 0.1, 0.3, 0.5, 1.0, 2.0),
)
STEP = Number(
    name="step",
    label="Step",
    help="Each step changes one row's a. After the last row it goes back to the first.",
    default=2,
    low=0,
    high=2400,
    whole=True,
    stops=(*range(37), 48, 60, 120, 240, 600, 1200, 2400),
)


def _one_of(name: str, stops: tuple[float, ...]) -> Number:
    """One of the SVM's numbers, held to a range in which a fit is quick."""
    declared = _SVM.parameter(name)
    label, about = declared.label, declared.help.split(" 'scale'")[0]
    low, high = min(stops), max(stops)
    return Number(name=name, label=label, help=about, default=1.0, low=low, high=high, stops=stops)


def kernels(controls: Controls) -> None:
    source = choose_source(controls, most_rows=500, pair=True, rows=200, noise=0.25)
    dataset, axes = source.dataset, choose_axes(controls, source, numeric=True)
    kernel, C, gamma = controls.ask(KERNEL, True), controls.ask(_one_of("C", COSTS), True), 1.0
    if kernel != "linear":
        gamma = controls.ask(_one_of("gamma", gammas_for(kernel)), True)
    family = Experiment("svm", {"kernel": kernel, "coef0": 1}, axes, seed=source.seed)
    experiment = family.with_parameters(C=C, gamma=gamma)
    found, result = margins(dataset, experiment, axes), cross_validate(dataset, experiment)
    score = result.accuracy
    say(
        "The widest margin, and the rows that hold it up",
        [
            f"The border (thick) rests on {len(found.support):,} support vectors (ringed) among "
            f"{len(dataset):,} rows; {found.inside:,} are inside the margin (thin) or beyond it.",
            f"It gets {found.training_accuracy:.1%} of its own rows right and {score.value:.1%} of "
            f"unseen ones ({score.low:.0%} to {score.high:.0%}); always answering "
            f"{result.commonest} scores {result.baseline_accuracy:.0%}.",
        ],
    )
    left, right = side_by_side()
    with left:
        figure = margin_figure(dataset, found.plane, found.field, found.support)
        picture(figure, "margin", controls.presenting)
    key = f"svm-grid-{controls.restarts}"

    def follow_click() -> None:
        for cell in st.session_state[key].selection[CELL]:
            controls.move(C=str(cell["C"]), gamma=str(cell["gamma"]))

    with right:
        figure = grid_figure(settings_grid(dataset, family), C, gamma)
        options = {"key": key, "on_select": follow_click, "selection_mode": CELL}
        picture(figure, "C and gamma", controls.presenting, **options)
        st.caption("Click a cell to try it. The best of so many tries is a little optimistic.")
    source.caption()


def sequential(controls: Controls) -> None:
    source = choose_source(controls, "blobs", pair=True)
    axes = choose_axes(controls, source, numeric=True)
    dataset = few_rows(source.dataset, axes, source.seed)
    settings = {
        "kernel": controls.ask(replace(KERNEL, options={"rbf": "RBF", "linear": "Linear"})),
        "C": controls.ask(_one_of("C", COSTS[1:5])),
        "bias": controls.ask(BIAS),
        "rate": controls.ask(RATE, True),
    }
    step = controls.ask(STEP, True)
    now = progress_at(dataset, axes, step, **settings)
    say("Sequential training, one row at a time", now.sentences)
    with st.container(horizontal=True, vertical_alignment="center"):
        jumps = {"Next step": step + 1, "Next pass": step + len(dataset), "To the end": STEP.high}
        for label, to in (jumps | {"Start again": 0}).items():
            to_step = {"step": str(min(to, STEP.high))}
            st.button(
                label, on_click=controls.move, kwargs=to_step, disabled=step == min(to, STEP.high)
            )
        st.markdown(r"$D_{ij} = y_i y_j (K_{ij} + \lambda^2) \qquad E_i = \sum_j a_j D_{ij}$")
    left, right = side_by_side()
    with left:
        figure = margin_figure(dataset, now.plane, now.field, np.flatnonzero(now.a > 1e-9), True)
        picture(figure, "sequential training", controls.presenting)
    rows = pd.DataFrame(
        {
            "Row": [f"{row + 1}{' ◀' * (row == now.row)}" for row in range(len(dataset))],
            "Class": dataset.frame[dataset.target].to_numpy(),
            "y": now.problem.y.astype(int),
            "a": now.a,
            "E": now.problem.D @ now.a,
        }
    )
    figures = st.column_config.NumberColumn(format="%.3f")
    right.dataframe(
        rows, hide_index=True, height="content", column_config={"a": figures, "E": figures}
    )
    replace(source, dataset=dataset).caption()
