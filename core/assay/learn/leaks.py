"""Three ways to get a better score than a model deserves, each beside the honest score."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import fit
from assay.evaluation.metrics import Score
from assay.evaluation.runner import cross_validate
from assay.evaluation.running.scheduler import results
from assay.evaluation.running.tasks import Task
from assay.learn.shapes import simulated
from assay.learn.variants import with_copies, with_row_number
from assay.words import count

NOISE_ROWS = 60
PICKED = 10


@dataclass(frozen=True)
class Leak:
    name: str
    honest: Score
    leaky: Score
    told: str

    @property
    def sentence(self) -> str:
        gain = round(100 * self.leaky.value) - round(100 * self.honest.value)
        if gain < 1:
            return f"{self.told} Here that gains nothing."
        return f"{self.told} That is {count(gain, 'point')} that new samples would not give."


def copies_leak(dataset: Dataset, times: int, seed: int) -> Leak:
    """Every row is entered `times` times, and one nearest neighbour answers."""
    copied = with_copies(dataset, times)
    honest, leaky = (
        cross_validate(copied, Experiment(parameters={"k": 1}, copies=rule, seed=seed)).accuracy
        for rule in ("together", "apart")
    )
    told = (
        f"With {copied.distinct_rows:,} distinct rows among {len(copied):,}, the nearest neighbour "
        f"scores {honest.value:.0%}, but {leaky.value:.0%} if copies may land in different folds."
    )
    return Leak("Copies", honest, leaky, told)


def row_number_leak(dataset: Dataset, by_class: bool, seed: int) -> Leak:
    honest, leaky = (
        cross_validate(table, Experiment(seed=seed)).accuracy
        for table in (dataset, with_row_number(dataset, by_class))
    )
    told = (
        f"In a file {'sorted by class' if by_class else 'in this order'}, using the row number as "
        f"a feature takes kNN from {honest.value:.0%} to {leaky.value:.0%}."
    )
    return Leak("A row number", honest, leaky, told)


def selection_leak(columns: int, seed: int) -> Leak:
    """The classes are coin tosses, so the true accuracy of any model is a half."""
    # As one task it is over in a thread before a worker process for its folds could start.
    leak: Leak = results([Task(_selection_leak, _pure_noise(columns, seed), (seed,))])[0]
    return leak


def _selection_leak(noise: Dataset, seed: int) -> Leak:
    inside = Experiment(select=f"anova:{PICKED}", seed=seed)
    before = replace(inside, select=None, features=fit(noise, inside).preparation.chosen)
    honest, leaky = (cross_validate(noise, each).accuracy for each in (inside, before))
    told = (
        f"Of {len(noise.features):,} columns of simulated noise, the best {PICKED} score "
        f"{leaky.value:.0%} if picked on all {NOISE_ROWS} rows, and {honest.value:.0%} if picked "
        "inside each fold."
    )
    return Leak("Selecting first", honest, leaky, told)


@lru_cache(8)
def _pure_noise(columns: int, seed: int) -> Dataset:
    noise = np.random.RandomState(seed).randn(columns, NOISE_ROWS)
    features = {f"noise {number}": values for number, values in enumerate(noise, 1)}
    return simulated("Noise", features, np.arange(NOISE_ROWS) % 2)
