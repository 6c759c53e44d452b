"""A look inside a model: a tree in full, or a network or swarm as it learns."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from threading import Lock
from typing import Any, NamedTuple, TypeVar

import numpy as np
from cachetools import LRUCache

from assay.arrays import Floats, Ints
from assay.data.dataset import Dataset
from assay.errors import AssayError
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import explaining_failure, fit_model, resolve
from assay.evaluation.folds import folds_for
from assay.evaluation.runner import MOST_TRAINING_SCORED, WHOLE, PreparedFold, prepared_fold
from assay.evaluation.running.cache import RESULTS, Key, key_for
from assay.evaluation.running.scheduler import results
from assay.evaluation.running.tasks import VISITOR, Task
from assay.models.building import probabilities
from assay.models.estimators.swarm_tree import Recipe
from assay.models.spec import Context, Estimator
from assay.models.trees.description import TREE_MODELS, TreeDescription

T = TypeVar("T")
Steps = Callable[[Dataset, Experiment], Iterator[T]]
_MOST_UPDATES = 40


class Fit(NamedTuple):
    accuracy: float
    loss: float
    """The mean cross-entropy."""


@dataclass(frozen=True)
class Curves:
    """A network's scores after each epoch so far, on its training rows and on held-out ones."""

    training: tuple[Fit, ...]
    validation: tuple[Fit, ...]
    validation_rows: int


@dataclass(frozen=True)
class Search:
    """A swarm's search so far. Its scores are from inner folds and chose the winner."""

    best: tuple[float, ...]
    mean: tuple[float, ...]
    names: tuple[str, ...]
    weights: Floats
    recipe: Recipe
    tree: TreeDescription | None = None
    """The winning tree, grown on every row once the search is over."""


def describe_tree(dataset: Dataset, experiment: Experiment) -> TreeDescription:
    """The experiment's tree, grown on every row."""
    if experiment.model not in TREE_MODELS:
        choices = ", ".join(TREE_MODELS)
        raise AssayError(f"{experiment.model} is not a single tree. Choose from: {choices}.")
    tree: TreeDescription = _run(_grown, dataset, resolve(dataset, experiment)[0])
    return tree


def network_curves(dataset: Dataset, experiment: Experiment) -> Generator[Curves, None, None]:
    """Longer and longer curves, from one split: the experiment's hold-out, or else a fifth."""
    split = replace(experiment, holdout=experiment.holdout or 0.2)
    return _follow(_epochs, dataset, split, experiment.parameters["epochs"])


def swarm_search(dataset: Dataset, experiment: Experiment) -> Generator[Search, None, None]:
    """The search on every row, as it goes. The last report holds the tree."""
    return _follow(_generations, dataset, experiment, experiment.parameters["generations"] + 1)


def _start(
    dataset: Dataset, experiment: Experiment, fold: int
) -> tuple[Estimator, PreparedFold, Ints]:
    """The unfitted model, its prepared rows and the classes of the training ones."""
    part = prepared_fold(dataset, experiment, fold)
    context = Context(part.preparation.layout, experiment.seed)
    return experiment.spec.build(experiment.parameters, context), part, dataset.y[part.training]


def _grown(dataset: Dataset, experiment: Experiment) -> TreeDescription:
    with explaining_failure(experiment):
        part = prepared_fold(dataset, experiment, WHOLE)
        X, layout = part.X_training, part.preparation.layout
        model = fit_model(experiment, layout, X, dataset.y, folds_for(dataset, experiment).groups)
        return TreeDescription(model, X, dataset.y, layout, dataset.classes)


def _epochs(dataset: Dataset, experiment: Experiment) -> Iterator[Curves]:
    model, part, y = _start(dataset, experiment, 0)

    def scores(X: Floats, truth: Ints) -> Fit:
        every = -(-len(X) // MOST_TRAINING_SCORED)
        shares, truth = probabilities(model, X[::every], len(dataset.classes)), truth[::every]
        given = shares[np.arange(len(truth)), truth].clip(1e-15)
        return Fit(float((shares.argmax(axis=1) == truth).mean()), float(-np.log(given).mean()))

    training, validation = [], []
    for _ in model.fit_in_steps(part.X_training, y):
        training.append(scores(part.X_training, y))
        validation.append(scores(part.X_scored, dataset.y[part.scored]))
        yield Curves(tuple(training), tuple(validation), len(part.scored))


def _generations(dataset: Dataset, experiment: Experiment) -> Iterator[Search]:
    model, part, y = _start(dataset, experiment, WHOLE)
    X, layout = part.X_training, part.preparation.layout
    best: tuple[float, ...] = ()
    mean: tuple[float, ...] = ()
    for generation in model.fit_in_steps(X, y, folds_for(dataset, experiment).groups):
        best, mean = (*best, generation.best_fitness), (*mean, float(generation.fitness.mean()))
        search = Search(best, mean, layout.names, model.weights_, model.recipe_)
        yield search
    yield replace(search, tree=TreeDescription(model, X, y, layout, dataset.classes))


def _follow(
    steps: Steps[T], dataset: Dataset, experiment: Experiment, total: int
) -> Generator[T, None, None]:
    """Reports of `steps`, each from a task of its own, so that leaving the loop stops the work."""
    experiment, _ = resolve(dataset, experiment)
    if RESULTS.get(key_for(_step, dataset, steps, experiment, total, total)) is None:
        stride = -(-total // _MOST_UPDATES)
        for number in range(1, total, stride):
            yield _run(_step, dataset, steps, experiment, number, total)
    yield _run(_step, dataset, steps, experiment, total, total)


def _run(function: Callable[..., Any], dataset: Dataset, *arguments: Any) -> Any:
    # A visitor's work goes to a process, which can be ended in the middle of a step.
    return results([Task(function, dataset, arguments, isolated=VISITOR.get() is not None)])[0]


_PAUSED: LRUCache[Key, tuple[int, Iterator[Any]]] = LRUCache(2)
"""The fits that this process has under way, and how many steps each has taken."""
_PAUSED_LOCK = Lock()


def _step(dataset: Dataset, steps: Steps[T], experiment: Experiment, number: int, total: int) -> T:
    """The report after step `number`.

    It carries on from the last task if that ran in this process, as is usual. If not it starts
    again, and being seeded comes to the same answer.
    """
    key = key_for(steps, dataset, experiment)
    with _PAUSED_LOCK:
        done, running = _PAUSED.pop(key, (total, iter(())))
    if done >= number:
        done, running = 0, steps(dataset, experiment)
    with explaining_failure(experiment):
        report: T = next(islice(running, number - done - 1, None))
    if number < total:
        with _PAUSED_LOCK:
            _PAUSED[key] = number, running
    return report
