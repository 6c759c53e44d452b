import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.feature_selection import f_classif
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mutual_info_score, r2_score
from sklearn.model_selection import cross_val_predict
from sklearn.preprocessing import scale

from assay.data.catalogue import load_sample
from assay.data.loading import load
from assay.evaluation.experiment import Experiment
from assay.evaluation.reducing.feature_views import components, importances, predictability
from assay.features import rankings
from tests.features.tables import planted, rows_of, table


def test_the_students_gains_are_those_of_the_published_counts():
    rows = rows_of(load_sample("students"))
    order = [rows.names.index(n) for n in ("Average", "Maths", "Science", "English", "Indonesian")]
    gains, ratios = rankings.information_gain(rows)[order], rankings.gain_ratio(rows)[order]
    assert gains == pytest.approx([0.3529, 0.1203, 0.0838, 0.0763, 0.0310], abs=1e-4)
    assert ratios == pytest.approx([0.2703, 0.0762, 0.0569, 0.0470, 0.0185], abs=1e-4)


def test_the_gain_of_a_number_is_the_mutual_information_of_its_tenths():
    rows = rows_of(planted(1000)).only(range(5))
    expected = [mutual_info_score(pd.qcut(x, 10, labels=False), rows.y) for x in rows.X.T]
    assert rankings.information_gain(rows) * np.log(2) == pytest.approx(expected)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_number_that_is_mostly_zero_still_shows_its_gain(sign):
    y = (np.arange(200) < 8).astype(int)
    rows = rows_of(table({"rare": sign * y * (1 + np.arange(200) / 7)}, y))
    assert rankings.information_gain(rows) * np.log(2) == pytest.approx([mutual_info_score(y, y)])


def test_anova_equals_scikit_learns_and_leaves_gaps_out():
    rows = rows_of(planted()).only(range(6))
    rows.X[:, 5] = rows.X[:, 5] > 0  # Two categories are one 0-or-1 column.
    assert rankings.anova_f(rows) == pytest.approx(f_classif(rows.X, rows.y)[0])
    rows.X[:40] = np.nan
    assert rankings.anova_f(rows) == pytest.approx(f_classif(rows.X[40:], rows.y[40:])[0])


def test_many_categories_win_on_gain_but_not_beyond_chance():
    random = np.random.default_rng(0)
    y = random.integers(0, 2, 400)
    towns = [one + other for one, other in random.choice(list("bcdfghk"), (400, 2))]
    rows = rows_of(table({"many": towns, "weak": random.normal(size=400) + 0.6 * y}, y))
    assert rankings.information_gain(rows).argmax() == 0
    assert rankings.gain_beyond_chance(rows).argmax() == 1


def test_twins_hide_each_other_unless_shuffled_together():
    dataset, experiment = planted(600), Experiment("logistic")
    alone, _ = importances(dataset, experiment)
    together, _ = importances(dataset, experiment, (("echo", "first"),))
    assert together["echo"] == together["first"] > max(alone["echo"], alone["first"])
    assert alone["second"] > 0.2
    assert max(abs(alone[name]) for name in ("noise", "hiss", "colour")) < 0.02


def test_predictability_is_the_out_of_fold_r_squared():
    dataset = planted(1000)
    frame = dataset.frame[list(dataset.numeric_features)]
    for found in predictability(dataset, Experiment()):
        others, own = frame.drop(columns=found.name), frame[found.name]
        expected = r2_score(own, cross_val_predict(LinearRegression(), others, own, cv=10))
        assert found.explained == pytest.approx(max(expected, 0), abs=0.01)


def test_water_and_dry_salt_give_wet_salt(shared):
    first = predictability(load(shared("data/salt.csv")), Experiment())[0]
    assert (first.name, set(first.helpers)) == ("NaCl (wb)", {"Kadar Air", "NaCl (db)"})
    assert first.closest < 0.8 < 0.9 < first.explained


def test_components_equal_scikit_learns():
    wine = load_sample("wine-cultivars")
    found, expected = components(wine, Experiment()), PCA().fit(scale(wine.matrix(wine.features)))
    np.testing.assert_allclose(found.shares, expected.explained_variance_ratio_)
    np.testing.assert_allclose(found.loadings.T, expected.components_, atol=1e-8)
