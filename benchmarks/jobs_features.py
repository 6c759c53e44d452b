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
from assay.evaluation.running.cache import forget
from assay.evaluation.running.scheduler import results
from assay.evaluation.running.tasks import Task
from benchmarks.timing import DATA, Result, timed

KEPT = 8
TOLERANCE = 0.005
"""About one standard error of an accuracy on the held-out beans."""


def run() -> Iterator[Result]:
    beans = load(DATA / "beans.csv")
    held = draw(beans.y, beans.copies, 0.25, seed=1)
    # The file is sorted by size within a variety, which would skew the peer's unshuffled folds.
    training = beans.take(np.random.RandomState(1).permutation(np.flatnonzero(~held)))
    test = beans.take(np.flatnonzero(held))
    yield _forward("bayes", GaussianNB(), training, test)
    yield _forward("knn", KNeighborsClassifier(), training, test)


def _forward(model: str, peer: Any, training: Dataset, test: Dataset) -> Result:
    experiment = Experiment(model, select=f"forward:{KEPT}")
    X = StandardScaler().fit_transform(training.matrix(training.features))

    def ours() -> Sequence[str]:
        forget()
        return list(results([Task(fit, training, (experiment,))])[0].preparation.chosen)

    def theirs() -> Sequence[str]:
        search = SequentialFeatureSelector(peer, n_features_to_select=KEPT, n_jobs=2)
        return [training.features[i] for i in search.fit(X, training.y).get_support(indices=True)]

    def held_out(names: Sequence[str]) -> float:
        fitted = make_pipeline(StandardScaler(), peer).fit(training.matrix(names), training.y)
        return float(fitted.score(test.matrix(names), test.y))

    # The peer's workers are started before the clock is.
    SequentialFeatureSelector(peer, n_features_to_select=1, n_jobs=2).fit(X[:, :2], training.y)
    seconds, chosen = timed(ours, 3)
    peer_seconds, peer_chosen = timed(theirs)
    accuracy, peer_accuracy = held_out(chosen), held_out(peer_chosen)
    return Result(
        f"Forward selection of {KEPT} bean features: {experiment.spec.title}",
        "SequentialFeatureSelector(n_jobs=2)",
        seconds,
        peer_seconds,
        target=3,
        agree=accuracy >= peer_accuracy - TOLERANCE,
        detail=f"five inner folds each; the sets score {accuracy:.1%} and {peer_accuracy:.1%} on "
        "a quarter of the rows that neither saw"
        + "; Assay searches on a sample of 2,500 rows"
        * (model == "knn"),
    )
