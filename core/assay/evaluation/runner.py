"""The one fold runner: experiments in, out-of-fold predictions out."""

import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from assay.arrays import Floats, Ints
from assay.data.dataset import Dataset
from assay.errors import AssayError
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import (
    Preparation,
    checked,
    context_for,
    explaining_failure,
    feature_matrix,
    fit_model,
    fit_preparation,
    layout_for,
    preparation_key,
    resolve,
    selection_seconds,
    stopped_early,
)
from assay.evaluation.folds import folds_for
from assay.evaluation.result import Evaluation
from assay.evaluation.running.cache import PREPARED, RESULTS, key_for
from assay.evaluation.running.scheduler import outcomes
from assay.evaluation.running.tasks import VISITOR, Task
from assay.models.building import probabilities

WHOLE = -1
"""In place of a fold: learn from every row, and score those same rows."""
MOST_TRAINING_SCORED = 5000
_MOST_TASKS = 40
_UPDATE_SECONDS = 0.7
"""Drawing provisional scores takes processor time from the folds, so they come no more often."""


@dataclass(frozen=True)
class PreparedFold:
    training: Ints
    scored: Ints
    preparation: Preparation
    X_training: Floats
    X_scored: Floats


@dataclass(frozen=True)
class FoldResult:
    fold: int
    rows: Ints
    work: tuple[Any, ...]
    """The probabilities alone, or the shared work of a model with a shortcut."""
    fit_seconds: float
    predict_seconds: float
    chosen: tuple[str, ...]
    stopped_early: bool


