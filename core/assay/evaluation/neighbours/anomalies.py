"""Rows whose neighbours contradict their class, and what removing such rows would really gain."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from assay.arrays import Floats, Ints
from assay.data.dataset import Dataset
from assay.data.splitting import deal
from assay.errors import AssayError
from assay.evaluation.comparing.pairing import Difference, difference
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import feature_matrix, fit_matrix, layout_for, resolve
from assay.evaluation.folds import folds_for
from assay.evaluation.honesty import data_notes, with_caveat
from assay.evaluation.neighbours.neighbourhood import neighbourhoods
from assay.evaluation.neighbours.oddities import oddities
from assay.evaluation.result import Evaluation
from assay.evaluation.runner import cross_validate, expected_seconds, needs_process
from assay.evaluation.running.cache import cached
from assay.evaluation.running.scheduler import results
from assay.evaluation.running.tasks import Task
from assay.models.estimators.neighbours import vote_shares, vote_weights
from assay.words import count

INNER_FOLDS = 5
MOST_FOLDS = 40


@dataclass(frozen=True)
class Anomalies:
    experiment: Experiment
    scored: int
    """How many rows were looked at."""
    notes: tuple[str, ...]
    rows: Ints
    """Positions in the table, in the order of `table`."""
    table: pd.DataFrame
    """The surest contradiction first, and of equally sure ones the farthest from its neighbours.

    `confidence` is the winning class's share of the vote. `distance` is the mean distance to the
    k neighbours, as a multiple of a typical row's.
    """

    @property
    def summary(self) -> str:
        unanimous = int((self.table["confidence"] >= 1).sum())
        return (
            f"{len(self.rows):,} of {count(self.scored, 'row')} were taken for another "
            f"class by neighbours in other folds, {unanimous:,} of them unanimously."
        )

    def with_rows(self, dataset: Dataset) -> pd.DataFrame:
        """The ranking followed by every column of the file, for export."""
        cells = dataset.frame.iloc[self.rows].reset_index(drop=True)
        cells = cells.rename(columns={name: f"{name} (in the file)" for name in self.table})
        return with_caveat(pd.concat([self.table, cells], axis=1), dataset)


def find_anomalies(dataset: Dataset, experiment: Experiment | None = None) -> Anomalies:
    """The rows that kNN misclassifies out of fold."""
    found = _find(dataset, experiment or Experiment())
    return replace(found, notes=(*data_notes(dataset), *found.notes))


@cached
def _find(dataset: Dataset, experiment: Experiment) -> Anomalies:
    experiment, notes = resolve(dataset, experiment)
    near, k = neighbourhoods(dataset, experiment), experiment.parameters["k"]
    say = vote_weights(near.distances[:, :k], experiment.parameters["weights"])
    shares = next(vote_shares(say, dataset.y[near.neighbours[:, :k]], len(dataset.classes), [k]))
    reach = near.distances[:, :k].mean(axis=1)
    distance = reach / (np.median(reach) or reach.mean() or 1)
    confidence, predicted = shares.max(axis=1), shares.argmax(axis=1)
    wrong = np.flatnonzero(predicted != dataset.y[near.rows])
    wrong = wrong[np.lexsort((-distance[wrong], -confidence[wrong]))]
    rows, classes = near.rows[wrong], np.array(dataset.classes)
    table = {
        "rank": np.arange(1, len(rows) + 1),
        "line": dataset.frame.index[rows].to_numpy(),
        "class": classes[dataset.y[rows]],
        "taken_for": classes[predicted[wrong]],
        "confidence": confidence[wrong],
        "distance": distance[wrong],
        "set_apart_by": oddities(dataset, experiment, rows),
    }
    notes += folds_for(dataset, experiment).notes
    return Anomalies(experiment, len(near.rows), notes, rows, pd.DataFrame(table))


@dataclass(frozen=True)
class Retraining:
    before: Evaluation
    after: Evaluation
    """On the same rows as `before`: anomalies are never removed from what is scored."""
    removed: float
    """The share of a training fold that was removed, on average."""

    @property
    def gain(self) -> Difference:
        return difference(self.after, self.before)

    @property
    def summary(self) -> str:
        gain = self.gain
        verdict = "a real gain" if gain.value > 0 else "a real loss"
        return (
            f"Each fold found and removed its own anomalies ({self.removed:.1%} of its training "
            f"rows), and was tested on all of its unseen rows. Accuracy went from "
            f"{self.before.accuracy.value:.1%} to {self.after.accuracy.value:.1%}: {gain}, "
            f"{verdict if gain.clear else 'which chance could explain'}."
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "accuracy": self.after.accuracy.value,
            "gain": self.gain.value,
            "interval": [self.gain.low, self.gain.high],
            "removed_share": self.removed,
        }


def retrain_without(dataset: Dataset, experiment: Experiment | None = None) -> Retraining:
    """Score again, with each fold first removing the anomalies that its training rows reveal.

    The table's own list will not do: it was drawn up with the help of the rows to be scored.
    """
    experiment = experiment or Experiment()
    folds = folds_for(dataset, experiment)
    if folds.count > MOST_FOLDS:
        raise AssayError(f"Retraining takes up to {MOST_FOLDS} folds, not {folds.count:,}.")
    before = cross_validate(dataset, experiment)
    isolated = needs_process(experiment, INNER_FOLDS * expected_seconds(dataset, experiment))
    calls = ((before.experiment, fold) for fold in range(folds.count))
    parts = results([Task(cleaned_fold, dataset, call, isolated) for call in calls])
    shares, removed = np.empty_like(before.probabilities), []
    for fold, (answers, dropped) in enumerate(parts):
        shares[before.fold == fold] = answers
        removed.append(len(dropped) / len(folds.split(fold)[0]))
    return Retraining(before, replace(before, probabilities=shares), float(np.mean(removed)))


def cleaned_fold(dataset: Dataset, experiment: Experiment, fold: int) -> tuple[Floats, Ints]:
    """One fold's probabilities after the removal, and the positions of the rows removed."""
    folds, layout, y = folds_for(dataset, experiment), layout_for(dataset, experiment), dataset.y
    X = feature_matrix(dataset.frame, experiment, layout)

    def answers(known: Ints, asked: Ints) -> Floats:
        rows = X[known], y[known], folds.groups[known]
        return fit_matrix(experiment, dataset.classes, layout, *rows).probabilities(X[asked])

    training, scored = folds.split(fold)
    inner = deal(y[training], folds.groups[training], INNER_FOLDS, experiment.seed)
    wrong = np.zeros(len(training), dtype=bool)
    for part in np.unique(inner) if inner.any() else ():
        known, asked = training[inner != part], training[inner == part]
        wrong[inner == part] = answers(known, asked).argmax(axis=1) != y[asked]
    wrong &= not wrong.all()  # Something must be left to learn from.
    return answers(training[~wrong], scored), training[wrong]
