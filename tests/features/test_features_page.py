import numpy as np
import pandas as pd
import pytest

from assay.data.catalogue import load_sample
from assay.features.presets import BEAN_PAPER_EIGHT
from assay.features.selection import METHODS
from assay.ui import settings
from tests.features.tables import planted, table
from tests.support import open_page

VIEWS = ["Reasons", "Other models", "Correlations", "Rankings", "PCA", "New columns", "How few?"]
RANDOM = np.random.default_rng(0)
TABLES = {
    "mixed": lambda: planted(90),
    "one feature": lambda: table({"x": RANDOM.normal(size=40)}, np.arange(40) % 2),
    "only categories": lambda: load_sample("students").take(np.arange(0, 1700, 9)),
}


def features_page(dataset, view="Reasons"):
    # AppTest knows a page's address only after a first run.
    return show(open_page("explore", dataset).switch_page("reduce_features.py"), view)


def show(app, view="Reasons"):
    app.session_state["reduction-view"] = view
    app.run()
    assert not app.exception
    assert not app.error
    return app


def named(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def kept(app):
    log = app.dataframe[0].value
    return set(log.loc[log["Kept"], "Feature"])


@pytest.mark.parametrize("name", TABLES)
def test_every_view_shows_something_or_says_why_not(name):
    app = features_page(TABLES[name]())
    for view in VIEWS:
        assert show(app, view).dataframe or app.get("vega_lite_chart") or app.info


def test_every_method_can_be_chosen():
    app = features_page(planted(90))
    for method in [*METHODS, "none"]:
        named(app.selectbox, "Method").set_value(method)
        assert len(show(app).dataframe[0].value) == 6


def test_features_can_be_forced_in_and_out():
    app = features_page(planted())
    (twin,) = {"first", "echo"} - kept(app)
    named(app.multiselect, "Always keep").set_value([twin])
    assert kept(show(app)) & {"first", "echo"} == {twin}
    named(app.multiselect, "Leave out").set_value([twin, "noise"])
    assert kept(show(app)) == {"first", "echo", "second", "hiss", "colour"} - {twin}


def test_a_new_column_joins_the_features_and_can_be_removed():
    app = features_page(planted(), "New columns")
    named(app.button, "Add").click()
    assert "noise / first" in kept(show(show(app, "New columns")))
    named(show(app, "New columns").button, r"noise \/ first").click()
    assert "noise / first" not in kept(show(show(app, "New columns")))


def test_the_papers_eight_are_one_click():
    app = features_page(load_sample("beans").take(np.arange(0, 13_611, 40)))
    named(app.button, "The bean paper's eight").click()
    assert kept(show(app)) == set(BEAN_PAPER_EIGHT)


def test_a_slow_search_waits_to_be_asked():
    app = features_page(load_sample("wine-cultivars"))
    named(app.selectbox, "Method").set_value("forward")
    named(show(app).toggle, "Quick search").set_value(False)
    named(app.selectbox, "Model").set_value("forest")
    assert named(show(app).button, "Run")
    assert not app.metric


def test_two_thousand_columns_show_their_strongest_pairs():
    X = RANDOM.normal(size=(40, 2000))
    X[:, 1999] = X[:, 7] + 0.01 * X[:, 1999]
    app = features_page(table(pd.DataFrame(X).add_prefix("g"), np.arange(40) % 2), "Correlations")
    assert set(app.dataframe[0].value.iloc[0, :2]) == {"g7", "g1999"}
    assert app.metric[0].value == "1,999"
    assert any("the 24 in the strongest pairs are drawn" in each.value for each in app.markdown)


@pytest.mark.parametrize("picked", [False, True])
def test_the_workbench_is_told_of_a_best_of_many(picked, monkeypatch):
    app = features_page(planted(90))
    sent = app.session_state["reduction"].experiment
    if picked:
        app.session_state["reduction-picked"] = sent
    named(app.button, "Send to Workbench").click().run()
    assert not app.exception
    state = {key: app.session_state[key] for key in app.session_state}
    monkeypatch.setattr(settings.st, "session_state", state)
    assert settings.is_picked(state["experiment"]) == picked
    assert not settings.is_picked(sent.with_model("bayes"))
