"""Histogram gradient boosting that survives an empty column."""

from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from assay.arrays import Floats, Ints


class BoostingClassifier(HistGradientBoostingClassifier):
    """scikit-learn's, which fails when a sparse column has no value in one fold's training rows."""

    def fit(self, X: Floats, y: Ints) -> Any:
        empty = np.isnan(X).all(axis=0)
        return super().fit(np.where(empty, 0, X) if empty.any() else X, y)
