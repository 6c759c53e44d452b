"""From a spec to an estimator, and from an estimator to probabilities."""

from dataclasses import replace
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.dummy import DummyClassifier
from sklearn.utils.validation import has_fit_parameter

from assay.arrays import Floats, Ints
from assay.models.parameters import Settings
from assay.models.preparation import Preparer
from assay.models.spec import Context, Estimator, ModelSpec


def fit_estimator(
    spec: ModelSpec, settings: Settings, context: Context, X: Floats, y: Ints, groups: Ints | None
) -> Estimator:
    """The model fitted on prepared rows."""
    if y.min() == y.max() and spec.shortcut is None:
        return DummyClassifier().fit(X, y)  # Most estimators refuse a fold with one class.
    estimator = spec.build(settings, context)
    extras = {"groups": groups} if has_fit_parameter(estimator, "groups") else {}
    return estimator.fit(X, y, **extras)


def probabilities(estimator: Estimator, X: Floats, classes: int) -> Floats:
    """One column per class, those that the training rows lacked included."""
    full = np.zeros((len(X), classes))
    full[:, estimator.classes_] = estimator.predict_proba(X)
    return full


class PreparedModel(ClassifierMixin, BaseEstimator):
    """A model with the preparation it needs, for a matrix laid out as `context.layout` says."""

    def __init__(self, spec: ModelSpec, settings: Settings, context: Context) -> None:
        self.spec = spec
        self.settings = settings
        self.context = context

    def fit(self, X: Floats, y: Ints, groups: Ints | None = None) -> Self:
        context = self.context
        self.preparer_ = Preparer(context.layout, self.spec.needs, context.scale, context.impute)
        prepared = self.preparer_.fit(X).transform(X)
        context = replace(context, layout=self.preparer_.layout_)
        settings = self.spec.settings(self.settings)
        self.estimator_ = fit_estimator(self.spec, settings, context, prepared, y, groups)
        self.classes_ = self.estimator_.classes_
        return self

    def predict_proba(self, X: Floats) -> Floats:
        return np.asarray(self.estimator_.predict_proba(self.preparer_.transform(X)))

    def predict(self, X: Floats) -> Ints:
        return np.asarray(self.classes_[self.predict_proba(X).argmax(axis=1)])


def build_model(spec: ModelSpec, settings: Settings, context: Context) -> PreparedModel:
    return PreparedModel(spec, settings, context)
