from itertools import combinations

import numpy as np
import pytest

from assay.data.catalogue import load_sample
from assay.data.correlation import cramers_v
from assay.data.loading import load
from assay.evaluation.experiment import Experiment
from assay.evaluation.reducing.reduction_tables import before_and_after
from assay.evaluation.reducing.trials import all_trials
from assay.features.filter import Associations
from assay.features.independent import largest_unlinked
from assay.features.presets import BEAN_PAPER_EIGHT
from tests.features.tables import planted, rows_of, table


@pytest.fixture(scope="module")
def beans(shared):
    return load(shared("data/beans.csv"))


def random_links(random, nodes, density):
    upper = np.triu(random.random((nodes, nodes)) < density, 1)
    return upper | upper.T


@pytest.mark.parametrize("seed", range(25))
def test_the_search_agrees_with_trying_every_set(seed):
    random = np.random.default_rng(seed)
    links, merit = random_links(random, 9, random.uniform(0.05, 0.9)), random.random(9)
    sets = (list(each) for size in range(1, 10) for each in combinations(range(9), size))
    allowed = [each for each in sets if not links[np.ix_(each, each)].any()]
    best = max(allowed, key=lambda each: (len(each), merit[each].sum()))
    assert largest_unlinked(links, merit) == (best, True)


def test_a_tangle_gets_a_valid_set_that_nothing_can_be_added_to():
    random = np.random.default_rng(0)
    links = random_links(random, 150, 0.08)
    kept, proven = largest_unlinked(links, random.random(150))
    assert not proven
    assert not links[np.ix_(kept, kept)].any()
    assert np.flatnonzero(~links[kept].any(axis=0)).tolist() == kept


def test_a_chain_keeps_both_ends_unless_its_middle_is_forced():
    random = np.random.default_rng(1)
    y = random.integers(0, 2, 500)
    middle, lean = random.normal(size=500) + 2 * y, 0.5 * random.normal(size=500)
    chain = table({"A": middle + lean, "B": middle, "C": middle - lean}, y)
    known = Associations.of(rows_of(chain))
    assert known.groups(0.9) == [("A", "B", "C")]
    assert known.filter(0.9).kept == ("A", "C")
    assert known.filter(0.9, ["B"]).kept == ("B",)
    both = known.filter(0.9, ["A", "B"])
    assert both.kept == ("A", "B")
    assert "beyond the cut-off" in both.notes[0]


@pytest.mark.parametrize("measure", ["pearson", "spearman", "kendall"])
def test_the_more_informative_twin_stays_and_the_reason_gives_r(measure):
    dataset = planted(2000)
    outcome = Associations.of(rows_of(dataset), measure).filter(0.75)
    r = dataset.frame["first"].corr(dataset.frame["echo"], measure)
    assert set(dataset.features) - set(outcome.kept) == {"echo"}
    assert outcome.reasons["echo"] == f"Correlates with first, which is kept (r = {r:.4f})."


def test_exact_twins_are_settled_by_name_and_not_by_place():
    rows = rows_of(planted()).only([1, 3])
    rows.X[:, 1] = rows.X[:, 0]
    assert {Associations.of(rows.only(order)).filter(0.9).kept for order in ([0, 1], [1, 0])} == {
        ("first",)
    }


def test_categories_are_compared_by_cramers_v():
    students = load_sample("students")
    known = Associations.of(rows_of(students))
    codes = students.matrix(known.names).astype(int).T
    expected = [[cramers_v(one, other) for other in codes] for one in codes]
    np.testing.assert_allclose(known.matrix, expected, atol=1e-6)


def test_the_beans_keep_the_same_eight_in_any_column_order(beans):
    rows, random = rows_of(beans), np.random.default_rng(0)
    orders = [random.permutation(16).tolist() for _ in range(5)]
    (kept,) = {frozenset(Associations.of(rows.only(each)).filter(0.9).kept) for each in orders}
    for eight in (sorted(kept), list(BEAN_PAPER_EIGHT)):
        assert len(eight) == 8
        assert (beans.frame[eight].corr().abs().to_numpy() - np.eye(8)).max() <= 0.9


def test_the_svm_loses_under_half_a_point_on_the_beans(beans):
    pair = before_and_after(Experiment("svm", select="correlation:0.9"))
    before, after = all_trials(beans, pair)
    assert after.size == 8
    assert after.result.accuracy.value > before.result.accuracy.value - 0.005
