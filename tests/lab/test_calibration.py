import numpy as np
import pytest
from sklearn.metrics import log_loss

from assay.data.loading import load
from assay.evaluation.experiment import Experiment
from assay.lab.calibration import Calibration, calibrate
from benchmarks.coverage import held_out


def overconfident(rows, seed):
    """True probabilities, labels drawn from them, and scores that are their cubes."""
    random = np.random.RandomState(seed)
    true = random.dirichlet([2, 2, 2], rows)
    labels = (random.rand(rows, 1) > true.cumsum(axis=1)).sum(axis=1)
    return true, labels, true**3 / (true**3).sum(axis=1, keepdims=True)


def test_known_probabilities_are_recovered_and_no_suggestion_changes():
    _, labels, raw = overconfident(5000, 0)
    calibration = calibrate(raw, labels, np.arange(5000))
    true, labels, raw = overconfident(5000, 1)
    shares = calibration.probabilities(raw)
    assert np.abs(shares - true).mean() < 0.015
    assert log_loss(labels, shares) < log_loss(labels, raw) - 0.1
    assert (shares.argmax(axis=1) == raw.argmax(axis=1)).all()
    assert calibration.plausible(shares)[np.arange(5000), labels].mean() == pytest.approx(
        0.9, abs=0.02
    )


def test_copies_add_no_confidence():
    truth = np.repeat([0, 1] * 4, 50)
    raw = np.eye(2)[truth]
    calibration = calibrate(raw, truth, np.arange(400) // 50)
    shares = calibration.probabilities(raw)
    assert calibration.plausible(shares).all()
    assert shares.max() < 0.96


def test_a_doubtful_answer_of_a_good_model_is_never_a_single_grade():
    sets = Calibration(0.01, 1, 0.99).plausible(np.array([[0.5, 0.45, 0.05], [0.02, 0.95, 0.03]]))
    assert sets.tolist() == [[True, True, False], [False, True, False]]


@pytest.mark.parametrize(
    ("file", "target", "model", "splits"),
    [
        ("salt.csv", "Grade", "knn", 30),
        ("salt.csv", "Grade", "logistic", 20),
        ("beans.csv", "Class", "knn", 2),
        ("wine.csv", "colour", "knn", 3),
    ],
)
def test_sets_cover_real_held_out_samples(shared, file, target, model, splits):
    dataset = load(shared(f"data/{file}"), target=target)
    coverage, size, _ = held_out(dataset, Experiment(model), splits)
    assert coverage >= 0.87
    assert size < len(dataset.classes)
