"""Forward selection on the beans, against scikit-learn's `SequentialFeatureSelector`."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from assay.data.dataset import Dataset
from assay.data.loading import load
from assay.data.splitting import draw
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import fit
from assay.evaluation.running.scheduler import results
from assay.evaluation.running.tasks import Task
from benchmarks.timing import DATA, Result, afresh, timed

KEPT = 8
SPLITS = 8
"""One split's accuracies differ by up to a point through luck alone."""
TOLERANCE = 0.004
"""About two standard errors of the mean difference."""


def run() -> Iterator[Result]:
    beans = load(DATA / "beans.csv")
    # The peer's workers are started before the clock is.
    warming = SequentialFeatureSelector(GaussianNB(), n_features_to_select=1, n_jobs=2)
    warming.fit(beans.matrix(beans.features[:2]), beans.y)
    for model, peer in (("bayes", GaussianNB()), ("knn", KNeighborsClassifier())):
        experiment = Experiment(model, select=f"forward:{KEPT}")
        found = np.array([_on_split(beans, experiment, peer, seed) for seed in range(SPLITS)])
        ours, theirs = np.median(found[:, :2], axis=0).tolist()
        accuracy, peer_accuracy = found[:, 2:].mean(axis=0).tolist()
        yield Result(
            f"Forward selection of {KEPT} bean features: {experiment.spec.title}",
            "SequentialFeatureSelector(n_jobs=2)",
            ours,
            theirs,
            target=3,
            agree=accuracy >= peer_accuracy - TOLERANCE,
            detail=f"five inner folds each; over {SPLITS} splits the sets score {accuracy:.1%} and "
            f"{peer_accuracy:.1%} on a quarter of the rows that neither saw"
            + "; Assay searches on a sample of 2,500 rows"
            * (model == "knn"),
        )


def _on_split(beans: Dataset, experiment: Experiment, peer: Any, seed: int) -> list[float]:
    """Assay's seconds and the peer's, then the held-out accuracy of the set that each chose."""
    held = draw(beans.y, beans.copies, 0.25, seed=seed + 1)
    # The file is sorted by size within a variety, which would skew the peer's unshuffled folds.
    training = beans.take(np.random.RandomState(seed + 1).permutation(np.flatnonzero(~held)))
    test = beans.take(np.flatnonzero(held))
    X = StandardScaler().fit_transform(training.matrix(training.features))

    def ours() -> Sequence[str]:
        return list(results([Task(fit, training, (experiment,))])[0].preparation.chosen)

    def theirs() -> Sequence[str]:
        search = SequentialFeatureSelector(peer, n_features_to_select=KEPT, n_jobs=2)
        return [training.features[i] for i in search.fit(X, training.y).get_support(indices=True)]

    def held_out(names: Sequence[str]) -> float:
        fitted = make_pipeline(StandardScaler(), peer).fit(training.matrix(names), training.y)
        return float(fitted.score(test.matrix(names), test.y))

    (seconds, chosen), (peer_seconds, peer_chosen) = afresh(ours), timed(theirs)
    return [seconds, peer_seconds, held_out(chosen), held_out(peer_chosen)]
