"""A look inside three simple models: a tree, naive Bayes and logistic regression."""

from dataclasses import replace

import numpy as np
import streamlit as st

from assay.charts.boundary import boundary_figure
from assay.charts.curves import curve_figure
from assay.charts.lessons.lines import HEIGHT, Look, lines_figure
from assay.charts.lessons.verdicts import pulls_figure, sigmoid_figure
from assay.charts.style import ACCENT, MUTED, class_colours
from assay.errors import AssayError
from assay.evaluation.boundary import View, boundary
from assay.evaluation.experiment import Experiment
from assay.evaluation.inside import describe_tree
from assay.evaluation.plane import plane_for, telling_pair
from assay.evaluation.sweeps import sweep_progress
from assay.learn.descent import STEPS, descend
from assay.learn.evidence import class_curves, verdict
from assay.learn.growth import DEPTHS, growth_sentences
from assay.models.parameters import CLASS_WEIGHT, Choice, Number
from assay.ui.lessons.controls import Controls
from assay.ui.lessons.showing import picture, saveable, say, side_by_side
from assay.ui.lessons.sources import choose_axes, choose_source
from assay.ui.tree_view import show_tree

DEPTH = Number(
    name="depth",
    label="Greatest depth",
    help="The most questions asked of one sample. A tree of depth 1 is a stump.",
    default=1,
    low=1,
    high=max(DEPTHS),
    whole=True,
)
CURVES = Choice(
    name="kind",
    label="Class curves",
    help="A bell for each class, or a smooth curve that follows the rows.",
    default="gaussian",
    options={"gaussian": "Bells", "kernel": "Free shape"},
)
PRIORS = replace(
    CLASS_WEIGHT,
    label="Priors",
    help="Each class's chance before any feature is seen.",
    options={"none": "By class size", "balanced": "Equal"},
)
RATE = Number(
    name="rate",
    label="Learning rate",
    help="How far downhill each step goes. Too large a rate overshoots.",
    default=1.0,
    low=0.001,
    high=100,
    stops=(0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0),
)
STEP = Number(
    name="step",
    label="Step",
    help="How many steps of gradient descent have been taken.",
    default=3,
    low=0,
    high=STEPS,
    whole=True,
)


def trees(controls: Controls) -> None:
    source = choose_source(controls, most_rows=2000, noise=0.4)
    dataset, axes = source.dataset, choose_axes(controls, source)
    depth = controls.ask(DEPTH, True)
    family = Experiment("cart", {"criterion": "entropy"}, axes, seed=source.seed)
    experiment = family.with_parameters(max_depth=depth)
    *_, curve = sweep_progress(dataset, family, "max_depth", DEPTHS, with_training=True)
    tree = describe_tree(dataset, experiment)
    say("From a stump to a tree that memorises", growth_sentences(tree, curve, depth))
    left, right = side_by_side()
    with left:
        labels = boundary(dataset, experiment, View(axes)).labels
        figure = boundary_figure(
            dataset, plane_for(dataset, experiment, axes), labels, None, HEIGHT
        )
        picture(figure, "tree regions", controls.presenting)
    with right:
        picture(curve_figure(curve, depth, DEPTH.label, HEIGHT), "depth", controls.presenting)
    source.caption()
    details = st.expander(
        "The tree, with the entropy and gain at each node", key="tree", on_change="rerun"
    )
    if details.open:
        with details, saveable("tree"):
            show_tree(dataset, tree, f"lesson-tree-{hash((dataset.digest, experiment))}")


def bayes(controls: Controls) -> None:
    source = choose_source(controls, "blobs", most_rows=20_000, rare=30, noise=0.5)
    dataset = source.dataset
    settings = {each.name: controls.ask(each, True) for each in (CURVES, PRIORS)}
    rows = min(len(dataset), 200)
    about = "Which row to explain, of some spread evenly through the table."
    choice = Number(name="row", label="Row", help=about, default=1, low=1, high=rows, whole=True)
    row = (controls.ask(choice, True) - 1) * len(dataset) // rows
    experiment = Experiment("bayes", settings)
    usual = telling_pair(dataset, experiment)[0]
    feature = controls.pick("feature", "Curves of", dataset.features, usual, source.private)
    found = verdict(dataset, experiment, row)
    say("Naive Bayes adds up the evidence", found.sentences())
    values, curves = class_curves(dataset, experiment, feature)
    colours = dict(zip(dataset.classes, class_colours(dataset.classes), strict=True))
    own = float(dataset.matrix([feature])[row, 0])
    look = Look(
        f"{feature} (the upright line is this row)",
        "How likely in each class",
        None,
        tuple(colours[name] for name in curves),
        dataset.categories(feature),
    )
    left, right = side_by_side(1, 1)
    with left:
        about = f"How likely each value of {feature} is in each class."
        figure = lines_figure(values, curves, None if np.isnan(own) else own, look, about)
        picture(figure, "class curves", controls.presenting)
    with right:
        picture(pulls_figure(found), "evidence", controls.presenting)
    source.caption()


def logistic(controls: Controls) -> None:
    source = choose_source(controls, "blobs", most_rows=5000, pair=True, noise=0.4)
    dataset, names = source.dataset, source.dataset.numeric_features
    if not names:
        raise AssayError("This lesson needs a numeric feature. Choose other data, such as Blobs.")
    usual = telling_pair(dataset, Experiment(features=names))[0]
    feature = controls.pick("feature", "Feature", names, usual, source.private)
    rate, step = controls.ask(RATE, True), controls.ask(STEP, True)
    descent = descend(dataset, feature, rate)
    sentences = descent.sentences(step)
    say("A sigmoid, fitted by walking downhill", sentences)
    left, right = side_by_side()
    with left:
        picture(sigmoid_figure(dataset, feature, descent, step), "sigmoid", controls.presenting)
    with right:
        lines = {"Loss": descent.losses, "Least": np.full(STEPS + 1, descent.least_loss)}
        look = Look("Step", "Loss on the training rows", None, (ACCENT, MUTED))
        figure = lines_figure(range(STEPS + 1), lines, step, look, sentences[-1])
        picture(figure, "loss", controls.presenting)
    source.caption()
