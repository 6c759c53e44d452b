"""Scoring many selections at once: each fold chooses once, and each set it chose is fitted once.

A trial's predictions equal those of `cross_validate`, which would repeat a search for every
size and every model.
"""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np

from assay.arrays import Floats
from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import feature_matrix, fit_matrix, layout_for, resolve
from assay.evaluation.folds import folds_for
from assay.evaluation.reducing.choices import Progress, choices
from assay.evaluation.result import Evaluation
from assay.evaluation.runner import WHOLE, expected_seconds, needs_process
from assay.evaluation.running.cache import RESULTS, Key, key_for
from assay.evaluation.running.scheduler import outcomes
from assay.evaluation.running.tasks import Task
from assay.features.outcome import Outcome

_SHORTEST_SECONDS = 1e-4


@dataclass(frozen=True)
class Trial:
    experiment: Experiment
    """As it was asked for."""
    outcome: Outcome
    """What the selection keeps when it sees every row: the set to use from now on."""
    result: Evaluation
    """Each fold is scored with the set that its own training rows gave."""
    size: int
    """How many features or components the model gets."""
    training_seconds: float
    """Processor time without the choosing, in the fold that noise slowed least."""
    scoring_seconds: float

    @property
    def times_chosen(self) -> Counter[str]:
        return Counter(name for kept in self.result.chosen for name in kept)


@dataclass(frozen=True)
class _Scored:
    probabilities: Floats
    columns: int
    training_seconds: float
    scoring_seconds: float


def trials(
    dataset: Dataset, experiments: Sequence[Experiment], progress: Progress = lambda *_: None
) -> Iterator[Trial]:
    """Each experiment's trial as soon as it is done, which is roughly in the order given."""
    waiting = []
    for experiment in dict.fromkeys(experiments):
        if known := RESULTS.get(_key(dataset, experiment)):
            yield known
        else:
            waiting.append(experiment)
    resolved = [resolve(dataset, experiment) for experiment in waiting]
    chosen = choices(dataset, [experiment for experiment, _ in resolved], progress)
    tasks = [_tasks(dataset, each, own) for (each, _), own in zip(resolved, chosen, strict=True)]
    places = [(index, fold) for index, own in enumerate(tasks) for fold in range(len(own))]
    parts: list[dict[int, _Scored]] = [{} for _ in waiting]
    with closing(outcomes([task for own in tasks for task in own])) as finished:
        for done, (position, part, error) in enumerate(finished, 1):
            if error:
                raise error
            progress("Scoring", done, len(places))
            index, fold = places[position]
            parts[index][fold] = part
            if len(parts[index]) == len(tasks[index]):
                found = _assembled(dataset, *resolved[index], chosen[index], parts[index])
                found = replace(found, experiment=waiting[index])
                RESULTS.put(_key(dataset, waiting[index]), found)
                yield found


def all_trials(
    dataset: Dataset, experiments: Sequence[Experiment], progress: Progress = lambda *_: None
) -> list[Trial]:
    """In the order given."""
    found = {each.experiment: each for each in trials(dataset, experiments, progress)}
    return [found[experiment] for experiment in experiments]


def are_ready(dataset: Dataset, experiments: Sequence[Experiment]) -> bool:
    return all(RESULTS.get(_key(dataset, experiment)) for experiment in experiments)


def _key(dataset: Dataset, experiment: Experiment) -> Key:
    return key_for(trials, dataset, experiment)


def _tasks(dataset: Dataset, experiment: Experiment, chosen: dict[int, Outcome]) -> list[Task]:
    select = experiment.select if experiment.projects else None
    fixed = {
        kept: replace(experiment, features=kept, select=select, keep=())
        for kept in {outcome.kept for outcome in chosen.values()}
    }
    plain = replace(fixed[chosen[WHOLE].kept], select=None)
    isolated = needs_process(plain, expected_seconds(dataset, plain))
    return [
        Task(score_fold, dataset, (fixed[chosen[fold].kept], fold), isolated)
        for fold in range(len(chosen) - 1)
    ]


def score_fold(dataset: Dataset, experiment: Experiment, fold: int) -> _Scored:
    folds, layout = folds_for(dataset, experiment), layout_for(dataset, experiment)
    training, scored = folds.split(fold)
    X = feature_matrix(dataset.frame, experiment, layout)
    known = X.T.take(training, axis=1).T, dataset.y[training], folds.groups[training]
    # The thread's own clock, since other folds and other visitors share the cores.
    start = time.thread_time()
    fitted = fit_matrix(experiment, dataset.classes, layout, *known)
    trained = time.thread_time()
    shares = fitted.probabilities(X[scored])
    columns = len(fitted.preparation.layout.names)
    return _Scored(shares, columns, trained - start, time.thread_time() - trained)


def _assembled(
    dataset: Dataset,
    experiment: Experiment,
    notes: tuple[str, ...],
    chosen: dict[int, Outcome],
    parts: dict[int, _Scored],
) -> Trial:
    folds = folds_for(dataset, experiment)
    shares = np.empty((len(dataset), len(dataset.classes)))
    for fold, part in parts.items():
        shares[folds.assignment == fold] = part.probabilities
    rows = np.flatnonzero(folds.assignment >= 0)
    times = np.array([(part.training_seconds, part.scoring_seconds) for part in parts.values()])
    result = Evaluation(
        experiment,
        dataset.classes,
        rows,
        dataset.y[rows],
        shares[rows],
        folds.assignment[rows],
        folds.groups[rows],
        folds.title,
        folds.count,
        folds.count,
        fit_seconds=float(times[:, 0].sum()),
        predict_seconds=float(times[:, 1].sum()),
        chosen=tuple(chosen[fold].kept for fold in range(folds.count)),
        notes=(*notes, *folds.notes, *chosen[WHOLE].notes),
    )
    size = parts[0].columns if experiment.projects else len(chosen[WHOLE].kept)
    quickest = times.min(axis=0).clip(_SHORTEST_SECONDS).tolist()
    return Trial(experiment, chosen[WHOLE], result, size, *quickest)
