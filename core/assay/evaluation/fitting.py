"""One experiment fitted to one set of training rows: the same steps for a fold and for use."""

import warnings
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.linalg import LinAlgWarning
from sklearn.exceptions import ConvergenceWarning

from assay.arrays import Floats, Ints
from assay.data.dataset import Dataset, encode
from assay.errors import AssayError, unknown
from assay.evaluation.arguments import experiment_or_default, new_rows, require_dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.folds import folds_for
from assay.features.choosing import forecast_seconds
from assay.features.derived import with_derived
from assay.features.transformers import Projector, Selector
from assay.models.building import fit_estimator, probabilities
from assay.models.estimators.base import OVERFLOWED
from assay.models.preparation import Layout, Preparer
from assay.models.spec import Context, Estimator
from assay.words import count

# A fit that stops early is reported in the notes of its result, and not on the terminal.
warnings.filterwarnings("ignore", category=ConvergenceWarning)
warnings.filterwarnings("ignore", category=LinAlgWarning, module="sklearn")


def layout_for(dataset: Dataset, experiment: Experiment) -> Layout:
    """The experiment's features, in the file's order, with derived columns last."""
    for column in experiment.derived:
        if column.name in dataset.frame:
            raise AssayError(f"The table already has a column called '{column.name}'.")
        for name in column.sources:
            source = dataset.column(name)
            if source.kind != "numeric" or not (source.measured or source.role == "feature"):
                raise AssayError(f"'{column.name}' needs '{name}' to be a numeric measurement.")
    derived = [column.name for column in experiment.derived]
    known = [*dataset.features, *derived]
    wanted = set(known if experiment.features is None else experiment.features)
    for name in wanted - set(known):
        raise unknown("feature", name, known)
    if not wanted:
        raise AssayError("No feature is switched on. Choose at least one.")
    names = tuple(name for name in known if name in wanted)
    categories = (None if name in derived else dataset.categories(name) for name in names)
    return Layout(names, tuple(categories))


def feature_matrix(frame: pd.DataFrame, experiment: Experiment, layout: Layout) -> Floats:
    """The columns of `layout` from any frame that holds their sources."""
    used = [column for column in experiment.derived if column.name in layout.names]
    return encode(with_derived(frame, used), layout.names, layout.categories)


@dataclass(frozen=True)
class Preparation:
    """The fitted steps between a feature matrix and a model."""

    steps: tuple[Any, ...]
    layout: Layout
    """The columns that come out."""
    chosen: tuple[str, ...]
    """The features that selection kept."""

    def transform(self, X: Floats) -> Floats:
        for step in self.steps:
            X = step.transform(X)
        return X


def preparation_key(experiment: Experiment) -> Hashable:
    """Equal for experiments that prepare the same rows in the same way."""
    return _with_judge_named(experiment).with_model("knn"), experiment.spec.needs


def _with_judge_named(experiment: Experiment) -> Experiment:
    """The same experiment, whose selection no longer changes if its model is swapped."""
    selection = experiment.selection
    return replace(experiment, select=str(selection)) if selection else experiment


def context_for(experiment: Experiment, layout: Layout) -> Context:
    return Context(layout, experiment.seed, experiment.scale, experiment.impute)


def fit_preparation(
    experiment: Experiment, layout: Layout, X: Floats, y: Ints, groups: Ints
) -> Preparation:
    """Selection, then what the model needs, learned from these rows alone."""
    steps: list[Any] = []
    chosen, scale = layout.names, experiment.scale
    if selection := experiment.selection:
        context = context_for(experiment, layout)
        if experiment.projects:
            steps.append(Projector(int(selection.amount or 0), context).fit(X))
            scale = "none"  # Scaling components would give the faintest as much say as the first.
        else:
            keep = [name for name in experiment.keep if name in layout.names]
            steps.append(Selector(str(selection), context, keep).fit(X, y, groups))
            chosen = steps[0].layout_.names
        X, layout = steps[0].transform(X), steps[0].layout_
    preparer = Preparer(layout, experiment.spec.needs, scale, experiment.impute).fit(X)
    return Preparation((*steps, preparer), preparer.layout_, chosen)


def selection_seconds(dataset: Dataset, experiment: Experiment, share: float = 1) -> float:
    """A rough forecast of the processor time that selecting takes in all the folds."""
    if (selection := experiment.selection) is None:
        return 0.0
    folds = folds_for(dataset, experiment)
    columns = len(experiment.features or dataset.features)
    repeats = folds.count * (share if experiment.folds == "loo" else 1)
    return repeats * forecast_seconds(selection, int(folds.smallest_training * share), columns)


