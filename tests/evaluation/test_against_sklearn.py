"""Predictions equal those of plain scikit-learn pipelines on the same folds."""

import numpy as np
import pytest
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer, MinMaxScaler, OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from assay import Experiment, evaluate, fit, load_sample, sweep
from assay.evaluation.folds import folds_for
from assay.models.preparation import Layout, Needs, Preparer

EXACT = {"tol": 1e-8, "max_iter": 2000}
BINS = KBinsDiscretizer(4, encode="ordinal", quantile_method="linear")
CASES = [
    ("knn", {}, [KNeighborsClassifier()]),
    ("knn", {"k": 60, "weights": "distance"}, [KNeighborsClassifier(60, weights="distance")]),
    ("knn", {"k": 4, "metric": "manhattan"}, [KNeighborsClassifier(4, p=1)]),
    ("svm", {"C": 10}, [SVC(C=10, break_ties=True)]),
    ("svm", {"kernel": "linear"}, [SVC(kernel="linear", break_ties=True)]),
    ("svm", {"kernel": "poly", "coef0": 1}, [SVC(kernel="poly", coef0=1, break_ties=True)]),
    (
        "svm",
        {"kernel": "sigmoid", "gamma": 0.1},
        [SVC(kernel="sigmoid", gamma=0.1, break_ties=True)],
    ),
    ("svm", {"class_weight": "balanced"}, [SVC(class_weight="balanced", break_ties=True)]),
    ("bayes", {}, [GaussianNB()]),
    ("bayes", {"kind": "bernoulli"}, [BernoulliNB()]),
    ("bayes", {"kind": "binned"}, [BINS, CategoricalNB()]),
    ("logistic", {}, [LogisticRegression(**EXACT)]),
    ("logistic", {"strategy": "ovr"}, [OneVsRestClassifier(LogisticRegression(**EXACT))]),
    ("cart", {"max_depth": 4}, [DecisionTreeClassifier(max_depth=4, random_state=1)]),
    ("forest", {"trees": 10}, [RandomForestClassifier(10, random_state=1)]),
]


def plain(dataset, experiment, *steps, method="predict"):
    cv = folds_for(dataset, experiment).splits()
    X = dataset.frame[list(dataset.features)]
    return cross_val_predict(make_pipeline(*steps), X, dataset.y, cv=cv, method=method)


@pytest.mark.parametrize(("model", "parameters", "steps"), CASES)
def test_labels(blobs, model, parameters, steps):
    experiment = Experiment(model, parameters, folds=5)
    scaler = StandardScaler() if experiment.spec.needs.scaled else "passthrough"
    result = evaluate(blobs, experiment)
    np.testing.assert_array_equal(result.predicted, plain(blobs, experiment, scaler, *steps))
    np.testing.assert_allclose(result.probabilities.sum(axis=1), 1)


@pytest.mark.parametrize(("scale", "scaler"), [("minmax", MinMaxScaler()), ("none", None)])
def test_probabilities_under_other_scalings(blobs, scale, scaler):
    experiment = Experiment("knn", {"weights": "distance"}, scale=scale)
    knn = KNeighborsClassifier(weights="distance")
    expected = plain(blobs, experiment, scaler, knn, method="predict_proba")
    np.testing.assert_allclose(evaluate(blobs, experiment).probabilities, expected, atol=1e-6)


def test_two_classes_and_multinomial_bayes():
    cancer = load_sample("breast-cancer")
    bayes, svm = Experiment("bayes", {"kind": "multinomial"}, scale="none"), Experiment("svm")
    assert (evaluate(cancer, bayes).predicted == plain(cancer, bayes, MultinomialNB())).all()
    assert (evaluate(cancer, svm).predicted == plain(cancer, svm, StandardScaler(), SVC())).all()


def test_gaps_and_categories_are_prepared_inside_each_fold(mixed):
    prepare = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), list("abcd")),
        (OneHotEncoder(handle_unknown="ignore"), ["kind"]),
    )
    experiment = Experiment("svm")
    expected = plain(mixed, experiment, prepare, SVC(break_ties=True))
    np.testing.assert_array_equal(evaluate(mixed, experiment).predicted, expected)


def test_nearest_row_imputation(mixed):
    X = mixed.matrix(list("abcd"))
    preparer = Preparer(Layout.numeric("abcd"), Needs(scaled=False), impute="knn").fit(X[:200])
    reference = make_pipeline(StandardScaler(), KNNImputer()).fit(X[:200])
    expected = reference[0].inverse_transform(reference.transform(X[200:]))
    np.testing.assert_allclose(preparer.transform(X[200:]), expected)


def test_bayes_counts_categories():
    students = load_sample("students")
    X = students.matrix(students.features)
    expected = CategoricalNB().fit(X, students.y).predict_proba(X)
    found = fit(students, Experiment("bayes")).predict_proba(students.frame)
    np.testing.assert_allclose(found, expected)


def test_sweep_equals_grid_search(blobs):
    ks = [9, 1, 2, 30, 55]
    pipeline = make_pipeline(StandardScaler(), KNeighborsClassifier())
    grid = {"kneighborsclassifier__n_neighbors": ks}
    search = GridSearchCV(pipeline, grid, cv=folds_for(blobs, Experiment()).splits())
    search.fit(blobs.matrix(blobs.features), blobs.y)
    result = sweep(blobs, Experiment(), "k", ks)
    np.testing.assert_allclose(result.accuracy, search.cv_results_["mean_test_score"])
    assert result.best == ks[search.best_index_]


def test_the_accelerated_forest_is_as_accurate_and_repeatable():
    wine = load_sample("wine")
    X, half = wine.matrix(wine.features), np.arange(len(wine)) % 2 == 0
    experiment = Experiment("forest", {"trees": 25, "class_weight": "balanced"})
    first, second = (
        fit(wine.take(np.flatnonzero(half)), experiment).probabilities(X[~half]) for _ in range(2)
    )
    reference = RandomForestClassifier(25, random_state=0).fit(X[half], wine.y[half])
    np.testing.assert_array_equal(first, second)
    accuracy = (first.argmax(axis=1) == wine.y[~half]).mean()
    assert accuracy == pytest.approx(reference.score(X[~half], wine.y[~half]), abs=0.01)
