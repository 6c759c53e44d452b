"""The controls, which together say how the features are cut down."""

from dataclasses import dataclass, replace
from typing import TypeVar

import streamlit as st

from assay.data.correlation import Method
from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.folds import folds_for
from assay.evaluation.reducing.reduction import QUICK_JUDGE, selection_for
from assay.evaluation.reducing.trials import Trial
from assay.features.presets import BEAN_PAPER_EIGHT
from assay.features.selection import CUT_OFF, METHODS, SIZE, Selection
from assay.models import model_specs
from assay.ui.settings import current_experiment

T = TypeVar("T")
MOST_FOLDS = 20
"""The page scores dozens of sets, so more folds than this give way to the usual ten."""
_BY_HAND = "none"
_MEASURES: tuple[Method, ...] = ("pearson", "spearman", "kendall")


@dataclass(frozen=True)
class Request:
    experiment: Experiment
    cut_off: float = 0.9
    """This and the rest are remembered while a method that has no use for them is looked at."""
    measure: Method = "pearson"
    size: int = 8
    judge: str = QUICK_JUDGE
    """Empty for the experiment's own model."""
    trial: Trial | None = None
    """The experiment's result, unless it waits for a slow search."""


def use_reduction(experiment: Experiment) -> None:
    """Show this experiment. The controls are drawn afresh, under new keys, to follow it."""
    request = replace(st.session_state.get("reduction", Request(experiment)), experiment=experiment)
    if experiment.select:
        selection = Selection.parse(experiment.select)
        if selection.method == "correlation":
            request = replace(request, cut_off=selection.amount, measure=selection.measure)
        elif selection.amount:
            request = replace(request, size=int(selection.amount))
        if selection.judged:
            request = replace(request, judge=selection.judge)
    st.session_state["reduction"] = request
    st.session_state["reduction-controls"] = st.session_state.get("reduction-controls", 0) + 1


def use_best_of_many(experiment: Experiment) -> None:
    st.session_state["reduction-picked"] = experiment
    use_reduction(experiment)


def is_best_of_many(experiment: Experiment) -> bool:
    return bool(st.session_state.get("reduction-picked") == experiment)


def reduction_controls(dataset: Dataset) -> Request:
    request = _method(dataset, _model(dataset, _last(dataset)))
    experiment = _by_hand(dataset, request.experiment)
    request = st.session_state["reduction"] = replace(request, experiment=experiment)
    folds = folds_for(dataset, experiment).title
    st.caption(f"{folds.capitalize()}. Scaling and the model's settings are the Workbench's.")
    return request


def _last(dataset: Dataset) -> Request:
    """The page starts from the Workbench's settings, and again whenever those have changed."""
    origin = current_experiment(dataset)
    if st.session_state.get("reduction-origin") != (dataset.digest, origin):
        st.session_state["reduction-origin"] = dataset.digest, origin
        st.session_state.pop("reduction", None)
        if folds_for(dataset, origin).count > MOST_FOLDS:
            origin = replace(origin, folds=10)
        if origin.select is None:
            origin = replace(origin, select=f"correlation:{CUT_OFF.default}", keep=())
        use_reduction(origin)
    request: Request = st.session_state["reduction"]
    return request


def _start(name: str, value: T) -> tuple[str, T]:
    """A control's key, and the value it was first drawn with, to be given as its default.

    A value put in the session state is lost if a click comes before the browser has drawn it.
    """
    key = f"reduction-{name}-{st.session_state['reduction-controls']}"
    if key not in st.session_state:
        st.session_state[f"{key}-start"] = value
    return key, st.session_state.get(f"{key}-start", value)


def _menu(label: str, titles: dict[str, str], value: str) -> str:
    key, start = _start(label, value)
    names = list(titles)
    return st.selectbox(label, names, names.index(start), titles.__getitem__, key=key)