def prepared_fold(dataset: Dataset, experiment: Experiment, fold: int) -> PreparedFold:
    """One fold's rows, prepared by steps that saw its training rows only."""
    folds = folds_for(dataset, experiment)

    def prepare() -> PreparedFold:
        if fold == WHOLE:
            training: Ints = np.arange(len(dataset))
            scored: Ints = training[:: -(-len(dataset) // MOST_TRAINING_SCORED)]
        else:
            training, scored = folds.split(fold)
        layout = layout_for(dataset, experiment)
        X = PREPARED.fetch(
            key_for(feature_matrix, dataset, layout.names),
            lambda: feature_matrix(dataset.frame, experiment, layout),
        )
        known = X.T.take(training, axis=1).T  # Keeps each column contiguous.
        steps = fit_preparation(
            experiment, layout, known, dataset.y[training], folds.groups[training]
        )
        return PreparedFold(
            training, scored, steps, steps.transform(known), steps.transform(X[scored])
        )

    if folds.count > _MOST_TASKS:
        return prepare()
    key = key_for(prepared_fold, dataset, preparation_key(experiment), fold)
    return PREPARED.fetch(key, prepare)


def run_folds(dataset: Dataset, experiment: Experiment, folds: range) -> list[FoldResult]:
    with explaining_failure(experiment):
        return [_run_fold(dataset, experiment, fold) for fold in folds]


def _run_fold(dataset: Dataset, experiment: Experiment, fold: int) -> FoldResult:
    part = prepared_fold(dataset, experiment, fold)
    y, groups = dataset.y[part.training], folds_for(dataset, experiment).groups[part.training]
    layout = part.preparation.layout
    # The first build imports the model's library, which is no part of the time that a fit takes.
    experiment.spec.build(experiment.parameters, context_for(experiment, layout))
    start = time.perf_counter()
    estimator = fit_model(experiment, layout, part.X_training, y, groups)
    fitted = time.perf_counter()
    if shortcut := experiment.spec.shortcut:
        work = shortcut.work(estimator, part.X_scored)
    else:
        work = (checked(probabilities(estimator, part.X_scored, len(dataset.classes))),)
    times = fitted - start, time.perf_counter() - fitted
    chosen = part.preparation.chosen
    return FoldResult(fold, part.scored, work, *times, chosen, stopped_early(estimator))


def expected_seconds(dataset: Dataset, experiment: Experiment, share: float = 1) -> float:
    """A rough forecast of the processor time of all the folds, on this share of the rows."""
    folds = folds_for(dataset, experiment)
    rows = int(folds.smallest_training * share)
    columns = experiment.spec.needs.width(layout_for(dataset, experiment))
    count = folds.count * (share if experiment.folds == "loo" else 1)
    each = 0.002 + 3e-8 * rows * columns + experiment.spec.seconds(rows, columns)
    return count * each + selection_seconds(dataset, experiment, share)


def needs_process(experiment: Experiment, seconds: float) -> bool:
    """Whether work of about this length should run in worker processes, and not in threads.

    A visitor must be able to end it. Elsewhere processes are only worth starting for long
    work that holds the interpreter lock.
    """
    long = seconds > 1.5
    if VISITOR.get():
        return long or experiment.spec.open_ended or experiment.select is not None
    return long and not experiment.spec.threads


@dataclass
class _Batch:
    """Experiments that the same tasks serve."""

    base: Experiment
    members: list[tuple[int, Experiment, tuple[str, ...]]] = field(default_factory=list)
    done: list[FoldResult] = field(default_factory=list)
    total: int = 0
    failed: bool = False

    def tasks(self, dataset: Dataset, on_training: bool) -> list[Task]:
        self.total = 1 if on_training else folds_for(dataset, self.base).count
        folds = range(WHOLE, WHOLE + 1) if on_training else range(self.total)
        size = -(-self.total // _MOST_TASKS)
        isolated = needs_process(self.base, expected_seconds(dataset, self.base))
        blocks = (folds[start : start + size] for start in range(0, self.total, size))
        return [Task(run_folds, dataset, (self.base, block), isolated) for block in blocks]

    def evaluations(self, dataset: Dataset) -> Iterator[tuple[int, Evaluation]]:
        done = sorted(self.done, key=lambda part: part.fold)
        folds = folds_for(dataset, self.base)
        rows = np.concatenate([part.rows for part in done])
        order = np.argsort(rows)
        rows = rows[order]
        arrays = zip(*(part.work for part in done), strict=True)
        work = tuple(np.concatenate(pieces).take(order, axis=0) for pieces in arrays)
        answers: Iterator[Floats] = iter(work * len(self.members))
        if shortcut := self.base.spec.shortcut:
            wanted = [experiment.parameters for _, experiment, _ in self.members]
            answers = shortcut.finish(work, wanted, len(dataset.classes))
        shared: dict[str, Any] = {
            "classes": dataset.classes,
            "rows": rows,
            "truth": dataset.y[rows],
            "fold": folds.assignment[rows],
            "groups": folds.groups[rows],
            "validation": folds.title,
            "folds_done": len(done),
            "folds_total": self.total,
            "fit_seconds": sum(part.fit_seconds for part in done),
            "predict_seconds": sum(part.predict_seconds for part in done),
            "chosen": tuple(part.chosen for part in done),
        }
        notes = folds.notes
        if any(part.stopped_early for part in done):
            notes += ("The fit ran out of steps before it settled. Scale the data, or lower C.",)
        for (index, experiment, own), shares in zip(self.members, answers, strict=True):
            yield index, Evaluation(experiment, probabilities=shares, notes=own + notes, **shared)


def attempts(
    dataset: Dataset,
    experiments: Sequence[Experiment],
    *,
    provisional: bool = False,
    on_training: bool = False,
) -> Generator[tuple[int, Evaluation | AssayError], None, None]:
    """Each experiment's position and its result or error, as soon as its folds are done.

    Work starts in the order given, and stops when the loop is left. With `provisional`, slow
    experiments also report their unfinished scores. With `on_training`, each is fitted on every
    row and scored on those rows, which flatters it.
    """
    batches: dict[Experiment, _Batch] = {}
    for index, given in enumerate(experiments):
        try:
            experiment, notes = resolve(dataset, given)
        except AssayError as error:
            yield index, error
            continue
        base = experiment
        if shortcut := experiment.spec.shortcut:
            base = experiment.with_model(experiment.model, shortcut.base(experiment.parameters))
        batches.setdefault(base, _Batch(base)).members.append((index, experiment, notes))
    work = [(b, task) for b in batches.values() for task in b.tasks(dataset, on_training)]
    reported = time.monotonic()
    with closing(outcomes([task for _, task in work])) as finished:
        for position, parts, failure in finished:
            batch = work[position][0]
            if batch.failed:
                continue
            if isinstance(failure, AssayError):
                batch.failed = True
                yield from ((index, failure) for index, _, _ in batch.members)
                continue
            if failure:
                raise failure
            batch.done += parts
            due = provisional and time.monotonic() - reported > _UPDATE_SECONDS
            if len(batch.done) == batch.total or due:
                yield from batch.evaluations(dataset)
                reported = time.monotonic()


def evaluations(
    dataset: Dataset,
    experiments: Sequence[Experiment],
    *,
    provisional: bool = False,
    on_training: bool = False,
) -> Generator[tuple[int, Evaluation], None, None]:
    """As `attempts`, but the first error is raised."""
    tried = attempts(dataset, experiments, provisional=provisional, on_training=on_training)
    with closing(tried):
        for index, result in tried:
            if isinstance(result, AssayError):
                raise result
            yield index, result


def progress(dataset: Dataset, experiment: Experiment) -> Generator[Evaluation, None, None]:
    """Provisional results while a slow model's folds finish, then the final one."""
    key = key_for(progress, dataset, experiment)
    if (known := RESULTS.get(key)) is not None:
        yield known
        return
    for _, result in evaluations(dataset, [experiment], provisional=True):
        if not result.provisional:
            RESULTS.put(key, result)
        yield result


def cross_validate(dataset: Dataset, experiment: Experiment) -> Evaluation:
    """The final result of one experiment."""
    return next(result for result in progress(dataset, experiment) if not result.provisional)


def is_ready(dataset: Dataset, experiment: Experiment) -> bool:
    """Whether the final result is at hand."""
    return RESULTS.get(key_for(progress, dataset, experiment)) is not None
