"""What a reader must know about a score: what it rests on, and what a naive method would say."""

from dataclasses import replace

import pandas as pd

from assay.data.dataset import Dataset
from assay.evaluation.arguments import experiment_or_default, require_dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.folds import keeps_copies_together
from assay.evaluation.result import Evaluation
from assay.evaluation.runner import cross_validate

WORTH_SAYING = 0.02
"""The least gap in accuracy that gets a sentence. Fewer copies than this cannot open one."""


def evaluate(dataset: Dataset, experiment: Experiment | None = None) -> Evaluation:
    """Score an experiment by cross-validation, with every note that belongs beside the score."""
    require_dataset(dataset)
    result = cross_validate(dataset, experiment_or_default(experiment))
    notes = (*data_notes(dataset), *result.notes, copies_gap(dataset, result))
    return replace(result, notes=tuple(note for note in notes if note))


def data_notes(dataset: Dataset) -> tuple[str, ...]:
    return tuple(note for note in dict.fromkeys((dataset.caveat, *dataset.notes)) if note)


def with_caveat(export: pd.DataFrame, dataset: Dataset) -> pd.DataFrame:
    """A table to be saved, with a column that says so if its source was not really measured."""
    if not dataset.caveat:
        return export
    name = "note"
    while name in export or name in dataset.frame:
        name += "'"
    return export.assign(**{name: dataset.caveat})


def copies_gap(dataset: Dataset, result: Evaluation) -> str:
    """One sentence if letting copies cross the split raises the score, and else nothing."""
    if dataset.copies_by_chance or dataset.distinct_rows > (1 - WORTH_SAYING) * len(dataset):
        return ""
    together = keeps_copies_together(dataset, result.experiment)
    if not together and dataset.distinct_rows < 2:
        return ""
    other = replace(result.experiment, copies="apart" if together else "together")
    scores = result.accuracy.value, cross_validate(dataset, other).accuracy.value
    honest, naive = scores if together else reversed(scores)
    if naive - honest < WORTH_SAYING:
        return ""
    return f"{honest:.0%} on new samples; {naive:.0%} if copies may land on both sides of a split."