def _several(label: str, names: list[str], chosen: list[str]) -> list[str]:
    key, start = _start(label, chosen)
    default = [name for name in start if name in names]
    return st.multiselect(label, names, default, key=key, placeholder="Nothing")


def _model(dataset: Dataset, last: Request) -> Request:
    titles = {spec.name: spec.title for spec in model_specs()}
    model = _menu("Model", titles, last.experiment.model)
    origin = current_experiment(dataset)
    parameters = origin.parameters if model == origin.model else None
    return replace(last, experiment=last.experiment.with_model(model, parameters))


def _method(dataset: Dataset, last: Request) -> Request:
    titles = {name: method.title for name, method in METHODS.items()} | {_BY_HAND: "By hand"}
    before = last.experiment.selection
    method = _menu("Method", titles, before.method if before else _BY_HAND)
    if method == _BY_HAND:
        st.caption("Keeps every feature that you do not leave out below.")
        return replace(last, experiment=replace(last.experiment, select=None))
    st.caption(METHODS[method].summary)
    amount: float | None = None
    if method == "correlation":
        key, start = _start("cut-off", float(last.cut_off))
        amount = st.slider(CUT_OFF.label, 0.01, 1.0, start, 0.01, key=key, help=CUT_OFF.help)
        key, first = _start("measure", last.measure)
        measure = st.segmented_control(
            "Measure",
            _MEASURES,
            format_func=str.title,
            required=True,
            default=first,
            key=key,
            help="Pearson looks for a straight line. Spearman and Kendall compare order only, "
            "so they also see curves. Two columns of categories are compared by Cramér's V.",
        )
        last = replace(last, cut_off=round(amount, 6), measure=measure or last.measure)
        amount = last.cut_off
    elif method != "swarm":
        last = replace(last, size=(amount := _size(dataset, last, method)))
    if METHODS[method].judged:
        last = replace(last, judge=quick_judge(last, "sidebar"))
    select = str(selection_for(method, amount, last.judge, last.measure))
    return replace(last, experiment=replace(last.experiment, select=select))


def _size(dataset: Dataset, last: Request, method: str) -> int:
    most = max(len(dataset.features) + len(last.experiment.derived), 2)
    label = "Components" if method == "pca" else SIZE.label
    key, start = _start("size", min(last.size, most))
    if most <= 50:
        return st.slider(label, 1, most, start, key=key)
    return st.number_input(label, 1, most, start, key=key)


def quick_judge(last: Request, place: str) -> str:
    """The model that guides searches. A change in one place shows in the other."""
    if last.experiment.model == QUICK_JUDGE:
        return last.judge

    def switch() -> None:
        judge = QUICK_JUDGE if st.session_state[key] else ""
        st.session_state["reduction"] = replace(st.session_state["reduction"], judge=judge)

    key = f"reduction-judge-{place}-{last.judge}"
    st.toggle(
        "Quick search",
        last.judge == QUICK_JUDGE,
        key=key,
        on_change=switch,
        help="Naive Bayes tries out the sets, which takes moments, and your model is scored on "
        "the ones it picks. Switch off to let your own model try them, which is much slower.",
    )
    return last.judge


def _by_hand(dataset: Dataset, last: Experiment) -> Experiment:
    names = [*dataset.features, *(column.name for column in last.derived)]
    offered = set(names if last.features is None else last.features)
    left_out = _several("Leave out", names, [name for name in names if name not in offered])
    features = [name for name in names if name not in set(left_out)]
    keep: list[str] = []
    if last.select and not last.projects:
        keep = _several("Always keep", features, list(last.keep))
    if set(BEAN_PAPER_EIGHT) <= set(dataset.features):
        st.button(
            "The bean paper's eight",
            icon=":material/menu_book:",
            help="The features that Słowiński (2021) kept.",
            on_click=use_reduction,
            args=[replace(last, features=BEAN_PAPER_EIGHT, select=None, keep=())],
        )
    return replace(last, features=features if left_out else None, keep=keep)
