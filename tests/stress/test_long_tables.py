import json

import numpy as np
import pandas as pd
import pytest
from streamlit.delta_generator import DeltaGenerator
from streamlit.testing.v1 import AppTest

from assay import Experiment, evaluate, load
from assay.evaluation.sampling import glimpse
from tests.support import open_page, workbench_message


@pytest.fixture(scope="module")
def long_table():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(40_000, 2)) @ rng.normal(size=(2, 24)) + rng.normal(size=(40_000, 24)) / 99
    return load(pd.DataFrame(X).add_prefix("x").assign(kind=np.where(X[:, 0] > 0, "a", "b")))


@pytest.fixture
def drawn(monkeypatch):
    """Every element in the order sent, those later drawn over included."""
    elements, enqueue = [], DeltaGenerator._enqueue

    def noting(self, kind, proto, *rest, **more):
        elements.append((kind, proto))
        return enqueue(self, kind, proto, *rest, **more)

    monkeypatch.setattr(DeltaGenerator, "_enqueue", noting)
    return elements


def test_the_workbench_labels_its_first_estimate_and_then_replaces_it(long_table, drawn):
    app = open_page("workbench", long_table)
    sent = [json.loads(proto.json) for kind, proto in drawn if kind == "bidi_component"]
    first = next(each["frame"] for each in sent if "scores" in (each.get("frame") or {}))
    part = glimpse(long_table, [Experiment()])
    assert first["line"]["badge"] == "estimate"
    assert first["scores"][0]["value"] == evaluate(part).accuracy.value
    last = workbench_message(app)["frame"]
    assert last["scores"][0]["value"] == evaluate(long_table).accuracy.value
    assert "badge" not in last["line"]


@pytest.mark.parametrize("page", ["reduce_features", "neighbours"])
def test_first_figures_follow_their_label_and_are_gone_at_the_end(page, long_table, drawn):
    app = open_page(page, long_table)
    before_a_figure = drawn[: [kind for kind, _ in drawn].index("metric")]
    assert any(
        "first figures" in proto.body for kind, proto in before_a_figure if kind == "markdown"
    )
    assert not any("first figures" in text.value for text in app.markdown)
    assert len(app.metric) == {"reduce_features": 4, "neighbours": 3}[page]


def test_the_k_lesson_opens_on_a_still_sample_and_keeps_its_picture_after_that(drawn):
    def lessons():
        sent = [json.loads(proto.json) for kind, proto in drawn if kind == "bidi_component"]
        drawn.clear()
        return [(each["lesson"]["rows"], "still" in each) for each in sent if each.get("lesson")]

    X = np.random.default_rng(0).normal(size=(120_000, 3))
    longer = pd.DataFrame(X[:, :2]).add_prefix("x").assign(kind=np.where(X.sum(1) > 0, "a", "b"))
    app = open_page("learn", load(longer))
    (part, still), whole = lessons()
    assert (part <= 12_000, still, whole) == (True, True, (120_000, False))
    assert not any("first figures" in text.value for text in app.markdown)
    next(box for box in app.text_input if box.label == "Seed").set_value("2").run()
    assert lessons() == [whole]


def test_a_search_promises_no_first_figures(long_table, drawn):
    def page():
        import streamlit as st

        from assay import Experiment
        from assay.ui.reducing.headline import current_change

        current_change(st.session_state["table"], Experiment(select="forward:2:bayes"))

    app = AppTest.from_function(page, default_timeout=120)
    app.session_state["table"] = long_table
    assert not app.run().exception
    said = [proto.body for kind, proto in drawn if kind == "markdown"]
    assert ":orange-badge[working] Scoring 40,000 rows." in said
    assert not any("first figures" in text for text in said)
