import numpy as np
import pytest
from sklearn.datasets import load_wine
from sklearn.ensemble import VotingClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

from assay.models import model_spec
from assay.models.estimators.nearest_mean import NearestMeanClassifier
from assay.models.estimators.network import NetworkClassifier
from assay.models.estimators.swarm_tree import SwarmC45Classifier
from assay.models.estimators.trees import C45Classifier, ID3Classifier
from assay.models.estimators.vote import VoteClassifier
from assay.models.preparation import Layout
from assay.models.spec import Context

X, Y = load_wine(return_X_y=True)


@pytest.mark.parametrize(
    "estimator",
    [
        C45Classifier(),
        ID3Classifier(),
        SwarmC45Classifier(particles=2, generations=2),
        NetworkClassifier(epochs=5),
        NearestMeanClassifier(),
        VoteClassifier([C45Classifier(), ID3Classifier()], "hard"),
        VoteClassifier([C45Classifier(), ID3Classifier()], "soft"),
    ],
    ids=lambda estimator: type(estimator).__name__,
)
def test_scikit_learns_checks_pass(estimator):
    results = check_estimator(estimator, on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 40


@pytest.mark.parametrize("columns", [2, 13])
@pytest.mark.parametrize("k", [1, 4, 500])
def test_nearest_mean_follows_its_definition(k, columns):
    rows = X[:, :columns] + np.random.RandomState(0).normal(0, 1e-3, (len(X), columns))
    old, y, new = rows[::2], Y[::2], rows[1::2]

    def distance(sample, members):
        nearest = members[np.argsort(np.linalg.norm(members - sample, axis=1))[:k]]
        return np.linalg.norm(nearest.mean(axis=0) - sample)

    expected = [np.argmin([distance(row, old[y == c]) for c in range(3)]) for row in new]
    assert NearestMeanClassifier(k).fit(old, y).predict(new).tolist() == expected


def test_nearest_mean_shares_an_exact_tie_and_names_the_first_class():
    model = NearestMeanClassifier(1).fit([[0], [0], [5]], ["b", "a", "c"])
    assert model.predict_proba([[0]]).tolist() == [[0.5, 0.5, 0]]
    assert model.predict([[0]]) == ["a"]


@pytest.mark.parametrize("voting", ["hard", "soft"])
@pytest.mark.parametrize("voters", [2, 3])
def test_votes_equal_scikit_learns(voting, voters):
    members = [GaussianNB(), KNeighborsClassifier(), DecisionTreeClassifier(random_state=0)][
        :voters
    ]
    ours = VoteClassifier(members, voting).fit(X[::2], Y[::2])
    theirs = VotingClassifier([(str(m), m) for m in members], voting=voting).fit(X[::2], Y[::2])
    assert ours.predict(X).tolist() == theirs.predict(X).tolist()
    assert ours.predict(X).tolist() == ours.predict_proba(X).argmax(axis=1).tolist()


def test_a_vote_passes_groups_to_the_members_that_take_them():
    class Listener(GaussianNB):
        def fit(self, X, y, groups=None):
            self.groups_ = groups
            return super().fit(X, y)

    members = [Listener(), GaussianNB()]
    groups = np.arange(len(Y)) // 2
    listener, _ = VoteClassifier(members).fit(X, Y, groups).members_
    assert listener.groups_ is groups


def test_each_voter_gets_its_own_settings_and_preparation():
    spec, context = model_spec("vote"), Context(Layout.numeric("abcdefghijklm"))
    given = {"members": "svm,cart,c45", "svm_C": 30, "cart_max_depth": 2}
    gappy = np.where(np.random.RandomState(0).rand(*X.shape) < 0.05, np.nan, X)
    svm, cart, _ = spec.build(spec.settings(given), context).fit(gappy, Y).members_
    assert (svm.estimator_.C, cart.estimator_.get_depth()) == (30, 2)
    assert svm.preparer_.spread_.max() > 100 > cart.preparer_.spread_.max()
    assert not spec.parameter("knn_k").applies(spec.settings(given))


def test_boosting_takes_gaps_empty_columns_and_hundreds_of_categories():
    codes = np.arange(600.0)
    rows = np.column_stack([codes % 6, codes % 300, np.full(600, np.nan), np.full(600, np.nan)])
    y = np.isin(rows[:, 0], [1, 4])
    rows[::50, 0] = np.nan
    names = tuple(map(str, range(300)))
    layout = Layout(("few", "many", "empty", "blank"), (names[:6], names, None, names[:2]))
    spec = model_spec("boosting")
    model = spec.build(spec.settings({"rounds": 10, "max_leaves": 2}), Context(layout))
    assert model.fit(rows, y).score(rows, y) > 0.97
