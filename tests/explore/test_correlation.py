import numpy as np
import pandas as pd
import pytest
from scipy.stats.contingency import association, crosstab

from assay.data import correlation
from assay.data.correlation import (
    METHODS,
    correlation_matrix,
    cramers_v,
    is_exact,
    related_order,
    strongest_pairs,
)
from assay.errors import AssayError


def related_columns(rows, gaps=0.0, seed=0):
    """Skewed, tied, correlated columns on very different scales."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, 5)) @ random.normal(size=(5, 5))
    x = np.column_stack([np.exp(x[:, 0]), x[:, 1].round(), x[:, 2] + 1e6, x[:, 3:] * 1e-6])
    x[random.random(x.shape) < gaps] = np.nan
    return x


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("gaps", [0, 0.2])
@pytest.mark.parametrize("rows", [12, 200, 900])
def test_matrix_equals_pandas(method, gaps, rows):
    x = related_columns(rows, gaps, seed=rows)
    before = x.copy()
    assert is_exact(x, method)
    np.testing.assert_allclose(
        correlation_matrix(x, method), pd.DataFrame(x).corr(method), atol=1e-7
    )
    np.testing.assert_array_equal(x, before)


@pytest.mark.parametrize("method", ["spearman", "kendall"])
def test_estimates_for_large_tables_are_close_and_say_so(method, monkeypatch):
    monkeypatch.setattr(correlation, "_PAIRWISE_BUDGET", 0)
    x = related_columns(3000, gaps=0.1)
    assert not is_exact(x, method)
    np.testing.assert_allclose(
        correlation_matrix(x, method), pd.DataFrame(x).corr(method), atol=0.015
    )


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("rows", [30, 400])
@pytest.mark.parametrize("value", [0.1, np.nan])
def test_a_constant_or_empty_column_has_no_correlation(method, rows, value):
    matrix = correlation_matrix(np.c_[related_columns(rows), np.full(rows, value)], method)
    assert np.isnan(matrix[-1]).all()
    assert np.isfinite(matrix[:-1, :-1]).all()
    assert sorted(related_order(matrix)) == list(range(6))
    assert len(strongest_pairs(matrix, 99)) == 10


def test_an_unknown_method_is_named():
    with pytest.raises(AssayError, match="pearson, spearman, kendall"):
        correlation_matrix(related_columns(9), "cosine")


def test_related_columns_become_neighbours_whatever_their_sign():
    random = np.random.default_rng(1)
    family = np.array([0, 1, 2, 0, 1, 2, 0, 1, 2])
    x = random.normal(size=(200, 3))[:, family] * random.choice([-1, 1], 9)
    matrix = correlation_matrix(x + random.normal(scale=0.3, size=x.shape))
    assert np.count_nonzero(np.diff(family[related_order(matrix)])) == 2
    pairs = strongest_pairs(matrix, 9)
    assert all(family[i] == family[j] for i, j in pairs)
    assert np.all(np.diff([abs(matrix[pair]) for pair in pairs]) <= 0)


@pytest.mark.parametrize("seed", range(5))
def test_cramers_v_equals_scipy_and_skips_missing_codes(seed):
    random = np.random.default_rng(seed)
    a = random.integers(-1, 5, 300)
    b = np.where(random.random(300) < 0.5, a % 3, random.integers(-1, 3, 300))
    known = (a >= 0) & (b >= 0)
    assert cramers_v(a, b) == pytest.approx(association(crosstab(a[known], b[known]).count))


def test_the_beans_agree_with_the_published_table(shared):
    beans = pd.read_csv(shared("data/beans.csv"), sep=";")
    x = beans[["MajorAxisLength", "MinorAxisLength", "ShapeFactor2"]].to_numpy()
    assert correlation_matrix(x)[0, 1:].round(4).tolist() == [0.8261, -0.8592]
