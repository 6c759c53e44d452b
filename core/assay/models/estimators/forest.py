"""A random forest on the quickest engine that this machine has."""

import warnings
from importlib.util import find_spec
from typing import Self

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from assay.arrays import Floats, Ints
from assay.models.estimators.base import Classifier

ACCELERATED_ROWS = 2000
"""Below this many rows the forest is scikit-learn's, and so the same on every machine."""

# Off the main thread the engine uses every core, and says so each time. Its trees are the same.
warnings.filterwarnings("ignore", "'Threading' parallel backend is not supported")


class Forest(Classifier):
    """Larger tables go to scikit-learn-intelex, which is installed on x86 Linux and Windows.

    It splits on histograms and is several times faster. Its trees differ as another seed's would.
    """

    def __init__(
        self,
        n_estimators: int = 100,
        max_depth: int | None = None,
        min_samples_leaf: int = 1,
        class_weight: str | None = None,
        random_state: int = 0,
    ) -> None:
        self.n_estimators = n_estimators
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.class_weight = class_weight
        self.random_state = random_state

    def fit(self, X: Floats, y: Ints) -> Self:
        X, labels = self._training_rows(X, y)
        engine = RandomForestClassifier
        if len(X) >= ACCELERATED_ROWS and find_spec("sklearnex"):
            from sklearnex.ensemble import RandomForestClassifier as Accelerated

            engine = Accelerated
        self.engine_ = engine(**self.get_params(), n_jobs=1)
        self.engine_.fit(X.astype(np.float32), self.classes_[labels])
        return self

    def predict_proba(self, X: Floats) -> Floats:
        X = self._new_rows(X).astype(np.float32)
        return np.asarray(self.engine_.predict_proba(X), dtype=float)
