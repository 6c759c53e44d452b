"""Out-of-fold predictions, and every figure that derives from them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from assay.arrays import Floats, Ints
from assay.errors import unknown
from assay.evaluation import metrics
from assay.evaluation.experiment import Experiment
from assay.evaluation.metrics import AVERAGES, METRICS, Score


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The arrays have one entry for each scored row, in the file's order."""

    experiment: Experiment
    """As it ran: with its features named, and k held to what the folds allow."""
    classes: tuple[str, ...]
    rows: Ints
    """Positions in the dataset."""
    truth: Ints
    probabilities: Floats
    fold: Ints
    groups: Ints
    validation: str
    folds_done: int
    folds_total: int
    fit_seconds: float
    """Summed over the folds, as is `predict_seconds`."""
    predict_seconds: float
    chosen: tuple[tuple[str, ...], ...]
    """For each fold done, the features that selection kept."""
    notes: tuple[str, ...]
    _scores: dict[str, dict[str, Score]] = field(default_factory=dict, init=False, repr=False)

    @property
    def provisional(self) -> bool:
        return self.folds_done < self.folds_total

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(self.experiment.features or ())

    @cached_property
    def predicted(self) -> Ints:
        """The most probable class. Of classes that tie, the first in `classes` wins."""
        return np.asarray(self.probabilities.argmax(axis=1))

    @cached_property
    def confusion(self) -> Ints:
        return metrics.confusion_matrix(self.truth, self.predicted, len(self.classes))

    @cached_property
    def accuracy(self) -> Score:
        return metrics.accuracy_score(self.truth, self.predicted, self.groups)

    @property
    def commonest(self) -> str:
        return self.classes[int(np.bincount(self.truth).argmax())]

    @property
    def baseline_accuracy(self) -> float:
        """The accuracy of always answering the commonest class."""
        return float(np.bincount(self.truth).max() / len(self.truth))

    def scores(self, average: str = "weighted") -> dict[str, Score]:
        """Each of `METRICS`. `average` says how precision, recall, F1 and AUC combine classes."""
        if average not in AVERAGES:
            raise unknown("averaging", average, AVERAGES)
        if average not in self._scores:
            auc, _ = metrics.auc_scores(self.truth, self.probabilities, self.groups, average)
            self._scores[average] = metrics.label_scores(
                self.truth, self.predicted, self.groups, len(self.classes), average
            ) | {"auc": auc}
        return self._scores[average]

    def per_class(self) -> pd.DataFrame:
        counts = metrics.margins(self.confusion)
        _, areas = metrics.auc_scores(self.truth, self.probabilities, self.groups, "macro")
        scores = metrics.class_scores(*counts) | {"auc": areas}
        return pd.DataFrame({"class": self.classes, "rows": counts[1].astype(int), **scores})

    def per_fold(self) -> pd.DataFrame:
        right = pd.Series(self.truth == self.predicted).groupby(self.fold + 1)
        table = right.agg(rows="size", right="sum", accuracy="mean")
        return table.rename_axis("fold").reset_index()

    def to_dict(self, average: str = "weighted") -> dict[str, Any]:
        """What `assay evaluate --json` prints."""
        scores = self.scores(average)
        return {
            "model": self.experiment.model,
            "parameters": dict(self.experiment.parameters),
            **{name: scores[name].value for name in METRICS},
            "intervals": {name: [scores[name].low, scores[name].high] for name in METRICS},
            "averaging": average,
            "baseline_accuracy": self.baseline_accuracy,
            "classes": list(self.classes),
            "confusion": self.confusion.tolist(),
            "features": list(self.features),
            "validation": self.validation,
            "fit_seconds": self.fit_seconds,
            "predict_seconds": self.predict_seconds,
            "notes": list(self.notes),
        }
