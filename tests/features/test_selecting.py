import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.feature_selection import SelectKBest, SequentialFeatureSelector
from sklearn.metrics import brier_score_loss
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from assay.data.catalogue import load_sample
from assay.data.splitting import deal
from assay.errors import AssayError
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import fit, selection_seconds
from assay.evaluation.folds import folds_for
from assay.evaluation.reducing.reduction import Curve, curve_experiments, with_and_without
from assay.evaluation.reducing.reduction_tables import before_and_after, changes
from assay.evaluation.reducing.trials import all_trials
from assay.evaluation.runner import cross_validate, prepared_fold
from assay.evaluation.running.scheduler import results
from assay.evaluation.running.tasks import Task
from assay.features.derived import Derived
from assay.features.judge import Judge
from assay.features.selection import METHODS
from assay.models import MODEL_NAMES, model_spec
from tests.features.tables import planted, rows_of, table

EVERY = [f"{name}:{0.9 if name == 'correlation' else 2}" for name in METHODS]


@pytest.mark.parametrize(
    ("typed", "proper"),
    [
        ("correlation", "correlation:0.9"),
        (" Correlation : .80 : Kendall", "correlation:0.8:kendall"),
        ("best:08", "best:8"),
        ("swarm::bayes", "swarm::bayes"),
        ("forward:3:svm:c=10:kernel=rbf", "forward:3:svm:C=10.0"),
    ],
)
def test_a_selection_has_one_spelling_that_survives_saving(typed, proper):
    experiment = Experiment(select=typed, keep=["b", "a"])
    assert experiment.select == proper
    assert Experiment.from_dict(experiment.to_dict()) == experiment


@pytest.mark.parametrize(
    "typed",
    ["magic:3", "best", "best:0", "best:2.5", "pca:3:knn", "correlation:90", "forward:2:knn:z=1"],
)
def test_a_bad_selection_is_refused(typed):
    with pytest.raises(AssayError):
        Experiment(select=typed)


@pytest.mark.parametrize(("select", "step"), [("anova:3", SelectKBest(k=3)), ("pca:3", PCA(3))])
def test_predictions_equal_a_scikit_learn_pipelines(select, step):
    wine, experiment = load_sample("wine-cultivars"), Experiment(select=select)
    pipeline = make_pipeline(StandardScaler(), step, KNeighborsClassifier())
    splits = folds_for(wine, experiment).splits()
    expected = cross_val_predict(pipeline, wine.matrix(wine.features), wine.y, cv=splits)
    assert cross_validate(wine, experiment).predicted.tolist() == expected.tolist()


@pytest.mark.parametrize("direction", ["forward", "backward"])
@pytest.mark.parametrize(("model", "peer"), [("bayes", GaussianNB), ("knn", KNeighborsClassifier)])
def test_searches_choose_as_scikit_learn_does_on_the_same_folds(direction, model, peer):
    random = np.random.default_rng(3)
    y = random.integers(0, 2, 500)
    X = random.normal(size=(500, 5)) + np.outer(y, [0, 0.9, 0.2, 1.6, 0])
    dataset = table(pd.DataFrame(X).add_prefix("x"), y)
    search = SequentialFeatureSelector(
        make_pipeline(StandardScaler(), peer()),
        n_features_to_select=2,
        direction=direction,
        cv=PredefinedSplit(deal(y, dataset.copies, 5, 1)),
    )
    expected = np.array(dataset.features)[search.fit(X, y).get_support()].tolist()
    assert (
        list(fit(dataset, Experiment(model, select=f"{direction}:2")).preparation.chosen)
        == expected
    )


@pytest.mark.parametrize("kind", ["gaussian", "binned", "kernel", "bernoulli"])
def test_summed_evidence_gives_the_answers_of_refitting(kind):
    judge = Judge(rows_of(planted()), model_spec("bayes"), {"kind": kind})
    for columns in ([1], [0, 3, 5], range(6)):
        np.testing.assert_array_equal(
            np.concatenate(judge._summed(columns)), np.concatenate(judge._refitted(columns))
        )


def test_neighbours_on_a_sample_are_judged_by_the_brier_score():
    judge, lost = Judge(rows_of(planted(3000)), model_spec("knn"), {}), 0
    for training, test in judge.folds:
        model = make_pipeline(StandardScaler(), KNeighborsClassifier())
        shares = model.fit(training.X[:, :2], training.y).predict_proba(test.X[:, :2])
        lost += len(test.y) * brier_score_loss(test.y, shares, scale_by_half=True)
    assert judge.score([0, 1]) == pytest.approx(1 - lost / 2500)


