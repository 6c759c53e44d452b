"""Selection and projection as steps between a feature matrix and a model."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from assay.arrays import Floats, Ints
from assay.features.choosing import choose
from assay.features.rows import Rows
from assay.features.selection import Selection
from assay.models.preparation import Layout, Needs, Preparer
from assay.models.spec import Context


class Selector(TransformerMixin, BaseEstimator):
    """Keeps the columns that `select`, such as `correlation:0.9`, chooses from the rows it sees."""

    def __init__(self, select: str, context: Context, keep: Sequence[str] = ()) -> None:
        self.select = select
        self.context = context
        self.keep = keep

    def fit(self, X: Floats, y: Ints, groups: Ints | None = None) -> Self:
        rows = Rows(X, y, np.arange(len(y)) if groups is None else groups, self.context)
        kept = choose(rows, [Selection.parse(self.select)], self.keep)[0].kept
        self.columns_ = np.flatnonzero(np.isin(rows.names, kept))
        self.layout_ = rows.layout.take(self.columns_.tolist())
        return self

    def transform(self, X: Floats) -> Floats:
        return X[:, self.columns_]


class Projector(TransformerMixin, BaseEstimator):
    """The first principal components of the filled, scaled and encoded columns."""

    def __init__(self, components: int, context: Context) -> None:
        self.components = components
        self.context = context

    def fit(self, X: Floats, y: object = None) -> Self:
        from sklearn.decomposition import PCA  # Slow to import and seldom wanted.

        context = self.context
        self.preparer_ = Preparer(context.layout, Needs(), context.scale, context.impute).fit(X)
        prepared = self.preparer_.transform(X)
        self.centre_ = prepared.mean(axis=0)
        pca = PCA(min(self.components, *prepared.shape), random_state=0)
        with np.errstate(invalid="ignore"):
            pca.fit(prepared - self.centre_)
        self.axes_ = pca.components_
        self.shares_ = np.nan_to_num(pca.explained_variance_ratio_)
        self.layout_ = Layout.numeric([f"PC{i + 1}" for i in range(len(self.axes_))])
        return self

    def transform(self, X: Floats) -> Floats:
        return np.asarray((self.preparer_.transform(X) - self.centre_) @ self.axes_.T)
