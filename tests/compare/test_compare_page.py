from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest

from assay import Experiment, load_sample
from assay.evaluation.comparing import comparison
from assay.ui.compare import controls
from tests.support import ROOT


def opened(dataset, models=("knn", "bayes"), **state):
    """The page with a few quick models switched on."""
    app = AppTest.from_file(str(ROOT / "pages" / "_shell.py"), default_timeout=120)
    for key, value in {"dataset": dataset, "compare-models": list(models), **state}.items():
        app.session_state[key] = value
    app.switch_page("compare.py").run()
    assert not app.exception
    return app


def click(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


def names(app):
    return set(app.dataframe[0].value["Model"])


def test_pins_join_the_models_and_a_broken_one_is_explained(blobs):
    pins = [Experiment("knn", {"k": 9}, folds=3), Experiment("cart", features=["gone"])]
    app = opened(blobs, ["knn"], pinned={blobs.digest: pins[:1]})
    assert names(app) == {"Nearest neighbours (kNN)", "Nearest neighbours (kNN), k = 9"}
    assert app.dataframe[1].value["In words"].tolist() == ["Cannot be told apart"]
    app = opened(blobs, ["knn"], pinned={blobs.digest: pins})
    assert len(names(app)) == 2 and "gone" in app.warning[0].value


def test_tuned_rows_come_and_go(blobs):
    app = opened(blobs, ["bayes"], **{"compare-tab": "Tuning"})
    click(app, "Tune for me")
    assert names(app) == {"Naive Bayes", "Tuned Naive Bayes"}
    click(app, "Drop tuned rows")
    assert names(app) == {"Naive Bayes"}


def test_a_tuned_row_opens_as_a_best_of_many(blobs):
    row = comparison.compare(blobs, [Experiment("bayes")]).rows[0]
    app = opened(blobs, **{"compare-open": row})
    assert app.session_state["experiment"] == row.experiment
    assert "picked-experiments" not in app.session_state
    app = opened(blobs, **{"compare-open": replace(row, tuned=object())})
    assert app.session_state["picked-experiments"] == {(blobs.digest, row.experiment)}


def test_fold_counts_stand_side_by_side(blobs):
    app = opened(blobs, **{"compare-tab": "5, 10 and 20 folds"})
    scores, folds = (frame.value for frame in app.dataframe)
    assert folds["10 folds"].tolist() == scores["Accuracy"].tolist()
    assert folds[["5 folds", "20 folds"]].map(lambda cell: "%" in cell).all(axis=None)


def test_with_no_model_the_page_says_what_to_do(blobs):
    assert "Choose some" in opened(blobs, []).info[0].value


@pytest.mark.parametrize(("long", "badge"), [(True, "estimate"), (False, "partial")])
def test_a_slow_comparison_is_cut_down_until_asked_for_in_full(monkeypatch, long, badge):
    for module in (comparison, controls):
        monkeypatch.setattr(module, "BEARABLE_SECONDS", 0.1)
    monkeypatch.setattr(controls, "_SAMPLED_ABOVE_ROWS", 1000 if long else 10_000)
    app = opened(load_sample("wine"))
    assert any(f"badge[{badge}]" in text.value for text in app.markdown)
    click(app, "Run in full")
    assert len(names(app)) == 2
    assert any(r"for 6\,497 rows" in text.value for text in app.caption)
