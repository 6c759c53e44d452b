"""Where kNN fails: a rare class is outvoted, and useless features drown the useful ones."""

from dataclasses import dataclass

import numpy as np

from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.runner import evaluations
from assay.evaluation.running.cache import cached
from assay.evaluation.running.scheduler import results
from assay.evaluation.running.tasks import Task
from assay.learn.choosing_k import largest_k
from assay.learn.variants import with_noise
from assay.words import count

NOISE_COLUMNS = (0, 1, 2, 5, 10, 20, 35, 50, 75, 100)


@dataclass(frozen=True)
class RareClass:
    """Each list has one entry for each k, from 1 up."""

    name: str
    share: float
    accuracy: list[float]
    found: list[float]
    """The share of the rare class's rows that equal votes get right."""
    found_weighted: list[float]

    def sentences(self, k: int) -> list[str]:
        plain, weighted = self.found[k - 1], self.found_weighted[k - 1]
        effect = "more" if weighted > plain else "fewer" if weighted < plain else "just as many"
        return [
            f"{self.name} is {self.share:.0%} of the rows. At k = {k}, accuracy is "
            f"{self.accuracy[k - 1]:.0%}, and equal votes find {plain:.0%} of {self.name}.",
            f"Giving near neighbours more say finds {effect}: {weighted:.0%}.",
            f"From k = 1 to {len(self.found)}, the share found goes from {self.found[0]:.0%} to "
            f"{self.found[-1]:.0%}, while accuracy goes from {self.accuracy[0]:.0%} to "
            f"{self.accuracy[-1]:.0%}.",
        ]


@cached
def rare_class(dataset: Dataset, seed: int) -> RareClass:
    sizes = np.bincount(dataset.y)
    rare = int(np.where(sizes > 0, sizes, len(dataset)).argmin())
    most = largest_k(dataset, Experiment(seed=seed), 50)
    tried = [
        Experiment(parameters={"k": k + 1, "weights": weights}, seed=seed)
        for weights in ("uniform", "distance")
        for k in range(most)
    ]
    accuracy, found = [0.0] * len(tried), [0.0] * len(tried)
    for index, result in evaluations(dataset, tried):
        accuracy[index] = result.accuracy.value
        found[index] = float(result.confusion[rare, rare] / sizes[rare])
    share = float(sizes[rare] / len(dataset))
    return RareClass(dataset.classes[rare], share, accuracy[:most], found[:most], found[most:])


@dataclass(frozen=True)
class Drowning:
    """Each list has one entry for each of `NOISE_COLUMNS`."""

    real: int
    accuracy: list[float]
    selected: list[float]
    """The accuracy when each fold first keeps as many features as there are real ones."""
    baseline: float

    def sentences(self, columns: int) -> list[str]:
        at = NOISE_COLUMNS.index(columns)
        return [
            f"On its {count(self.real, 'own feature')} kNN scores {self.accuracy[0]:.0%}. With "
            f"{count(columns, 'column')} of simulated noise beside them it scores "
            f"{self.accuracy[at]:.0%}; always answering the commonest class scores "
            f"{self.baseline:.0%}.",
            f"Every feature has an equal part in the distance, and {columns:,} of "
            f"{columns + self.real:,} now say nothing. Keeping the best {self.real:,} inside each "
            f"fold gives {self.selected[at]:.0%}.",
        ]


def drowning(dataset: Dataset, k: int, seed: int) -> Drowning:
    slow = len(dataset.features) > max(NOISE_COLUMNS)
    found: Drowning = results([Task(_drowning, dataset, (k, seed), isolated=slow)])[0]
    return found


def _drowning(dataset: Dataset, k: int, seed: int) -> Drowning:
    noisy, real = with_noise(dataset, max(NOISE_COLUMNS), seed), len(dataset.features)
    tried = [
        Experiment("knn", {"k": k}, noisy.features[: real + columns], select=select, seed=seed)
        for select in (None, f"best:{real}")
        for columns in NOISE_COLUMNS
    ]
    found = dict(evaluations(noisy, tried))
    scores = [found[index].accuracy.value for index in range(len(tried))]
    half = len(NOISE_COLUMNS)
    return Drowning(real, scores[:half], scores[half:], found[0].baseline_accuracy)
