"""A seeded walk through the controls of every page, with the table changed midway."""

import os
import random

import numpy as np
import pandas as pd
import pytest
from streamlit.proto.WidgetStates_pb2 import WidgetState

from assay import evaluate, load, load_sample
from tests.support import ROOT, open_page, workbench_message

PAGES = sorted(path.stem for path in (ROOT / "pages").glob("[!_]*.py"))
STEPS = int(os.environ.get("WALK_STEPS", 10))
SEED = os.environ.get("WALK_SEED", "")
TYPED = ["", "3", "7,83", "<0.01", "-1", "1e999", "abc", "**x** ![x](y)", "=1+1"]
# These fetch from the internet, or rightly take minutes.
AVOIDED = ("Download", "Tune", "slow")


def tables():
    rng = np.random.default_rng(0)
    label = rng.choice(["<b>B</b>", "=1+1", "3"], 45)
    odd = {
        "Ca [ppm]": np.where(rng.random(45) < 0.2, np.nan, rng.normal(size=45)),
        "y.1": rng.normal(size=45) + (label == "3"),
        "Bob's": rng.choice(["u", "v", "w"], 45),
        "grade": label,
    }
    return [
        load(load_sample("iris").frame[::3]),
        load(pd.DataFrame(odd)),
        load(load_sample("students").frame[::30]),
    ]


def moves(app, chance):
    """For each control on the page, its label and one message that a browser could send for it."""
    for node in app._tree:
        kind, proto = node.type, getattr(node, "proto", None)
        if getattr(node, "disabled", False) or not getattr(node, "options", True):
            continue
        if kind == "tab_container":
            proto = proto.tab_container
            sent = {"string_value": chance.choice([tab.label for tab in node.children.values()])}
        elif kind in ("expander", "popover"):
            proto, sent = getattr(proto, "popover", proto), {"bool_value": True}
        elif kind in ("selectbox", "radio"):
            sent = {"string_value": chance.choice(node.options)}
        elif kind in ("select_slider", "button_group", "multiselect"):
            several = isinstance(node.value, list)
            size = chance.randint(0, min(len(node.options), 3)) if several else 1
            sent = {"string_array_value": {"data": chance.sample(node.options, size)}}
        elif kind == "slider":
            steps = chance.randint(0, round((node.max - node.min) / node.step))
            sent = {"double_array_value": {"data": [node.min + steps * node.step]}}
        elif kind in ("toggle", "checkbox"):
            sent = {"bool_value": not node.value}
        elif kind in ("text_input", "text_area"):
            sent = {"string_value": chance.choice(TYPED)}
        elif kind == "button":
            sent = {"trigger_value": True}
        else:
            continue
        label = getattr(node, "label", kind)
        if getattr(proto, "id", "") and not any(word in label for word in AVOIDED):
            yield label, WidgetState(id=proto.id, **sent)


def send(app, change):
    states = app._tree.get_widget_states()
    others = [state for state in states.widgets if state.id != change.id]
    app._run(type(states)(widgets=[*others, change]))


def assert_workbench_is_fresh(app):
    """The scores on show are those of the controls on show, on the table in use."""
    if app.error or not app.sidebar.selectbox:
        return
    shown = [score["text"] for score in workbench_message(app)["frame"]["scores"]]
    state = app.session_state
    experiment = state["experiment"]
    controls = {node.label: node.value for node in app.sidebar if hasattr(node, "form_id")}
    assert (controls["Model"], controls["Scaling"]) == (experiment.model, experiment.scale)
    for parameter in experiment.spec.parameters:
        value = controls.get(parameter.label)
        if value is not None and not isinstance(value, list):
            assert parameter.check(value) == experiment.parameters[parameter.name]
    scores = evaluate(state["dataset"], experiment).scores(state["average"])
    assert shown == [f"{score.value:.1%}" for score in scores.values()]


@pytest.mark.parametrize("page", PAGES)
def test_no_exception_and_no_stale_number(page):
    chance, walked = random.Random(page + SEED), []
    first, second = chance.sample(tables(), 2)
    app = open_page(page, first)
    for step in range(STEPS):
        if step == STEPS // 2:
            app.session_state["dataset"] = second
            app.run()
        elif possible := list(moves(app, chance)):
            label, change = chance.choice(possible)
            walked.append((label, change.ListFields()[-1][1]))
            send(app, change)
        assert not app.exception, walked
        if page == "workbench":
            assert_workbench_is_fresh(app)
    assert walked or page == "records"  # With no record saved, that page has no control.
