"""What Assay's own classifiers share."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from assay.arrays import Floats, Ints

OVERFLOWED = "its numbers grew too large to compute with"
"""The reason that a user is given for a fit or prediction that is not finite."""


class Classifier(ClassifierMixin, BaseEstimator):
    """A classifier whose label is its likeliest class, or the first of those that tie."""

    takes_gaps = False

    def predict_proba(self, X: Floats) -> Floats:
        raise NotImplementedError

    def predict(self, X: Floats) -> Any:
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]

    def _training_rows(self, X: Floats, y: Ints) -> tuple[Floats, Ints]:
        """The checked matrix, and each row's position in `classes_`."""
        coded = isinstance(y, np.ndarray) and y.dtype.kind == "i" and y.ndim == 1
        plain = coded and _is_plain(X) and len(X) == len(y)
        X, y = validate_data(self, X, y, skip_check_array=plain, **self._checks())
        if not plain:
            check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        return X, codes

    def _new_rows(self, X: Floats) -> Floats:
        check_is_fitted(self)
        checked: Floats = validate_data(
            self, X, reset=False, skip_check_array=_is_plain(X), **self._checks()
        )
        return checked

    def _checks(self) -> dict[str, Any]:
        return {"dtype": np.float64, "ensure_all_finite": "allow-nan" if self.takes_gaps else True}

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = self.takes_gaps
        return tags


def _is_plain(X: object) -> bool:
    """Whether it needs none of scikit-learn's checks, which take longer than a small fit."""
    matrix = type(X) is np.ndarray and X.dtype == np.float64 and X.ndim == 2 and X.size > 0
    return matrix and bool(np.isfinite(np.asarray(X)).all())
