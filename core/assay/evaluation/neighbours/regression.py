"""Predicting a number as the mean of the nearest neighbours, for every k from one search."""

from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from assay.arrays import Floats, Ints
from assay.data.dataset import Dataset
from assay.errors import AssayError
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import resolve
from assay.evaluation.folds import Folds, folds_for
from assay.evaluation.honesty import data_notes
from assay.evaluation.metrics import Score
from assay.evaluation.neighbours.neighbourhood import neighbourhoods
from assay.evaluation.neighbours.numeric_target import number_of
from assay.evaluation.running.cache import cached
from assay.evaluation.sweeps import OPTIMISTIC
from assay.models.estimators.neighbours import vote_weights

ERRORS = {"rmse": "RMSE", "mae": "MAE", "r2": "R²"}


def written(name: str, value: float) -> str:
    """One of `ERRORS` for reading: R² to three places, and an error to four digits."""
    return f"{value:z.3f}" if name == "r2" else f"{float(f'{value:.4g}'):,.10g}"


@dataclass(frozen=True)
class Regression:
    """The arrays have one entry for each scored row, in the file's order."""

    experiment: Experiment
    target: str
    lines: Ints
    actual: Floats
    predicted: Floats
    scores: dict[str, Score]
    """Each of `ERRORS`, with its 95% interval."""
    baseline: dict[str, Score]
    """The same for always answering the mean of the training rows."""
    curve: list[float]
    """The RMSE at each k, from 1 up."""
    validation: str
    notes: tuple[str, ...]

    @property
    def best_k(self) -> int:
        return int(np.argmin(self.curve)) + 1

    @property
    def summary(self) -> str:
        ours, mean = self.scores["rmse"], self.baseline["rmse"].value
        if ours.high >= mean:
            lead = "The neighbours do not clearly beat always answering the mean."
        else:
            lead = (
                f"The RMSE is {1 - ours.value / mean:.0%} below that of always answering the mean."
            )
        return (
            f"{lead} Of k = 1 to {len(self.curve)}, {self.best_k} has the least RMSE, "
            f"{written('rmse', min(self.curve))}. {OPTIMISTIC}"
        )

    def predictions(self) -> pd.DataFrame:
        error = self.predicted - self.actual
        return pd.DataFrame(
            {"line": self.lines, "actual": self.actual, "predicted": self.predicted, "error": error}
        )

    def to_dict(self) -> dict[str, Any]:
        """What `assay regress --json` prints."""
        return {
            "target": self.target,
            "parameters": dict(self.experiment.parameters),
            **{name: score.value for name, score in self.scores.items()},
            "intervals": {name: [score.low, score.high] for name, score in self.scores.items()},
            "baseline": {name: score.value for name, score in self.baseline.items()},
            "curve": {"k": list(range(1, len(self.curve) + 1)), "rmse": self.curve},
            "best_k": self.best_k,
            "rows": len(self.lines),
            "features": list(self.experiment.features or ()),
            "validation": self.validation,
            "notes": list(self.notes),
        }


def regress(dataset: Dataset, experiment: Experiment | None = None) -> Regression:
    """Cross-validate kNN regression on a table from `numeric_dataset` or `predicting`."""
    result = _regress(dataset, experiment or Experiment())
    return replace(result, notes=(*data_notes(dataset), *result.notes))


@cached
def _regress(dataset: Dataset, experiment: Experiment) -> Regression:
    if (target := number_of(dataset)) is None:
        raise AssayError("This table predicts classes. Pass it through `predicting` first.")
    experiment, notes = resolve(dataset, experiment)
    folds, near = folds_for(dataset, experiment), neighbourhoods(dataset, experiment)
    values = dataset.frame[target].to_numpy(dtype=float)
    if not np.abs(values).max() < 1e70:
        raise AssayError(f"The numbers in '{target}' are too large to compute errors with.")
    say = vote_weights(near.distances, experiment.parameters["weights"])
    at_each_k = np.cumsum(say * values[near.neighbours], axis=1) / np.cumsum(say, axis=1)
    actual, groups = values[near.rows], folds.groups[near.rows]
    predicted = at_each_k[:, experiment.parameters["k"] - 1].copy()
    return Regression(
        experiment,
        target,
        dataset.frame.index[near.rows].to_numpy(),
        actual,
        predicted,
        _scores(actual, predicted, groups),
        _scores(actual, _training_means(values, folds, near.rows), groups),
        np.sqrt(((at_each_k - actual[:, None]) ** 2).mean(axis=0)).tolist(),
        folds.title,
        (*notes, *folds.notes),
    )


def _training_means(values: Floats, folds: Folds, rows: Ints) -> Floats:
    fold = folds.assignment[rows]
    totals, sizes = np.bincount(fold, values[rows]), np.bincount(fold)
    return np.asarray(((values.sum() - totals) / (len(values) - sizes))[fold])


def _scores(actual: Floats, predicted: Floats, groups: Ints) -> dict[str, Score]:
    """Intervals come from each row's influence, summed within groups as for classes."""
    gaps, spread = np.abs(predicted - actual), (actual - actual.mean()) ** 2
    squared, absolute = (
        _around(each.mean(), each - each.mean(), groups) for each in (gaps**2, gaps)
    )
    variance = spread.mean() or 1.0
    ratio = squared.value / variance
    lost = _around(ratio, (gaps**2 - ratio * spread) / variance, groups)
    return {
        "rmse": Score(**{name: value**0.5 for name, value in asdict(squared).items()}),
        "mae": absolute,
        "r2": Score(1 - lost.value, 1 - lost.high, 1 - lost.low),
    }


def _around(value: float, influence: Floats, groups: Ints) -> Score:
    """For a figure that cannot be negative, so the interval is even on a logarithmic scale."""
    error = np.linalg.norm(np.bincount(groups, influence)) / len(groups)
    factor = float(np.exp(1.96 * error / value)) if value else 1.0
    return Score(float(value), float(value / factor), float(value * factor))
