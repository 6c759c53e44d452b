import numpy as np
import pandas as pd
import pytest

from assay.data.catalogue import load_sample
from assay.data.loading import load
from tests.support import open_page

RANDOM = np.random.default_rng(0)
GRADES = ["a", "b"] * 20
TABLES = {
    "one feature": {"x": RANDOM.normal(size=40)},
    "one number and one category": {"x": RANDOM.normal(size=40), "kind": list("pqrs") * 10},
    "gaps that never overlap": {
        "x": np.r_[RANDOM.normal(size=20), [np.nan] * 20],
        "y": np.r_[[np.nan] * 20, RANDOM.normal(size=20)],
    },
    "names that Assay uses too": dict(
        zip(["Line", "row", "value"], RANDOM.normal(size=(3, 40)), strict=True)
    ),
}


def view(app, name):
    app.session_state["explore-view"] = name
    app.run()
    assert not app.exception
    assert not app.error
    return app


@pytest.mark.parametrize("table", TABLES)
def test_every_view_shows_a_chart_or_says_why_not(table):
    app = open_page("explore", load(pd.DataFrame(TABLES[table]).assign(grade=GRADES)))
    assert app.get("plotly_chart")
    assert view(app, "Correlations").get("vega_lite_chart") or app.info
    assert view(app, "Classes").dataframe


def test_sampled_points_and_simulated_rows_are_said_to_be_so():
    app = open_page("explore", data="beans")
    assert "simulated data" in app.markdown[0].value
    assert any("points are a sample" in caption.value for caption in app.caption)


def test_a_table_of_categories_gets_cramers_v():
    app = view(open_page("explore", load_sample("students")), "Correlations")
    assert app.get("button_group")[0].options == ["Cramér's V"]
    assert len(app.dataframe[0].value) == 10
