"""What is particular to one kind of model: a tree, a swarm's search or a network's training."""

import time
from collections.abc import Iterator
from typing import TypeVar

import streamlit as st

from assay.charts.training import MOST_WEIGHTS, progress_chart, weights_chart
from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.inside import describe_tree, network_curves, swarm_search
from assay.evaluation.runner import cross_validate
from assay.models.trees.description import TREE_MODELS, TreeDescription
from assay.ui.live import attended
from assay.ui.text import explained, plain
from assay.ui.tree_view import show_tree
from assay.words import count

T = TypeVar("T")
TITLES = dict.fromkeys(TREE_MODELS, "Tree") | {"c45-pso": "Swarm and tree", "network": "Training"}
REDRAW_SECONDS = 0.25


def details_title(experiment: Experiment) -> str | None:
    """The name of the model's own tab, if it has one."""
    return TITLES.get(experiment.model)


def show_details(dataset: Dataset, experiment: Experiment) -> None:
    """Call it outside any fragment, so that a change of setting can stop its work."""
    if dataset.caveat:
        st.caption(plain(dataset.caveat))
    with explained(), attended():
        if experiment.model == "network":
            _network(dataset, experiment)
        elif experiment.model == "c45-pso":
            _swarm(dataset, experiment)
        elif experiment.model in TREE_MODELS:
            with st.spinner("Growing the tree"):
                tree = describe_tree(dataset, experiment)
            _tree(tree, dataset, experiment)


def _tree(tree: TreeDescription, dataset: Dataset, experiment: Experiment) -> None:
    show_tree(dataset, tree, key=f"tree-{hash((dataset.digest, experiment))}")


def _network(dataset: Dataset, experiment: Experiment) -> None:
    epochs, status = experiment.parameters["epochs"], st.empty()
    status.caption("Starting to train…")
    places = [column.empty() for column in st.columns(2, gap="medium")]
    for curves in _paced(network_curves(dataset, experiment)):
        status.caption(
            f"Epoch {len(curves.training)} of {epochs}. One network is trained, with "
            f"{count(curves.validation_rows, 'row')} held out for validation."
        )
        for place, measure in zip(places, ("accuracy", "loss"), strict=True):
            lines = {
                "Training": [getattr(fit, measure) for fit in curves.training],
                "Validation": [getattr(fit, measure) for fit in curves.validation],
            }
            place.altair_chart(
                progress_chart(lines, "Epoch", epochs, measure.title(), measure == "accuracy"),
                alt=f"Training and validation {measure} after each epoch",
            )
    st.caption(
        "Loss is the error that training lowers. If validation loss turns upward while training "
        "loss still falls, the network is memorising: use fewer epochs or more dropout."
    )


def _swarm(dataset: Dataset, experiment: Experiment) -> None:
    generations, scores, status = experiment.parameters["generations"], st.container(), st.empty()
    status.caption("Starting the search…")
    convergence, weights = (column.empty() for column in st.columns(2, gap="medium"))
    for search in _paced(swarm_search(dataset, experiment)):
        recipe = search.recipe
        status.caption(
            f"Generation {len(search.best)} of {generations}. The best particle allows "
            f"{len(recipe.used):,} of {count(len(search.names), 'feature')}, with pruning "
            f"confidence {recipe.confidence:g} and smallest leaf {recipe.min_leaf}."
        )
        lines = {"Mean": search.mean, "Best": search.best}
        convergence.altair_chart(
            progress_chart(lines, "Generation", generations, "Inner accuracy (optimistic)"),
            alt="The swarm's best and mean accuracy on inner folds in each generation",
        )
        weights.altair_chart(
            weights_chart(search.names, search.weights, recipe.used),
            alt="The weight that the best particle gives to each feature",
        )
    st.caption(_search_note(dataset, experiment, len(search.names)))
    if search.tree:
        st.subheader("The winning tree")
        _tree(search.tree, dataset, experiment)
    with scores:
        _outer_scores(dataset, experiment)


def _search_note(dataset: Dataset, experiment: Experiment, features: int) -> str:
    note = "The curve is optimistic because it picked the winner. The scores above are not: "
    note += "each outer fold runs a search of its own, which never sees the rows that score it."
    if len(dataset) > (most := experiment.parameters["search_rows"]):
        note += f" Each search uses a sample of {most:,} rows."
    if features > MOST_WEIGHTS:
        note += f" The {MOST_WEIGHTS} greatest weights are shown."
    return note


def _outer_scores(dataset: Dataset, experiment: Experiment) -> None:
    rivals = {"With the swarm": experiment, "Plain C4.5": experiment.with_model("c45")}
    with st.spinner("Scoring both on the outer folds"):
        found = {name: cross_validate(dataset, rival) for name, rival in rivals.items()}
    *columns, last = st.columns(3)
    for column, (name, result) in zip(columns, found.items(), strict=True):
        score = result.accuracy
        column.metric(name, f"{score.value:.1%}", help="Accuracy on the same outer folds.")
        column.caption(f"95% interval {score.low:.1%} to {score.high:.1%}, {result.validation}")
    last.metric("Always the commonest class", f"{result.baseline_accuracy:.1%}")


def _paced(reports: Iterator[T]) -> Iterator[T]:
    """The first report, the last, and between them no more than a browser can draw."""
    drawn, held = -REDRAW_SECONDS, []
    for report in reports:
        held = [report]
        if time.monotonic() - drawn >= REDRAW_SECONDS:
            yield held.pop()
            drawn = time.monotonic()
    yield from held
