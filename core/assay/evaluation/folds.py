"""Which rows each fold learns from and which it scores."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from assay.arrays import Ints
from assay.data.dataset import Dataset
from assay.data.splitting import deal, draw
from assay.errors import AssayError
from assay.evaluation.experiment import Experiment
from assay.evaluation.running.cache import cached
from assay.words import count


@dataclass(frozen=True)
class Folds:
    assignment: Ints
    """The fold that scores each row, or -1 for the training rows of a hold-out."""
    groups: Ints
    """Rows with the same number stay together."""
    count: int
    smallest_training: int
    title: str
    notes: tuple[str, ...]

    def split(self, fold: int) -> tuple[Ints, Ints]:
        """The positions of the training rows and of the scored rows."""
        scored = self.assignment == fold
        return np.flatnonzero(~scored), np.flatnonzero(scored)

    def splits(self) -> list[tuple[Ints, Ints]]:
        """Every split, as scikit-learn's `cv` takes them."""
        return [self.split(fold) for fold in range(self.count)]


def folds_for(dataset: Dataset, experiment: Experiment) -> Folds:
    """The folds depend on no feature, preparation or model, so any two results pair up."""
    together = keeps_copies_together(dataset, experiment)
    return _folds(dataset, experiment.folds, experiment.holdout, together, experiment.seed)


def keeps_copies_together(dataset: Dataset, experiment: Experiment) -> bool:
    if experiment.copies == "auto":
        return not dataset.copies_by_chance
    return experiment.copies == "together"


@cached
def _folds(
    dataset: Dataset, wanted: int | str, holdout: float | None, together: bool, seed: int
) -> Folds:
    groups = _groups(dataset, together)
    available = int(groups.max()) + 1
    if available < 2:
        cause = f"have the same '{dataset.group}', or are linked by copies" if dataset.group else ""
        raise AssayError(
            f"All rows {cause or 'are copies of one sample'}, so none is left to test a model on."
        )
    notes: tuple[str, ...] = ()
    if holdout is not None:
        scored = draw(dataset.y, groups, holdout, seed)
        if scored.all() or not scored.any():
            raise AssayError(f"There are too few samples to hold out {holdout:.0%}. Use folds.")
        assignment, parts, title = np.where(scored, 0, -1), 1, f"{holdout:.0%} hold-out"
    else:
        parts = available if wanted == "loo" else min(int(wanted), available)
        assignment = deal(dataset.y, groups, parts, seed)
        title = "leave-one-out" if wanted == "loo" else f"{parts} folds"
        if wanted not in ("loo", parts):
            samples = count(available, "separate sample")
            notes = (f"There are only {samples}, so {parts} folds were used, not {wanted}.",)
    smallest = len(dataset) - int(np.bincount(assignment[assignment >= 0]).max())
    return Folds(assignment, groups, parts, smallest, title, notes)


def _groups(dataset: Dataset, together: bool) -> Ints:
    """Rows linked by being copies or by the user's group column, directly or through others."""
    samples = dataset.copies if together else np.arange(len(dataset))
    if dataset.group is None:
        return samples
    lots = dataset.frame[dataset.group].factorize()[0]
    known, first_lot = lots >= 0, samples.max() + 1
    size = first_lot + lots.max() + 1
    links = coo_array(
        (np.ones(known.sum()), (samples[known], first_lot + lots[known])), shape=(size, size)
    )
    return connected_components(links, directed=False)[1][samples].astype(np.intp)
