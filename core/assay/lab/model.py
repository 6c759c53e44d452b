"""A model as it is kept: a recipe and its training rows, from which it is fitted again."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

import numpy as np

from assay.arrays import Floats
from assay.data.choices import BelowLimit
from assay.data.dataset import Dataset
from assay.errors import AssayError
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import Fitted, feature_matrix, fit
from assay.evaluation.folds import keeps_copies_together
from assay.evaluation.honesty import evaluate
from assay.evaluation.result import Evaluation
from assay.evaluation.runner import expected_seconds, needs_process
from assay.evaluation.running.scheduler import results
from assay.evaluation.running.tasks import Task
from assay.lab.calibration import Calibration, calibrate
from assay.lab.track_record import TrackRecord, track_record

LONGEST_NAME = 80
RECORD_COLUMN = "Assay record"
"""In the training rows, the token of the record that a row came from."""
_CHECKS = 50
_MOST_ROWS_FOR_FOREST = 5000


@dataclass(frozen=True, eq=False)
class SavedModel:
    name: str
    version: int
    """0 until it is saved."""
    saved_at: str
    experiment: Experiment
    """With every setting spelt out, so that no later default changes it."""
    dataset: Dataset
    digest: str
    """Of the table as it was read."""
    below_limit: BelowLimit
    calibration: Calibration
    track: TrackRecord
    checks: Floats
    """What `check_predictions` gave when it was trained."""

    @property
    def title(self) -> str:
        return model_title(self.name, self.version)

    @property
    def caveat(self) -> str:
        """What must stand on every screen, record and report of a model made from made-up rows."""
        if not self.dataset.caveat:
            return ""
        return (
            f"Demonstration only: this model learned from {self.dataset.origin} rows, "
            "not real measurements."
        )

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        return input_columns(self.dataset, self.experiment)


def model_title(name: str, version: int) -> str:
    return f"{name}, version {version}"


def now() -> str:
    """The local time, with its offset from UTC."""
    return datetime.now().astimezone().isoformat(timespec="seconds")


def moment(stamp: str) -> str:
    """A time from `now`, for reading: 2026-03-02 14:05 +07:00."""
    return f"{stamp[:10]} {stamp[11:16]} {stamp[19:].replace('+00:00', 'UTC')}"


def proper_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise AssayError(f"Give the model a name of 1 to {LONGEST_NAME} printable characters.")
    return name


def input_columns(dataset: Dataset, experiment: Experiment) -> tuple[str, ...]:
    """The columns that a new sample must supply: features, and the sources of derived ones."""
    wanted = set(experiment.features or ())
    for column in reversed(experiment.derived):
        if column.name in wanted:
            wanted |= set(column.sources)
    return tuple(column.name for column in dataset.columns if column.name in wanted)


def standard_experiment(dataset: Dataset) -> Experiment:
    """For someone who does not want to choose. Nothing is tuned, so the score is not flattered."""
    return Experiment("forest" if len(dataset) <= _MOST_ROWS_FOR_FOREST else "boosting")


def train(dataset: Dataset, experiment: Experiment, name: str) -> tuple[SavedModel, Evaluation]:
    """Score, calibrate and fit a model, ready for `shelf.save`. Nothing is stored."""
    name = proper_name(name)
    honest, notes = _honest(dataset, experiment)
    result = evaluate(dataset, honest)
    together = keeps_copies_together(dataset, honest)
    pinned = replace(result.experiment, copies="together" if together else "apart")
    calibration = calibrate(result.probabilities, result.truth, result.groups)
    kept = _needed_columns(dataset, pinned)
    model = SavedModel(
        name,
        0,
        now(),
        pinned,
        kept,
        dataset.digest,
        dataset.table.reading.below_limit if dataset.table else "half",
        calibration,
        track_record(result, calibration),
        check_predictions(refit(kept, pinned), kept),
    )
    return model, replace(result, notes=(*notes, *result.notes))


def refit(dataset: Dataset, experiment: Experiment, proven: bool = False) -> Fitted:
    """A `proven` recipe is known to finish, so it does not wait for a process that can be ended."""
    isolated = not proven and needs_process(experiment, expected_seconds(dataset, experiment) / 10)
    fitted: Fitted = results([Task(fit, dataset, (experiment,), isolated)])[0]
    return fitted


def check_predictions(fitted: Fitted, dataset: Dataset) -> Floats:
    """Answers for points between training rows: the rows themselves are too easy to get right.

    Stored models are compared with this, so a change to it needs a new model format.
    """
    rows = dataset.frame.iloc[:: -(-len(dataset) // _CHECKS)]
    X = feature_matrix(rows, fitted.experiment, fitted.layout)
    between = 0.61 * X + 0.39 * np.roll(X, len(X) // 2, axis=0)
    return fitted.probabilities(np.where(fitted.layout.categorical, X, between))


def _honest(dataset: Dataset, experiment: Experiment) -> tuple[Experiment, list[str]]:
    """Staff will rely on the score and the plausible grades, so neither may be flattered."""
    notes = []
    if experiment.copies == "apart" and not dataset.copies_by_chance:
        experiment = replace(experiment, copies="auto")
        notes.append("A saved model is always scored with copies kept together.")
    if experiment.holdout is not None:
        experiment = replace(experiment, holdout=None)
        notes.append("A saved model is scored on folds, not a hold-out, so that every row counts.")
    return experiment, notes


def _needed_columns(dataset: Dataset, experiment: Experiment) -> Dataset:
    """Without dates, remarks and the like, which an exported model should not pass on."""
    spare = [c for c in dataset.columns if c.role == "ignored" and not c.measured]
    identifiers = [
        column.name
        for column in spare
        if column.kind != "date" and dataset.frame[column.name].dropna().is_unique
    ]
    sources = {name for column in experiment.derived for name in column.sources}
    needed = {dataset.group, RECORD_COLUMN, *identifiers[:1], *sources}
    unwanted = {column.name for column in spare} - needed
    columns = [c for c in dataset.columns if c.name not in unwanted and c.kind != "date"]
    frame = dataset.frame[[column.name for column in columns]]
    frame = frame.astype({column.name: "category" for column in columns if column.kind == "text"})
    typed = tuple(replace(c, kind="categorical") if c.kind == "text" else c for c in columns)
    return Dataset(dataset.name, frame, typed, dataset.group, (), dataset.origin, dataset.credit)
