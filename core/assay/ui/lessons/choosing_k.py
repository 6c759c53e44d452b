"""Choosing k: the boundary, the curves and the matrix follow the slider in the browser."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from assay.charts.lessons.stage import ballot_values, stage_values
from assay.data.dataset import Dataset
from assay.errors import AssayError
from assay.evaluation.experiment import SCALE, Experiment
from assay.evaluation.plane import plane_for
from assay.learn.choosing_k import largest_k, view_limits
from assay.learn.editing import Edits, edited
from assay.models import model_spec
from assay.models.parameters import Number
from assay.ui.affordable import affordable, meanwhile
from assay.ui.lessons.components import mount
from assay.ui.lessons.controls import Controls
from assay.ui.lessons.sources import Source, choose_axes, choose_source
from assay.ui.settings import open_in_workbench
from assay.ui.state import current_dataset, current_sample, use_dataset
from assay.ui.text import plain
from assay.words import count

TUTORIAL = {
    "source": "tutorial",
    "across": "chlorides",
    "up": "total sulfur dioxide",
    "view": "three",
    "ks": "3_17_50",
    "k": "17",
}
LARGEST = Number(
    name="largest",
    label="Largest k",
    help="Where the slider ends. Auto is 100 up to 1,000 rows, and 50 for more.",
    default="auto",
    low=2,
    high=300,
    whole=True,
    words=("auto",),
    stops=("auto", 25, 50, 100, 200, 300),
)
_PATIENCE_SECONDS = 10


def show(controls: Controls) -> None:
    if not controls.presenting:
        controls.place().button(
            "Wine tutorial",
            icon=":material/wine_bar:",
            help="Chlorides against sulfur dioxide, with k = 3, 17 and 50 side by side.",
            width="stretch",
            on_click=lambda: controls.restart(**TUTORIAL),
        )
    source = choose_source(controls)
    axes = choose_axes(controls, source)
    knn = model_spec("knn")
    settings = {name: controls.ask(knn.parameter(name), True) for name in ("metric", "weights")}
    scale, largest = controls.ask(SCALE, True), controls.ask(LARGEST)
    experiment = Experiment("knn", settings, axes, scale=scale, seed=source.seed)

    with st.container():
        unedited = affordable(source.dataset, [experiment], "lesson", _PATIENCE_SECONDS)
    limits = view_limits(plane_for(unedited, experiment, axes))
    report = _report(controls, unedited, axes)
    dataset = _with_edits(controls, source, unedited, axes)
    most = largest_k(dataset, experiment, None if largest == "auto" else largest)
    request = experiment.with_parameters(k=most), axes
    state = _state(controls, report, source.private)
    name = hashlib.sha256(repr((dataset.digest, request, limits)).encode()).hexdigest()[:16]
    arrived = report.get("have") == name
    shared = {"restart": st.session_state["stage-restarts"], "presenting": controls.presenting}

    def preview(part: Dataset) -> None:
        fitting = experiment.with_parameters(k=largest_k(part, experiment, most))
        first = {"id": name, "lesson": stage_values(part, fitting, axes, limits), "state": state}
        mount("stage", key="first-stage", data=shared | first | {"still": True})

    # A lesson that is already on the page stays there until the next one is ready.
    with meanwhile(
        dataset, [request[0]], "lesson", None if "stage" in st.session_state else preview
    ):
        lesson = None if arrived else stage_values(dataset, *request, limits)
    data = shared | {
        "id": name,
        "lesson": lesson,
        "vote": state["point"] and ballot_values(dataset, *request, tuple(state["point"])),
        # Unchanged from one drag to the next, the message is one that Streamlit need not resend.
        "state": None if arrived and "k" in report else state,
    }
    mount("stage", key="stage", data=data, on_stage_change=_heard, on_edit_change=_edit)
    replace(source, dataset=unedited).caption()
    _workbench_button(
        controls, source, dataset, experiment.with_parameters(k=min(state["k"], most))
    )


def _heard() -> None:
    st.session_state["stage-news"] = True


def _edit() -> None:
    st.session_state["stage-edit"] = st.session_state["stage"].get("edit")


def _report(controls: Controls, dataset: Dataset, axes: tuple[str, str]) -> dict[str, Any]:
    """What the browser holds, with its settings if they are new and still about this picture."""
    session = st.session_state
    report = dict(session.get("stage", {}).get("stage") or {})
    news = session.pop("stage-news", False)
    before, now = session.get("stage-picture"), (controls.restarts, dataset.digest, axes)
    if before != now:
        session["stage-picture"] = now
        session["stage-restarts"] = session.get("stage-restarts", 0) + 1
        if before is not None and before[0] == controls.restarts:
            for name in ("ks", "point", "edits"):
                controls.keep(name, "")
    return report if news and before == now else {"have": report.get("have")}


def _state(controls: Controls, report: dict[str, Any], private: bool) -> dict[str, Any]:
    """The settings that the browser controls, checked, and kept for the link."""
    state = {}
    for name, size in (("k", 1), ("ks", 3), ("point", 2)):
        numbers: list[float] = []
        with suppress(TypeError, ValueError):
            given = report[name] if name in report else controls.recall(name).split("_")
            numbers = [float(f"{float(each):.6g}") for each in np.ravel(given)]
        if len(numbers) != size or not np.isfinite(numbers).all():
            numbers = []
        if name != "point":
            numbers = [max(int(number), 1) for number in numbers]
        controls.keep(name, "_".join(map(str, numbers)), private and name == "point")
        state[name] = numbers or None
    three = report.get("view", controls.recall("view")) == "three"
    controls.keep("view", "three" * three)
    return state | {"k": (state["k"] or [1])[0], "view": "three" if three else "one"}


def _with_edits(
    controls: Controls, source: Source, dataset: Dataset, axes: tuple[str, str]
) -> Dataset:
    """The table with the points added and removed so far, and the latest click if it is allowed."""
    edits, changed = Edits(), dataset
    click = st.session_state.pop("stage-edit", None) or {}
    try:
        known = Edits.from_text(controls.recall("edits"))
        edits, changed = known, edited(dataset, axes, known)
        if click:
            made = (
                edits.adding(*click["add"]) if "add" in click else edits.removing(click["remove"])
            )
            made = Edits.from_text(made.to_text())  # Rounded, as a link will bring it back.
            edits, changed = made, edited(dataset, axes, made)
    except AssayError as error:
        st.toast(plain(error))
    controls.keep("edits", edits.to_text(), source.private)
    if edits:
        with controls.place(main=False):
            st.button(
                f"Undo {count(len(edits), 'change')}",
                icon=":material/undo:",
                on_click=controls.keep,
                args=["edits", ""],
            )
    return changed


def _workbench_button(
    controls: Controls, source: Source, dataset: Dataset, experiment: Experiment
) -> None:
    """Not offered where it would take the place of a file that the visitor loaded."""
    loaded = dataset.digest == current_dataset().digest
    if controls.presenting or not (loaded or current_sample()):
        return
    if st.sidebar.button("Open in the Workbench", icon=":material/tune:", type="tertiary"):
        if not loaded:
            use_dataset(dataset, source.sample if dataset is source.dataset else None)
        open_in_workbench(dataset, experiment)
