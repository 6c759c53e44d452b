from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from assay.data.loading import load
from assay.evaluation.experiment import Experiment
from assay.evaluation.folds import folds_for
from assay.evaluation.neighbours.anomalies import cleaned_fold, find_anomalies, retrain_without
from assay.learn.shapes import shape
from tests.support import open_page

MISLABELLED = [5, 60, 130]


def planted():
    random = np.random.RandomState(0)
    kind = np.arange(200) % 2
    frame = pd.DataFrame({"salt": kind * 9 + random.randn(200), "dust": random.randn(200)})
    kind[MISLABELLED] ^= 1
    return frame.assign(kind=np.array(["fresh", "sea"])[kind])


def test_planted_mistakes_are_found_and_explained():
    found = find_anomalies(load(planted()))
    assert sorted(found.rows) == MISLABELLED
    assert found.table["set_apart_by"].str.startswith("salt ").all()


def test_the_list_is_scikit_learns_mistakes_in_ranked_order():
    moons = shape("moons", noise=0.5)
    model = make_pipeline(StandardScaler(), KNeighborsClassifier())
    splits = folds_for(moons, Experiment()).splits()
    theirs = cross_val_predict(model, moons.matrix(moons.features), moons.y, cv=splits)
    found = find_anomalies(moons)
    assert sorted(found.rows) == list(np.flatnonzero(theirs != moons.y))
    ranks = list(zip(found.table["confidence"], found.table["distance"], strict=True))
    assert ranks == sorted(ranks, reverse=True)


def test_a_fold_never_looks_at_its_scored_rows_when_removing():
    moons, experiment = shape("moons", noise=0.5), Experiment()
    training, scored = folds_for(moons, experiment).split(0)
    frame = moons.frame.copy()
    frame.iloc[scored, :2] *= -1
    _, removed = cleaned_fold(moons, experiment, 0)
    assert 0 < len(removed) == len(np.intersect1d(removed, training))
    assert list(cleaned_fold(replace(moons, frame=frame), experiment, 0)[1]) == list(removed)


def test_retraining_gains_on_noisy_labels_and_not_on_pure_noise():
    nearest = Experiment(parameters={"k": 1})
    noisy = retrain_without(shape("moons", 1000, 0.5), nearest)
    assert noisy.gain.low > 0
    assert len(noisy.after.rows) == 1000
    coins = planted().assign(kind=np.random.RandomState(1).choice(["heads", "tails"], 200))
    assert retrain_without(load(coins), nearest).after.accuracy.value == pytest.approx(0.5, abs=0.1)


def test_the_command_exports_whole_rows(run, refused, tmp_path):
    path = tmp_path / "water.csv"
    planted().rename(columns={"dust": "distance"}).to_csv(path, index=False)
    printed = run("anomalies", path, "--retrain", "-o", tmp_path / "odd.csv")
    assert sorted(row["line"] for row in printed["anomalies"]) == [n + 2 for n in MISLABELLED]
    assert printed["retrained"]["accuracy"] == pytest.approx(197 / 200)
    assert {"salt", "distance", "distance (in the file)"} < set(pd.read_csv(tmp_path / "odd.csv"))
    assert "up to 40 folds" in refused("anomalies", path, "--retrain", "--folds", "loo")


def test_the_page_retrains_when_asked():
    app = open_page("neighbours", load(planted()))
    app.session_state["neighbours-view"] = "Anomalies"
    assert len(app.run().dataframe[0].value) == 3
    app.session_state["neighbours-view"] = "Anomalies"
    app.button[0].click().run()
    assert "chance could explain" in app.info[0].value
