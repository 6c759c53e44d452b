import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KernelDensity
from sklearn.utils.estimator_checks import check_estimator

from assay.models.estimators.forest import Forest
from assay.models.estimators.naive_bayes import NaiveBayes
from assay.models.estimators.neighbours import NearestNeighbours
from assay.models.estimators.search import NeighbourSearch
from assay.models.estimators.support_vectors import SupportVectorMachine


@pytest.mark.parametrize("seed", range(40))
def test_search_is_exact_and_deeper_searches_extend_shallower_ones(seed):
    rng = np.random.default_rng(seed)
    shape = int(rng.integers(30, 900)), int(rng.choice([1, 2, 5, 20, 70]))
    rows = rng.integers(0, 3, shape) if seed % 2 else rng.standard_t(2, shape)
    rows = (rows + rng.choice([0, 1e6])) * rng.choice([1e-30, 1, 1e40])
    queries, training = rows[:20], rows[10:]
    metric = "manhattan" if seed % 3 == 0 else "euclidean"
    search = NeighbourSearch(training, metric)
    distances, found = search.nearest(queries, 15)
    every = cdist(queries, training, "cityblock" if metric == "manhattan" else metric)
    np.testing.assert_allclose(distances, np.sort(every)[:, :15], rtol=1e-6)
    np.testing.assert_allclose(np.take_along_axis(every, found, 1), distances, rtol=1e-6)
    np.testing.assert_array_equal(search.nearest(queries, 4)[1], found[:, :4])


@pytest.mark.parametrize("seed", range(30))
def test_the_tree_finds_the_very_rows_that_the_scan_does(seed):
    box_tree = pytest.importorskip("assay.models.estimators.box_tree")
    rng = np.random.default_rng(seed)
    shape = int(rng.integers(30, 4000)), int(rng.choice([1, 2, 5, 20]))
    rows = rng.integers(0, 3, shape) if seed % 2 else rng.standard_t(2, shape).cumsum(axis=1)
    rows = (rows + rng.choice([0, 1e6])) * 10.0 ** rng.choice([-30, 0, 0, 0, 4], shape[1])
    queries, k = np.r_[rows[:40], rows[:3] * 1e9], int(rng.choice([1, 7, 50, 300]))
    scan, tree = (
        NeighbourSearch(rows[20:], ["manhattan", "euclidean"][seed % 3 > 0]) for _ in "ab"
    )
    scan._tree, tree._tree = None, box_tree.BoxTree(tree.rows, tree.manhattan)
    np.testing.assert_array_equal(tree.nearest(queries, k), scan.nearest(queries, k))


def test_ties_do_not_favour_the_class_that_comes_first_in_the_file():
    y = np.repeat([0, 1], [100, 900])
    assert NearestNeighbours(25).fit(np.zeros((1000, 2)), y).predict([[0, 0]]) == [1]


def test_kernel_density_bayes_follows_sklearns_density():
    values = np.random.default_rng(0).gamma(2, size=200)
    model = NaiveBayes("kernel").fit(values[:, None], np.arange(200) % 2)
    own, at = values[::2, None], np.linspace(0.2, 4, 9)
    density = KernelDensity(bandwidth=1.06 * own.std() * 100**-0.2).fit(own)
    expected = density.score_samples(at[:, None])
    np.testing.assert_allclose(model.evidence_[0](at)[0], expected, atol=0.01)


@pytest.mark.parametrize(
    "estimator", [NearestNeighbours(), NaiveBayes(), SupportVectorMachine(), Forest(5)], ids=repr
)
def test_estimator_checks(estimator):
    outcomes = check_estimator(estimator, on_skip=None, on_fail=None)
    assert [each["check_name"] for each in outcomes if each["status"] == "failed"] == []
