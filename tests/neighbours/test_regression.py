import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.metrics import mean_absolute_error, r2_score, root_mean_squared_error
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from assay.data.catalogue import load_sample
from assay.data.loading import load
from assay.data.reading import read_table
from assay.evaluation.experiment import Experiment
from assay.evaluation.folds import folds_for
from assay.evaluation.neighbours.numeric_target import numbers_in, numeric_dataset, predicting
from assay.evaluation.neighbours.regression import regress
from tests.support import open_page


def houses(rows=200, seed=0):
    random = np.random.RandomState(seed)
    frame = pd.DataFrame(random.randn(rows, 3) * [1, 50, 0.01], columns=["a", "b", "c"])
    return frame.assign(price=3 * frame["a"] + frame["b"] / 25 + random.randn(rows))


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_equals_scikit_learn(weights, metric):
    dataset = numeric_dataset(read_table(houses()))
    experiment = Experiment("knn", {"k": 7, "weights": weights, "metric": metric})
    result = regress(dataset, experiment)
    X, y = dataset.matrix(["a", "b", "c"]), dataset.frame["price"].to_numpy()
    splits = folds_for(dataset, experiment).splits()

    def theirs(k):
        model = KNeighborsRegressor(k, weights=weights, metric=metric)
        return cross_val_predict(make_pipeline(StandardScaler(), model), X, y, cv=splits)

    assert result.predicted == pytest.approx(theirs(7), abs=1e-5)
    mean = cross_val_predict(DummyRegressor(), X, y, cv=splits)
    measures = {"rmse": root_mean_squared_error, "mae": mean_absolute_error, "r2": r2_score}
    for name, measure in measures.items():
        score = result.scores[name]
        assert score.low < score.value == pytest.approx(measure(y, theirs(7)))
        assert score.value < score.high
        assert result.baseline[name].value == pytest.approx(measure(y, mean))
    for k in (1, 20, 50):
        assert result.curve[k - 1] == pytest.approx(root_mean_squared_error(y, theirs(k)))


def test_copies_stay_together_even_when_graded_differently():
    noise = houses(80).assign(price=np.random.RandomState(1).randn(80))
    graded = pd.concat([noise.assign(grade="good"), noise.assign(grade="poor")], ignore_index=True)
    dataset = numeric_dataset(read_table(graded))
    nearest = {"parameters": {"k": 1}, "features": ["a", "b", "c"]}
    assert regress(dataset, Experiment(**nearest)).scores["r2"].value < 0
    assert regress(dataset, Experiment(**nearest, copies="apart")).scores["r2"].value > 0.5


def test_a_continuous_target_needs_no_flag(run, tmp_path):
    frame = houses().assign(river=np.arange(200) % 7 == 0)[["a", "river", "b", "price"]]
    frame.loc[3, "price"] = np.nan
    frame.to_csv(tmp_path / "houses.csv", index=False)
    printed = run("regress", tmp_path / "houses.csv", "-o", tmp_path / "out.csv")
    assert (printed["target"], printed["rows"]) == ("price", 199)
    assert printed["rmse"] < printed["baseline"]["rmse"] / 2
    assert any("no value in 'price'" in note for note in printed["notes"])
    written = pd.read_csv(tmp_path / "out.csv")
    assert np.sqrt((written["error"] ** 2).mean()) == pytest.approx(printed["rmse"])


def test_mistakes_get_a_message(refused, tmp_path):
    path = tmp_path / "houses.csv"
    houses().assign(town=["north", "south"] * 100, flat=1.5).to_csv(path, index=False)
    before = path.read_bytes()
    assert "does not hold numbers" in refused("regress", path, "--target", "town")
    assert "hardly varies" in refused("regress", path, "--target", "flat")
    assert "being read" in refused("regress", path, "-o", path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("seed", range(8))
def test_no_row_is_lost_and_predictions_stay_within_the_range(seed):
    random = np.random.RandomState(seed)
    frame = houses(random.randint(6, 60), seed)
    frame["price"] = np.round(np.exp(frame["price"] / 2), seed % 3)
    frame.loc[random.rand(len(frame)) < 0.2, "b"] = np.nan
    validation = [{}, {"folds": "loo"}, {"holdout": 0.3}][seed % 3]
    dataset = numeric_dataset(read_table(frame))
    result = regress(dataset, Experiment("knn", {"k": 1 + 9 * seed}, **validation))
    assert len(dataset) == len(frame)
    assert frame["price"].min() - 1e-9 <= result.predicted.min()
    assert result.predicted.max() <= frame["price"].max() + 1e-9


def test_the_page_and_the_command_agree(run, tmp_path):
    houses().to_csv(tmp_path / "houses.csv", index=False)
    app = open_page("neighbours", load(tmp_path / "houses.csv", bins=3))
    assert app.selectbox[0].value == "price"
    assert app.metric[0].value == f"{run('regress', tmp_path / 'houses.csv')['rmse']:.4g}"


def test_any_number_of_a_loaded_table_can_be_predicted():
    wine = load_sample("wine")
    assert numbers_in(wine)[0] == "quality"
    turned = predicting(wine, "alcohol")
    assert "alcohol" not in turned.features
    assert wine.caveat in regress(turned).notes
    assert "no column of numbers" in open_page("neighbours", data="students").info[0].value
