from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from assay import Experiment, evaluate, load, load_sample
from assay.evaluation.comparing import tuning, tuning_search
from assay.evaluation.comparing.comparison import compare, every_model
from assay.evaluation.comparing.tuning_plan import Plan, Round, candidates, plans
from assay.evaluation.folds import folds_for
from assay.evaluation.running import cache
from assay.evaluation.running.pool import LocalPool
from assay.evaluation.running.scheduler import SCHEDULER

KNN = Experiment(folds=3)


def tuned(dataset, start=KNN, budget=10):
    return compare(dataset, plans(dataset, [start], budget)).rows[0].tuned


def test_each_fold_is_scored_with_its_own_choice(blobs):
    found, X = tuned(blobs), blobs.matrix(blobs.features)
    for (train, test), chosen in zip(folds_for(blobs, KNN).splits(), found.by_fold, strict=True):
        settings = dict(chosen.parameters)
        model = make_pipeline(StandardScaler(), KNeighborsClassifier(settings.pop("k"), **settings))
        expected = model.fit(X[train], blobs.y[train]).predict_proba(X[test])
        np.testing.assert_allclose(found.result.probabilities[test], expected, atol=1e-5)


@pytest.mark.parametrize("lots", [False, True])
def test_the_search_sees_no_scored_row_and_cuts_no_group(monkeypatch, lots):
    salt, seen, judged = load_sample("salt"), [], tuning_search._judged
    if lots:
        frame = salt.frame.assign(lot=[f"L{copy // 4}" for copy in salt.copies])
        salt = load(frame, group="lot")

    def watched(part, tried):
        seen.append((part.frame.index, folds_for(part, tried[0]).assignment))
        return judged(part, tried)

    monkeypatch.setattr(tuning_search, "_judged", watched)
    folds = folds_for(salt, KNN)
    tuning.tune_fold(salt, Plan(KNN, (Round(5, 120), Round(2, 350)), 0), 0)
    assert len(seen[0][0]) < len(seen[1][0]) == len(folds.split(0)[0])
    for lines, inner in seen:
        rows = salt.frame.index.get_indexer(lines)
        assert (folds.assignment[rows] != 0).all()
        assert pd.Series(inner).groupby(folds.groups[rows]).nunique().max() == 1


def test_tuning_mends_a_bad_start(blobs):
    start = Experiment("cart", {"max_depth": 1}, holdout=0.5)
    found = tuned(blobs, start, budget=1)
    assert found.best.parameters["max_depth"] > 1
    assert found.result.accuracy.value > evaluate(blobs, start).accuracy.value


def test_tuning_finds_nothing_in_noise():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(200, 4)), columns=list("abcd"))
    score = tuned(load(frame.assign(label=rng.permutation(["p", "q"] * 100)))).result.accuracy
    assert score.low < 0.5 < score.high


def test_the_answer_depends_on_neither_cache_nor_workers(mixed, monkeypatch):
    first = tuned(mixed, replace(KNN, select="best:3"))
    cache.forget()
    monkeypatch.setattr(SCHEDULER, "pool", LocalPool(slots=1))
    second = tuned(mixed, replace(KNN, select="best:3"))
    assert (first.plan, first.by_fold, first.best) == (second.plan, second.by_fold, second.best)
    np.testing.assert_array_equal(first.result.probabilities, second.result.probabilities)


def test_a_table_of_six_rows_can_be_tuned():
    table = load(pd.DataFrame({"size": [1.5, 2.1, 2.4, 7.2, 8.9, 9.3], "kind": list("aaabbb")}))
    found = tuned(table, Experiment(folds="loo"))
    assert found.best.parameters["k"] <= 5 and len(found.by_fold) == 6


def test_plans_keep_to_the_budget_and_grow_with_it():
    beans, spent = load_sample("beans"), []
    for budget in (5, 30, 120, 600):
        planned = plans(beans, every_model(Experiment()), budget)
        spent.append(sum(plan.seconds for plan in planned))
        assert 0 < spent[-1] <= 2 * budget
    assert spent == sorted(spent)


def test_candidates_come_from_the_declared_values():
    start = Experiment("svm", {"kernel": "linear"})
    first, *_ = found = candidates(start)
    assert first == start
    assert sorted(each.parameters["C"] for each in found) == list(start.spec.parameter("C").tune)


def test_a_tuned_vote_takes_each_folds_three_best_models(blobs):
    stump = Experiment("cart", {"max_depth": 1}, folds=3)
    starts = [stump, *(KNN.with_model(model) for model in ("knn", "svm", "nearest-mean"))]
    voters = tuple(Plan(start, (Round(1 if start is stump else 4, 240),), 0) for start in starts)
    rows = compare(blobs, [*voters, Plan(KNN.with_model("vote"), (), 0, voters)]).rows
    found = {row.experiment.model: row.tuned for row in rows}
    for fold, vote in enumerate(found["vote"].by_fold):
        assert vote.parameters["members"] == "knn,svm,nearest-mean"
        assert vote.parameters["svm_C"] == found["svm"].by_fold[fold].parameters["C"]
    alone, scored = evaluate(blobs, vote), found["vote"].result.fold == fold
    np.testing.assert_allclose(
        found["vote"].result.probabilities[scored], alone.probabilities[scored]
    )
