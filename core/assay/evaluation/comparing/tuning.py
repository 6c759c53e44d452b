"""Nested tuning: each fold picks its settings from its own training rows, and is then scored."""

import time
from collections import Counter
from collections.abc import Callable, Generator, Hashable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import numpy as np

from assay.arrays import Floats
from assay.data.dataset import Dataset
from assay.errors import AssayError
from assay.evaluation.comparing.tuning_plan import Plan
from assay.evaluation.comparing.tuning_search import Pick, search, vote_of
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import feature_matrix, fit_matrix, layout_for, resolve
from assay.evaluation.folds import folds_for
from assay.evaluation.result import Evaluation
from assay.evaluation.runner import WHOLE, needs_process
from assay.evaluation.running.scheduler import outcomes
from assay.evaluation.running.tasks import Task


@dataclass(frozen=True)
class Tuned:
    plan: Plan
    result: Evaluation
    """Each fold is scored with the settings that its own training rows gave."""
    best: Experiment
    """What the search picks when it sees every row: the settings to use from now on."""
    by_fold: tuple[Experiment, ...]


@dataclass(frozen=True)
class _Fold:
    pick: Pick
    probabilities: Floats
    fit_seconds: float = 0
    predict_seconds: float = 0
    kept: tuple[str, ...] = ()


Folded = dict[int, _Fold]


def tunings(
    dataset: Dataset, plans: Sequence[Plan]
) -> Generator[tuple[int, Tuned | AssayError], None, None]:
    """Each plan's position and its result or error, as it finishes. Leaving the loop stops them."""
    searches = dict.fromkeys(each for plan in plans for each in plan.voters or [plan])
    done: dict[Plan, Folded] = {}

    def vote(plan: Plan, fold: int) -> Pick:
        return vote_of(plan.start, [done[each][fold].pick for each in plan.voters if each in done])

    stages: list[tuple[Iterable[Plan], Any, Callable[[Plan, int], Hashable]]] = [
        (searches, tune_fold, lambda plan, _: plan),
        ([plan for plan in plans if plan.voters], score_fold, vote),
    ]
    for stage, function, argument in stages:
        tasks = {
            (plan, fold): Task(function, dataset, (argument(plan, fold), fold), _isolated(plan))
            for plan in stage
            for fold in range(WHOLE, folds_for(dataset, plan.start).count)
        }
        with closing(_by_plan(tasks)) as finished:
            for plan, outcome in finished:
                if isinstance(outcome, dict):
                    done[plan] = outcome
                if plan in plans:
                    found = (
                        _gathered(dataset, plan, outcome) if isinstance(outcome, dict) else outcome
                    )
                    yield plans.index(plan), found


def _isolated(plan: Plan) -> bool:
    return needs_process(plan.start, plan.seconds)


def _by_plan(
    tasks: dict[tuple[Plan, int], Task],
) -> Generator[tuple[Plan, Folded | AssayError], None, None]:
    """Each plan with all of its folds, or with the first error among them."""
    keys, wanted = list(tasks), Counter(plan for plan, _ in tasks)
    waiting: dict[Plan, Folded] = {plan: {} for plan in wanted}
    with closing(outcomes(list(tasks.values()))) as finished:
        for position, part, failure in finished:
            plan, fold = keys[position]
            if plan not in waiting:
                continue
            if isinstance(failure, AssayError):
                del waiting[plan]
                yield plan, failure
            elif failure:
                raise failure
            else:
                waiting[plan][fold] = part
                if len(waiting[plan]) == wanted[plan]:
                    yield plan, waiting.pop(plan)


def tune_fold(dataset: Dataset, plan: Plan, fold: int) -> _Fold:
    folds = folds_for(dataset, plan.start)
    training = np.arange(len(dataset)) if fold == WHOLE else folds.split(fold)[0]
    return score_fold(dataset, search(dataset, plan, training), fold)


def score_fold(dataset: Dataset, pick: Pick, fold: int) -> _Fold:
    if fold == WHOLE:
        return _Fold(pick, np.empty(0))
    experiment, _ = resolve(dataset, pick.settings)
    folds, layout = folds_for(dataset, experiment), layout_for(dataset, experiment)
    training, scored = folds.split(fold)
    X, y = feature_matrix(dataset.frame, experiment, layout), dataset.y[training]
    start = time.perf_counter()
    model = fit_matrix(experiment, dataset.classes, layout, X[training], y, folds.groups[training])
    fitted = time.perf_counter()
    shares = model.probabilities(X[scored])
    times = fitted - start, time.perf_counter() - fitted
    return _Fold(pick, shares, *times, model.preparation.chosen)


def _gathered(dataset: Dataset, plan: Plan, done: Folded) -> Tuned:
    folds, best = folds_for(dataset, plan.start), done[WHOLE].pick.settings
    parts = [done[fold] for fold in range(folds.count)]
    rows = np.flatnonzero(folds.assignment >= 0)
    shares = np.empty((len(rows), len(dataset.classes)))
    for fold, part in enumerate(parts):
        shares[folds.assignment[rows] == fold] = part.probabilities
    result = Evaluation(
        experiment=resolve(dataset, best)[0],
        classes=dataset.classes,
        rows=rows,
        truth=dataset.y[rows],
        probabilities=shares,
        fold=folds.assignment[rows],
        groups=folds.groups[rows],
        validation=folds.title,
        folds_done=folds.count,
        folds_total=folds.count,
        fit_seconds=sum(part.fit_seconds for part in parts),
        predict_seconds=sum(part.predict_seconds for part in parts),
        chosen=tuple(part.kept for part in parts),
        notes=folds.notes,
    )
    return Tuned(plan, result, best, tuple(part.pick.settings for part in parts))
