"""How often the plausible grades hold the true one, on real samples that a model never saw."""

import numpy as np

from assay.data.dataset import Dataset
from assay.data.loading import load
from assay.data.splitting import draw
from assay.evaluation.experiment import Experiment
from assay.lab.model import refit, standard_experiment, train
from benchmarks.timing import DATA

TABLES = (("salt.csv", "Grade", 30), ("beans.csv", "Class", 3), ("wine.csv", "colour", 3))
"""Each with its target and its number of splits."""


def held_out(dataset: Dataset, experiment: Experiment, splits: int) -> list[float]:
    """Mean coverage, set size and share with several grades, holding out a quarter each time."""
    figures = []
    for seed in range(splits):
        out = draw(dataset.y, dataset.copies, 0.25, seed)
        model, _ = train(dataset.take(np.flatnonzero(~out)), experiment, "coverage")
        raw = refit(model.dataset, model.experiment).predict_proba(dataset.frame[out])
        sets = model.calibration.plausible(model.calibration.probabilities(raw))
        covered, sizes = sets[np.arange(len(sets)), dataset.y[out]], sets.sum(axis=1)
        figures.append([covered.mean(), sizes.mean(), (sizes > 1).mean()])
    return [float(mean) for mean in np.mean(figures, axis=0)]


def main() -> None:
    print("| Table | Model | Splits | Coverage | Mean set size | More than one grade |")
    print("|---|---|--:|--:|--:|--:|")
    for file, target, splits in TABLES:
        dataset = load(DATA / file, target=target)
        for experiment in (standard_experiment(dataset), Experiment("knn")):
            coverage, size, several = held_out(dataset, experiment, splits)
            print(
                f"| {file} | `{experiment.model}` | {splits} | {coverage:.1%} | "
                f"{size:.2f} of {len(dataset.classes)} | {several:.0%} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
