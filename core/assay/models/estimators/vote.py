"""Hard and soft voting."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from sklearn.base import clone
from sklearn.utils.validation import has_fit_parameter

from assay.arrays import Floats, Ints
from assay.models.estimators.base import Classifier
from assay.models.spec import Estimator


class VoteClassifier(Classifier):
    """Averages its members' probabilities (soft), or counts their labels (hard).

    Unlike scikit-learn's, a hard vote has probabilities, which are the shares of the votes,
    and members that split their training rows are told the groups.
    """

    takes_gaps = True  # They are each member's own affair.

    def __init__(self, members: Sequence[Estimator], voting: str = "soft") -> None:
        self.members = members
        self.voting = voting

    def fit(self, X: Floats, y: Ints, groups: Ints | None = None) -> Self:
        X, y = self._training_rows(X, y)
        self.members_ = [clone(member) for member in self.members]
        for member in self.members_:
            member.fit(X, y, **({"groups": groups} if has_fit_parameter(member, "groups") else {}))
        return self

    def predict_proba(self, X: Floats) -> Floats:
        X = self._new_rows(X)
        votes = np.zeros((len(X), len(self.classes_)))
        for member in self.members_:
            if self.voting == "hard":
                votes[np.arange(len(X)), member.predict(X)] += 1
            else:
                votes += member.predict_proba(X)
        return votes / len(self.members_)
