import numpy as np
import pandas as pd
import pytest

from assay.data.catalogue import load_sample
from assay.data.loading import load
from assay.ui.lessons.frame import LESSONS
from tests.support import open_page


def awkward():
    """Few rows, gaps, a constant, categories, and names that would break a chart or a page."""
    random = np.random.RandomState(0)
    frame = pd.DataFrame(random.randn(14, 2) * [1e9, 1e-6], columns=["a.b[0]", "<i>x</i> $y$"])
    frame.iloc[[1, 4], 0] = np.nan
    frame["noise 1"] = random.choice(["p", "q'"], 14)
    return load(frame.assign(label=["**A**"] * 8 + ["B"] * 4 + ["C"] * 2))


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_lesson_opens_on_its_own_data_and_on_an_awkward_table(lesson):
    for dataset in (None, awkward()):
        app = open_page("learn", dataset, lesson=lesson)
        assert not app.error
        assert ("simulated" in app.caption[-1].value) == (dataset is None)


@pytest.mark.parametrize("lesson", ["svm", "sequential", "logistic"])
def test_a_table_of_categories_is_pointed_to_other_data(lesson):
    app = open_page("learn", load_sample("students"), lesson=lesson)
    assert "Choose other data" in app.error[0].value


def test_a_link_restores_settings_and_a_bad_one_falls_back():
    link = {"lesson": "folds", "source": "xor", "rows": "100", "seed": "7", "folds": "4"}
    app = open_page("learn", **link)
    assert "100 rows are dealt into 4 folds" in app.markdown[0].value
    assert dict(app.query_params) == {"data": "salt", **link}
    app = open_page("learn", lesson="k", rows="many", k="nan", ks="1_2", point="x", edits="1_2")
    assert dict(app.query_params) == {"data": "salt", "lesson": "k"}


def test_presenting_hides_controls_but_keeps_their_values():
    app = open_page("learn", lesson="folds", rows="100", present="yes")
    assert len(app.sidebar) == 0
    assert "100 rows" in app.markdown[0].value


def test_an_uploaded_table_stays_out_of_the_link_and_is_never_replaced():
    dataset = awkward()
    app = open_page("learn", dataset, across="noise 1", point="1_2")
    assert dict(app.query_params) == {"lesson": "k"}
    app.button[0].click().run()
    assert "wine" in app.caption[-1].value
    assert [button.label for button in app.button] == ["Wine tutorial"]
    assert app.session_state["dataset"] is dataset
