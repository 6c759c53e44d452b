import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from assay import AssayError, Experiment
from assay.evaluation.boundary import View, boundary, pixel_centres
from assay.evaluation.plane import plane_for, telling_pair


def grid(dataset, axes):
    xs, ys = np.meshgrid(*pixel_centres(plane_for(dataset, Experiment(), axes)))
    return np.c_[xs.ravel(), ys.ravel()]


@pytest.mark.parametrize(
    ("experiment", "estimator"),
    [
        (Experiment("svm", {"C": 10}), SVC(C=10, break_ties=True)),
        (Experiment("knn", {"k": 1}), KNeighborsClassifier(1)),
    ],
)
def test_a_refit_equals_predicting_every_pixel(blobs, experiment, estimator):
    model = make_pipeline(StandardScaler(), estimator).fit(blobs.matrix(["c", "a"]), blobs.y)
    labels = boundary(blobs, experiment, View(("c", "a"))).labels
    assert (labels.ravel() == model.predict(grid(blobs, ("c", "a")))).mean() > 0.997


@pytest.mark.parametrize("axes", [("b", "d"), None])
def test_a_slice_asks_the_full_model(blobs, axes):
    X, points = blobs.matrix(blobs.features), grid(blobs, axes)[::7]
    model = make_pipeline(StandardScaler(), SVC(break_ties=True)).fit(X, blobs.y)
    if axes:
        rows = np.tile(np.median(X, axis=0), (len(points), 1))
        rows[:, [1, 3]] = points
    else:
        rows = make_pipeline(StandardScaler(), PCA(2)).fit(X).inverse_transform(points)
    labels = boundary(blobs, Experiment("svm"), View(axes, refit=False)).labels
    assert (labels.ravel()[::7] == model.predict(rows)).mean() > 0.997


def test_a_categorical_axis_changes_only_between_categories(mixed):
    labels = boundary(mixed, Experiment(), View(("kind", "a"))).labels
    assert (labels[:, 5] == labels[:, 70]).mean() > 0.97
    assert (labels[:, 5] != labels[:, 150]).any()


def test_the_first_axes_are_informative_and_not_alike(blobs):
    assert len(set(telling_pair(blobs, Experiment()))) == 2
    with pytest.raises(AssayError, match="two features"):
        boundary(blobs, Experiment(features=["a"]), View())
