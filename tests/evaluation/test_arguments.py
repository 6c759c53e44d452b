import numpy as np
import pandas as pd
import pytest

from assay import AssayError, Experiment, compare, evaluate, fit, load, load_sample
from assay.features.derived import Derived
from tests.support import ROOT

SALT = ROOT / "sample_data" / "salt-simulated.csv"
ROWS = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 2)), columns=["a", "b"]).assign(
    No=range(1, 41), grade=["A"] * 20 + ["B"] * 20
)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (ROWS.drop(columns="a"), "lack 'a'"),
        (ROWS.assign(a="7,83"), "'7,83', which is not a number"),
        (ROWS.assign(b=np.inf), "'b' holds an infinite"),
        (ROWS.head(0), "no rows"),
        (ROWS[["a", "a", "b"]], "More than one column"),
        (ROWS.to_numpy(), "DataFrame"),
    ],
)
def test_rows_that_cannot_be_predicted_get_a_message(rows, message):
    with pytest.raises(AssayError, match=message):
        fit(load(ROWS)).predict_proba(rows)


def test_numbers_held_as_text_are_read_and_the_frame_is_left_alone():
    model, typed = fit(load(ROWS)), ROWS.astype({"a": str})
    np.testing.assert_allclose(model.predict_proba(typed), model.predict_proba(ROWS))
    assert isinstance(typed.loc[0, "a"], str)


@pytest.mark.parametrize("function", [evaluate, fit, compare])
@pytest.mark.parametrize("table", ["t.csv", ROWS])
def test_a_table_that_is_not_loaded_is_sent_to_load(function, table):
    with pytest.raises(AssayError, match=r"assay\.load"):
        function(table)


@pytest.mark.parametrize(
    ("function", "given"), [(evaluate, "knn"), (fit, "knn"), (compare, ["knn"]), (compare, "knn")]
)
def test_a_models_name_is_sent_to_experiment(function, given):
    with pytest.raises(AssayError, match=r"Experiment\('knn'\)"):
        function(load_sample("iris"), given)


def test_an_ignored_row_number_cannot_come_back_in_a_new_column():
    logged = Experiment(derived=[Derived("log", "No")])
    with pytest.raises(AssayError, match="numeric measurement"):
        evaluate(load(ROWS), logged)
    assert "log(No)" in evaluate(load(ROWS, features=["a", "No"]), logged).features
    unticked = evaluate(load(ROWS, drop=["b"]), Experiment(derived=[Derived("ratio", "a", "b")]))
    assert unticked.features == ("a", "a / b")


@pytest.mark.parametrize("command", ["evaluate", "compare"])
def test_a_parameter_without_effect_gets_a_note(run, command):
    words = command, SALT, "--model", "svm", "--folds", 2, "--set", "degree=2"
    assert any("only when kernel is poly" in note for note in run(*words)["notes"])
    assert not any("only when" in note for note in run(*words, "--set", "kernel=poly")["notes"])


def test_regress_refuses_ranges(refused):
    assert "Leave out --bins" in refused("regress", SALT, "--bins", 3)
