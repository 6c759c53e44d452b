"""A saved model at work: suggestions for one sample or a million, by the same steps."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from assay.arrays import Flags, Floats, Ints
from assay.lab.checks import Check, dry_check, field_checks
from assay.lab.fields import Field, Readings, fields_of
from assay.lab.model import SavedModel, check_predictions, refit
from assay.lab.past import Past
from assay.lab.salt import SaltColumns

_SAME_WITHIN = 1e-4
"""Another processor moves the last digits of a probability; another algorithm moves more."""


@dataclass(frozen=True)
class Grades:
    """One row for each sample. A row that was not graded has NaN and no plausible grade."""

    classes: tuple[str, ...]
    graded: Flags
    probabilities: Floats
    plausible: Flags
    checks: tuple[Check, ...]

    @cached_property
    def suggested(self) -> Ints:
        """Positions in `classes`, or -1. Of grades that tie, the first wins."""
        return np.where(self.graded, self.probabilities.argmax(axis=1), -1)

    @cached_property
    def needs_review(self) -> Flags:
        """More than one grade is plausible, or the sample is not of the kind that was learned."""
        review: Flags = self.plausible.sum(axis=1) != 1
        for check in self.checks:
            review |= check.rows
        return review

    def plausible_at(self, row: int) -> list[str]:
        """Likeliest first."""
        order = np.argsort(-self.probabilities[row], kind="stable")
        return [self.classes[at] for at in order if self.plausible[row, at]]


class Grader:
    """The fitted copy of a model. It lives in memory only, and is made again from the recipe."""

    def __init__(self, model: SavedModel) -> None:
        self.model = model
        self.fitted = refit(model.dataset, model.experiment, proven=True)
        self.past = Past(model)
        self.drift = _drift(model.checks, check_predictions(self.fitted, model.dataset))
        """A warning if it no longer answers as it did when it was saved."""
        self._fields: dict[frozenset[str], tuple[Field, ...]] = {}

    def fields(self, salt: SaltColumns) -> tuple[Field, ...]:
        key = frozenset(salt.values())
        if key not in self._fields:
            self._fields[key] = fields_of(self.model.dataset, self.model.inputs, salt)
        return self._fields[key]

    def grade(self, readings: Readings, salt: SaltColumns) -> Grades:
        frame, calibration = readings.frame, self.model.calibration
        checks = [*field_checks(self.fields(salt), readings), *dry_check(readings, salt)]
        graded = ~np.any([check.rows for check in checks if check.effect == "ungraded"], axis=0)
        unlike = self.past.unlike_any(frame) & graded
        checks.append(Check(unlike, "", "Unlike any sample that the model learned from."))
        probabilities = calibration.probabilities(self.fitted.predict_proba(frame))
        plausible = calibration.plausible(probabilities)
        probabilities[~graded], plausible[~graded] = np.nan, False
        found = tuple(check for check in checks if check.rows.any())
        return Grades(self.fitted.classes, graded, probabilities, plausible, found)


@lru_cache(maxsize=4)
def grader_for(model: SavedModel) -> Grader:
    return Grader(model)


def _drift(then: Floats, today: Floats) -> str:
    if then.shape != today.shape:
        changed = "its check predictions no longer match"
    elif (moved := np.abs(then - today).max(axis=1) > _SAME_WITHIN).any():
        regraded = int((then.argmax(axis=1) != today.argmax(axis=1))[moved].sum())
        changed = (
            f"{moved.sum()} of its {len(then)} check predictions changed, "
            f"{regraded} of them to another grade"
        )
    else:
        return ""
    return (
        f"This model does not answer as it did when it was saved: {changed}. A library may have "
        "been upgraded. Train a new version to score it afresh."
    )