def fit_model(
    experiment: Experiment, layout: Layout, X: Floats, y: Ints, groups: Ints, lasting: bool = False
) -> Estimator:
    """The experiment's model fitted on prepared rows."""
    context = replace(context_for(experiment, layout), lasting=lasting)
    return fit_estimator(experiment.spec, experiment.parameters, context, X, y, groups)


def stopped_early(estimator: Estimator) -> bool:
    """Whether a solver ran out of steps before it settled."""
    if hasattr(estimator, "converged_"):
        return not estimator.converged_
    parts = estimator, *getattr(estimator, "estimators_", ())
    return any(np.max(part.n_iter_) >= part.max_iter for part in parts if _solves(part))


def _solves(estimator: Estimator) -> bool:
    return hasattr(estimator, "solver") and hasattr(estimator, "n_iter_")


@contextmanager
def explaining_failure(experiment: Experiment) -> Iterator[None]:
    """Turn an estimator's refusal of the data into a message for the user."""
    try:
        with np.errstate(all="ignore"):
            yield
    except AssayError:
        raise
    except (ValueError, ArithmeticError, MemoryError) as error:
        reason = str(error).strip().split("\n")[0].split(". ")[0].rstrip(".") or "out of memory"
        raise AssayError(
            f"{experiment.spec.title} cannot be fitted to this data ({reason}). "
            "Try standard scaling, other settings or another model."
        ) from error


@dataclass(frozen=True)
class Fitted:
    """A model that is ready for new rows."""

    experiment: Experiment
    classes: tuple[str, ...]
    layout: Layout
    """The features that go in."""
    preparation: Preparation
    estimator: Estimator

    def probabilities(self, X: Floats) -> Floats:
        """For a feature matrix, one column per class. The label is the first of the greatest."""
        with explaining_failure(self.experiment):
            prepared = self.preparation.transform(X)
            return checked(probabilities(self.estimator, prepared, len(self.classes)))

    def predict_proba(self, frame: pd.DataFrame) -> Floats:
        """For rows that hold the features by name, one column per class."""
        sources = {column.name: column.sources for column in self.experiment.derived}
        features = list(zip(self.layout.names, self.layout.categories, strict=True))
        rows = new_rows(
            frame,
            (s for name, known in features if known is None for s in sources.get(name, [name])),
            (name for name, known in features if known is not None),
        )
        return self.probabilities(feature_matrix(rows, self.experiment, self.layout))


def checked(shares: Floats) -> Floats:
    if not np.isfinite(shares).all():
        raise ValueError(OVERFLOWED)
    return shares


def fit_matrix(
    experiment: Experiment,
    classes: tuple[str, ...],
    layout: Layout,
    X: Floats,
    y: Ints,
    groups: Ints,
    lasting: bool = False,
) -> Fitted:
    with explaining_failure(experiment):
        preparation = fit_preparation(experiment, layout, X, y, groups)
        prepared = preparation.transform(X)
        estimator = fit_model(experiment, preparation.layout, prepared, y, groups, lasting)
    return Fitted(experiment, classes, layout, preparation, estimator)


def fit(dataset: Dataset, experiment: Experiment | None = None) -> Fitted:
    """The experiment fitted on every row."""
    require_dataset(dataset)
    experiment, _ = resolve(dataset, experiment_or_default(experiment))
    layout = layout_for(dataset, experiment)
    X = feature_matrix(dataset.frame, experiment, layout)
    groups = folds_for(dataset, experiment).groups
    return fit_matrix(experiment, dataset.classes, layout, X, dataset.y, groups, lasting=True)


def resolve(dataset: Dataset, experiment: Experiment) -> tuple[Experiment, tuple[str, ...]]:
    """The experiment as it will really run on this dataset, and notes on what had to change."""
    room = folds_for(dataset, experiment).smallest_training
    parameters, notes = dict(experiment.parameters), []
    for parameter in experiment.spec.parameters:
        name = parameter.name
        if getattr(parameter, "counts_rows", False) and parameters[name] > room:
            notes.append(
                f"{name} is held to {room}, not {parameters[name]}, "
                f"because a training fold has only {room} rows."
            )
            parameters[name] = room
    layout = layout_for(dataset, experiment)
    selection, columns = experiment.selection, len(layout.names)
    expands = experiment.projects and any(layout.categorical)
    if selection and (selection.amount or 0) > columns and not expands:
        notes.append(
            f"{experiment.select} asks for more than the {count(columns, 'feature')} here."
        )
    experiment = replace(experiment, features=layout.names, parameters=parameters)
    return _with_judge_named(experiment), tuple(notes)
