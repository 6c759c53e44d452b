import json

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from assay.charts.lessons.stage import stage_values
from assay.data.catalogue import load_sample
from assay.errors import AssayError
from assay.evaluation.experiment import Experiment
from assay.evaluation.honesty import evaluate
from assay.evaluation.plane import plane_for
from assay.learn.choosing_k import GRID, choosing_k, view_limits
from assay.learn.editing import Edits, edited
from assay.learn.new_point import ballot
from assay.learn.shapes import FEATURES, SHAPES, shape, simulated

WINE_AXES = ("chlorides", "total sulfur dioxide")


@pytest.mark.parametrize(
    ("sample", "axes", "weights"),
    [("wine", WINE_AXES, "uniform"), ("students", ("Science", "Maths"), "distance")],
)
def test_every_k_has_the_workbenchs_numbers(sample, axes, weights):
    dataset = load_sample(sample)
    experiment = Experiment("knn", {"k": 50, "weights": weights}, axes)
    scores = choosing_k(dataset, experiment, axes).scores
    for k in range(1, 51):
        result = evaluate(dataset, experiment.with_parameters(k=k))
        assert scores.validation[k - 1] == result.accuracy
        assert (scores.confusion[k - 1] == result.confusion).all()


@pytest.mark.parametrize(
    ("weights", "metric"), [("uniform", "euclidean"), ("distance", "manhattan")]
)
def test_the_boundary_and_the_vote_are_scikit_learns(weights, metric):
    moons, axes = shape("moons"), FEATURES[::-1]
    experiment = Experiment("knn", {"k": 30, "weights": weights, "metric": metric})
    lesson, vote = choosing_k(moons, experiment, axes), ballot(moons, experiment, axes, (0.1, 0.4))
    xs, ys = (
        np.linspace(*ends, n) for ends, n in zip(lesson.plane.limits, GRID[::-1], strict=True)
    )
    pixels = np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2)
    for k in (1, 8, 30):
        model = make_pipeline(
            StandardScaler(), KNeighborsClassifier(k, weights=weights, metric=metric)
        )
        model.fit(moons.matrix(axes), moons.y)
        assert np.mean(lesson.regions[k - 1].ravel() == model.predict(pixels)) > 0.999
        assert vote.shares[k - 1] == pytest.approx(model.predict_proba([[0.1, 0.4]])[0])
        assert lesson.scores.training[k - 1] == model.score(moons.matrix(axes), moons.y)


def test_ties_are_marked():
    ring = {"x1": np.array([1.0, -1, 0, 0, 5, 6]), "x2": np.array([0.0, 0, 2, -2, 5, 6])}
    dataset = simulated("Ring", ring, np.arange(6) % 2)
    vote = ballot(dataset, Experiment("knn", {"k": 4}, scale="none"), FEATURES, (0.0, 0.0))
    assert vote.tied_distances() == [True, True, True, True, False]
    assert "last place is tied" in vote.verdict(1)
    assert vote.verdict(2) == "A tie between A and B. The first class, A, takes it."


def test_every_k_on_the_wine_is_a_small_download():
    wine, experiment = load_sample("wine"), Experiment("knn", {"k": 50}, WINE_AXES)
    limits = view_limits(plane_for(wine, experiment, WINE_AXES))
    assert len(json.dumps(stage_values(wine, experiment, WINE_AXES, limits))) < 100_000


@pytest.mark.parametrize("name", SHAPES)
def test_shapes_are_simulated_learnable_and_as_imbalanced_as_asked(name):
    dataset = shape(name, 500, 0.05, 0.2)
    assert "simulated" in dataset.caveat
    assert np.bincount(dataset.y).tolist() == [400, 100]
    assert evaluate(dataset).accuracy.value > 0.95


def test_edits_survive_a_link_and_leave_the_table_alone():
    salt = load_sample("salt")
    axes, line = salt.features[:2], int(salt.frame.index[0])
    edits = (
        Edits().adding(1, 2, 0).adding(-3.5, 1e-7, 1).adding(5, 6, 2).removing(-1).removing(line)
    )
    assert Edits.from_text(edits.to_text()) == edits == Edits(((-3.5, 1e-7, 1), (5, 6, 2)), (line,))
    changed = edited(salt, axes, edits)
    assert (len(salt), len(changed)) == (350, 351)
    assert changed.matrix(axes)[-1].tolist() == [5, 6]
    assert changed.y[-2:].tolist() == [1, 2]


@pytest.mark.parametrize(
    "text", ["1_2", "one", "1_nan_0", "1_2_7", "~".join(map(str, range(1, 19)))]
)
def test_edits_that_cannot_be_made_get_a_message(text):
    with pytest.raises(AssayError):
        edited(shape("moons", 20), FEATURES, Edits.from_text(text))