def test_inner_folds_keep_copies_together():
    for training, test in Judge(rows_of(load_sample("salt")), model_spec("knn"), {}).folds:
        assert not {tuple(row) for row in training.X} & {tuple(row) for row in test.X}


@pytest.mark.parametrize("select", EVERY)
def test_a_folds_own_rows_have_no_say_in_its_choice(select):
    dataset, experiment = planted(), Experiment("bayes", select=select, folds=3)
    held = folds_for(dataset, experiment).assignment == 0
    frame = dataset.frame[list(dataset.features)].copy()
    frame.loc[held, "noise"] = frame.loc[held, "hiss"] = 50.0 * dataset.y[held]
    changed = table(frame, dataset.y)
    assert (folds_for(changed, experiment).assignment == 0).tolist() == held.tolist()
    one, other = (prepared_fold(each, experiment, 0) for each in (dataset, changed))
    np.testing.assert_array_equal(one.X_training, other.X_training)


@pytest.mark.parametrize("select", EVERY)
def test_trials_equal_plain_cross_validation_and_honour_a_forced_feature(select):
    dataset = planted(90)
    experiment = Experiment("knn", {"k": 1}, select=select, keep=["hiss"], folds=2)
    (trial,), plain = all_trials(dataset, [experiment]), cross_validate(dataset, experiment)
    np.testing.assert_allclose(trial.result.probabilities, plain.probabilities)
    assert trial.result.chosen == plain.chosen
    assert trial.times_chosen["hiss"] == 2
    assert trial.outcome.kept == fit(dataset, experiment).preparation.chosen
    assert selection_seconds(dataset, experiment) > 0


@pytest.mark.parametrize("model", sorted(set(MODEL_NAMES) - {"vote", "c45-pso"}))
def test_any_model_can_judge(model):
    quick = {"forest": {"trees": 10}}.get(model)
    experiment = Experiment(model, quick or {}, ["noise", "second"], select="forward:1")
    (fitted,) = results([Task(fit, planted(150), (experiment,))])
    assert fitted.preparation.chosen == ("second",)


def test_other_models_get_the_sets_that_the_first_model_chose():
    pairs = before_and_after(Experiment("bayes", select="forward:3", folds=3), ["knn"])
    bayes, knn = changes(all_trials(planted(), pairs))
    assert bayes.after.result.chosen == knn.after.result.chosen
    assert (knn.before.size, knn.after.size, knn.after.experiment.model) == (6, 3, "knn")


def test_the_curve_marks_the_two_features_that_matter():
    dataset = planted(900)
    curve = Curve(tuple(all_trials(dataset, curve_experiments(dataset, Experiment("bayes")))))
    assert curve.fewest.outcome.kept == ("first", "second")
    best = curve.best.result.accuracy.value
    assert best - curve.floor == pytest.approx(np.sqrt(best * (1 - best) / 900), rel=0.05)
    assert "optimistic" in curve.caution


def test_the_curve_offers_nothing_on_noise():
    random = np.random.default_rng(0)
    dataset = table(pd.DataFrame(random.normal(size=(80, 12))).add_prefix("x"), np.arange(80) % 2)
    curve = Curve(tuple(all_trials(dataset, curve_experiments(dataset, Experiment("bayes")))))
    assert not curve.reduces
    assert curve.verdict.startswith("No set clearly beats")


def test_a_ratio_helps_a_small_tree_but_not_neighbours():
    ratio = Derived("ratio", "MajorAxisLength", "MinorAxisLength")
    tree, knn = changes(all_trials(load_sample("beans"), with_and_without(Experiment(), ratio)))
    assert (tree.verdict, knn.verdict) == ("Better", "No clear change")


@pytest.mark.parametrize("seed", range(6))
def test_odd_tables_give_a_result(seed):
    random = np.random.default_rng(seed)
    rows = int(random.integers(8, 30))
    X = random.normal(size=(rows, 4)) * 10.0 ** random.integers(-30, 30, 4)
    X[random.random(X.shape) < random.uniform(0, 0.6)] = np.nan
    frame = pd.DataFrame(X).add_prefix("x")
    frame["rare"] = np.arange(rows) == 0
    frame["tone"] = random.choice(["hi", "lo", None], rows)
    dataset = table(frame, np.arange(rows) % 2)
    experiments = [
        Experiment("bayes", select=each, folds=3) for each in (*EVERY, "pca:99", "best:99")
    ]
    for trial in all_trials(dataset, experiments):
        assert 1 <= trial.size <= 9
        np.testing.assert_allclose(trial.result.probabilities.sum(axis=1), 1)
