"""Assay's own estimators on the beans: C4.5 against J48, and the network against MLPClassifier."""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.model_selection import cross_val_predict
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from assay.data.dataset import Dataset
from assay.data.loading import load
from assay.evaluation.experiment import Experiment
from assay.evaluation.folds import folds_for
from assay.evaluation.inside import describe_tree
from assay.evaluation.runner import cross_validate
from assay.evaluation.running.cache import forget
from benchmarks.timing import DATA, Result, timed
from benchmarks.weka import EXAMPLES, JAR, Table, j48_figures, run_tree

REPEATS = 3


def run() -> Iterator[Result]:
    beans = load(DATA / "beans.csv")
    if JAR.exists():
        yield _c45(beans)
    yield _network(beans)


def _c45(beans: Dataset) -> Result:
    def ours() -> tuple[tuple[int, ...], float]:
        forget()
        dataset, experiment = load(DATA / "beans.csv"), Experiment("c45")
        tree = describe_tree(dataset, experiment)
        figures = len(tree.leaves), len(tree.nodes), round(tree.training_accuracy * len(dataset))
        return figures, cross_validate(dataset, experiment).accuracy.value

    with TemporaryDirectory() as folder:
        table = Table(beans.matrix(beans.features), beans.y, [0] * len(beans.features))
        path = table.write(Path(folder) / "beans.arff")
        peer_seconds, printed = timed(lambda: run_tree("J48", path), REPEATS)
    start_up, _ = timed(lambda: run_tree("J48", EXAMPLES / "weather.nominal.arff"), REPEATS)
    seconds, (figures, accuracy) = timed(ours, REPEATS)
    theirs = float(re.findall(r"Correctly Classified Instances\s+\d+\s+(\S+)", printed)[-1]) / 100
    return Result(
        "C4.5 on the beans: read, 10 folds and a full tree",
        "Weka J48, less Java's start-up",
        seconds,
        peer_seconds - start_up,
        target=2,
        agree=figures == j48_figures(printed) and abs(accuracy - theirs) < 0.01,
        detail=f"the same leaves, nodes and training accuracy; {accuracy:.1%} against "
        f"{theirs:.1%}, each on its own folds",
    )


def _network(beans: Dataset) -> Result:
    experiment = Experiment("network")
    settings, splits = experiment.parameters, folds_for(beans, experiment).splits()
    peer = MLPClassifier(
        tuple(map(int, settings["layers"].split("-"))),
        batch_size=256,
        learning_rate_init=settings["learning_rate"],
        max_iter=settings["epochs"],
        n_iter_no_change=settings["epochs"],
        random_state=0,
    )
    X, pipeline = (
        beans.matrix(beans.features).astype(np.float32),
        make_pipeline(StandardScaler(), peer),
    )

    def ours() -> float:
        forget()
        return cross_validate(beans, experiment).accuracy.value

    seconds, accuracy = timed(ours, REPEATS)
    peer_seconds, labels = timed(
        lambda: cross_val_predict(pipeline, X, beans.y, cv=splits, n_jobs=-1), REPEATS
    )
    theirs = float((labels == beans.y).mean())
    return Result(
        "Network on the beans, 10 folds",
        "MLPClassifier in single precision, on all cores",
        seconds,
        peer_seconds,
        target=2,
        agree=accuracy > theirs - 0.005,
        detail=f"{accuracy:.1%} against {theirs:.1%}, with the same layers, epochs and folds",
    )
