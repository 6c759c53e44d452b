"""What a selection keeps in each fold, and on all the rows."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace

from assay.data.correlation import Method
from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import (
    context_for,
    explaining_failure,
    feature_matrix,
    layout_for,
    selection_seconds,
)
from assay.evaluation.folds import folds_for
from assay.evaluation.runner import WHOLE, needs_process
from assay.evaluation.running.cache import PREPARED, RESULTS, Key, key_for
from assay.evaluation.running.scheduler import outcomes
from assay.evaluation.running.tasks import Task
from assay.features.choosing import choose
from assay.features.filter import Associations
from assay.features.outcome import Outcome
from assay.features.rows import Rows
from assay.features.selection import Selection

_LONG_SECONDS = 15
"""Shorter work without a model stays in this process, where its correlations are kept."""
Progress = Callable[[str, int, int], object]
"""Told the name of a stage, how many of its steps are done, and how many there are."""
Family = tuple[Experiment, Selection]
"""What selections that differ only in their amount have in common."""


def training_rows(dataset: Dataset, experiment: Experiment, fold: int = WHOLE) -> Rows:
    layout, folds = layout_for(dataset, experiment), folds_for(dataset, experiment)
    X = PREPARED.fetch(
        key_for(feature_matrix, dataset, layout.names),
        lambda: feature_matrix(dataset.frame, experiment, layout),
    )
    rows = Rows(X, dataset.y, folds.groups, context_for(experiment, layout))
    return rows if fold == WHOLE else rows.at(folds.split(fold)[0])


def associations(
    dataset: Dataset, experiment: Experiment, measure: Method, fold: int = WHOLE
) -> Associations:
    """Kept between calls, so that moving the cut-off computes no correlation again."""
    base = replace(candidates(dataset, experiment), keep=())
    return PREPARED.fetch(
        key_for(associations, dataset, base, measure, fold),
        lambda: Associations.of(training_rows(dataset, base, fold), measure),
    )


def candidates(dataset: Dataset, experiment: Experiment) -> Experiment:
    """The experiment with only what a selection depends on: no model, and its features named."""
    names = layout_for(dataset, experiment).names
    keep = [name for name in experiment.keep if name in names]
    return replace(experiment.with_model("knn"), features=names, select=None, keep=keep)


def choices(
    dataset: Dataset, experiments: Sequence[Experiment], progress: Progress
) -> list[dict[int, Outcome]]:
    """For each experiment, its outcome in every fold and under `WHOLE`."""
    found: dict[Experiment, dict[int, Outcome]] = {}
    families: dict[Family, list[Experiment]] = {}
    for experiment in dict.fromkeys(experiments):
        base, selection = candidates(dataset, experiment), experiment.selection
        folds = range(WHOLE, folds_for(dataset, experiment).count)
        if selection is None or experiment.projects:
            found[experiment] = dict.fromkeys(folds, Outcome(tuple(base.features or ()), {}))
        else:
            found[experiment] = RESULTS.get(_key(dataset, base, selection)) or {}
            if not found[experiment]:
                families.setdefault(_family(base, selection), []).append(experiment)
    work = [
        (base, members, fold, task)
        for (base, _), members in families.items()
        for fold, task in _tasks(dataset, base, members).items()
    ]
    if any(task.isolated for *_, task in work):  # The first fold may be long in coming.
        progress("Choosing features", 0, len(work))
    with closing(outcomes([task for *_, task in work])) as finished:
        for done, (position, answers, error) in enumerate(finished, 1):
            if error:
                raise error
            progress("Choosing features", done, len(work))
            base, members, fold, _ = work[position]
            for member, answer in zip(members, answers, strict=True):
                found[member][fold] = answer
                if len(found[member]) > folds_for(dataset, base).count:
                    RESULTS.put(_key(dataset, base, member.selection), found[member])
    return [found[experiment] for experiment in experiments]


def choosing_seconds(dataset: Dataset, experiments: Sequence[Experiment]) -> float:
    """A rough forecast of the processor time of the selections that are not yet done."""
    longest: dict[Family, float] = {}
    for experiment in experiments:
        if (selection := experiment.selection) and not experiment.projects:
            base = candidates(dataset, experiment)
            if RESULTS.get(_key(dataset, base, selection)) is None:
                family, seconds = _family(base, selection), selection_seconds(dataset, experiment)
                longest[family] = max(longest.get(family, 0), seconds)
    return sum(longest.values())


def choose_in_fold(
    dataset: Dataset, base: Experiment, selections: Sequence[Selection], fold: int
) -> list[Outcome]:
    with explaining_failure(base.with_model(selections[0].judge or base.model)):
        if selections[0].method == "correlation":
            known = associations(dataset, base, selections[0].measure, fold)
            found = [
                known.filter(each.amount or 1, base.keep, fold == WHOLE) for each in selections
            ]
        else:
            found = choose(training_rows(dataset, base, fold), selections, base.keep)
    # Only the reasons for the final set are read, and a wide table's take much room.
    return found if fold == WHOLE else [Outcome(each.kept, {}) for each in found]


def _tasks(dataset: Dataset, base: Experiment, members: Sequence[Experiment]) -> dict[int, Task]:
    selections = tuple(member.selection for member in members if member.selection)
    judge = selections[0].judge
    seconds = max(selection_seconds(dataset, member) for member in members)
    isolated = needs_process(base.with_model(judge), seconds) if judge else seconds > _LONG_SECONDS
    return {
        fold: Task(choose_in_fold, dataset, (base, selections, fold), isolated)
        for fold in range(WHOLE, folds_for(dataset, base).count)
    }


def _family(base: Experiment, selection: Selection) -> Family:
    return base, replace(selection, amount=None)


def _key(dataset: Dataset, base: Experiment, selection: Selection | None) -> Key:
    return key_for(choices, dataset, base, selection)
