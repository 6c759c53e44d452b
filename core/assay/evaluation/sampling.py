"""A part of a table that stands in for it when the whole would take minutes."""

from collections.abc import Sequence

import numpy as np

from assay.data.dataset import Dataset
from assay.data.splitting import draw
from assay.evaluation.experiment import Experiment
from assay.evaluation.runner import expected_seconds
from assay.evaluation.running.cache import cached
from assay.evaluation.running.scheduler import SCHEDULER

FEWEST_ROWS = 200
_LONG_ROWS = 20_000
_GLIMPSE_SECONDS, _NOTICEABLE_SECONDS = 0.1, 0.8


def sample(dataset: Dataset, rows: int) -> Dataset:
    """About this many rows, with the classes in proportion. Always the same ones."""
    return dataset if rows >= len(dataset) else _part(dataset, rows)


@cached
def _part(dataset: Dataset, rows: int) -> Dataset:
    return dataset.take(np.flatnonzero(draw(dataset.y, None, rows / len(dataset), seed=0)))


def waiting_seconds(dataset: Dataset, experiments: Sequence[Experiment], share: float = 1) -> float:
    """A rough forecast of the wait for these results."""
    work = sum(expected_seconds(dataset, experiment, share) for experiment in experiments)
    return work / SCHEDULER.pool.slots


def glimpse(dataset: Dataset, experiments: Sequence[Experiment]) -> Dataset | None:
    """A sample that is scored in a moment, if a long table would keep a visitor waiting."""
    if len(dataset) < _LONG_ROWS or waiting_seconds(dataset, experiments) < _NOTICEABLE_SECONDS:
        return None
    rows = rows_within(dataset, experiments, _GLIMPSE_SECONDS)
    share = rows / len(dataset)
    quick = waiting_seconds(dataset, experiments, share) < _NOTICEABLE_SECONDS
    return sample(dataset, rows) if quick and share <= 0.1 else None


def rows_within(dataset: Dataset, experiments: Sequence[Experiment], seconds: float) -> int:
    """The round number of rows that can be scored in about this much processor time."""
    sizes = (lead * 10**power for power in range(6, 1, -1) for lead in (5, 2, 1))
    for rows in (size for size in sizes if FEWEST_ROWS < size < len(dataset)):
        share = rows / len(dataset)
        if sum(expected_seconds(dataset, each, share) for each in experiments) <= seconds:
            return int(rows)
    return FEWEST_ROWS
