import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.datasets import load_digits
from sklearn.neural_network import MLPClassifier

from assay.errors import AssayError
from assay.models.estimators import network
from assay.models.estimators.network import NetworkClassifier, Optimiser


@pytest.fixture(scope="module")
def digits():
    X, y = load_digits(return_X_y=True)
    return X[::2] / 16, y[::2], X[1::2] / 16, y[1::2]


@pytest.mark.parametrize("dropout", [0, 0.4])
@pytest.mark.parametrize("sizes", [(4, 5, 2), (3, 6, 5, 4, 3)])
def test_gradients_equal_finite_differences(sizes, dropout):
    random = np.random.default_rng(0)
    X, y = random.normal(size=(12, sizes[0])), random.integers(sizes[-1], size=12)
    weights = network.starting_weights(sizes, random)

    def signals(flat):
        same_masks = np.random.default_rng(1)
        return network.forward(network.as_layers(flat, sizes), X, dropout, same_masks)

    gradient = np.zeros_like(weights)
    layers, slopes = network.as_layers(weights, sizes), network.as_layers(gradient, sizes)
    network.backward(layers, signals(weights), np.eye(sizes[-1])[y], dropout, slopes)
    numerical = approx_fprime(weights, lambda flat: -np.log(signals(flat)[-1][range(12), y]).mean())
    assert np.abs(gradient).max() > 0.01
    assert gradient == pytest.approx(numerical, abs=1e-6)


@pytest.mark.parametrize("kind", ["adam", "rmsprop"])
def test_optimisers_follow_their_published_formulas(kind):
    ours, expected, m, v = np.zeros(3), np.zeros(3), 0, 0
    optimiser = Optimiser(kind, 0.01, ours)
    for t, g in enumerate(np.random.default_rng(0).normal(size=(20, 3)), start=1):
        optimiser.step(g)
        if kind == "adam":
            m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g**2
            expected -= 0.01 * (m / (1 - 0.9**t)) / np.sqrt(v / (1 - 0.999**t))
        else:
            v = 0.9 * v + 0.1 * g**2
            expected -= 0.01 * g / np.sqrt(v)
    assert ours == pytest.approx(expected, abs=1e-6)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_it_is_as_accurate_as_mlpclassifier(digits):
    X, y, new, truth = digits
    peer = MLPClassifier((64, 32), batch_size=56, learning_rate_init=0.003, max_iter=40)
    theirs = peer.set_params(random_state=0).fit(X, y).score(new, truth)
    for settings in ({}, {"optimiser": "rmsprop"}, {"dropout": 0.2}):
        assert NetworkClassifier(**settings).fit(X, y).score(new, truth) > theirs - 0.015


def test_dropout_keeps_the_mean_signal_and_is_off_when_predicting(digits):
    layers = [(np.ones((1, 4000)), np.zeros(4000)), (np.zeros((4000, 2)), np.zeros(2))]
    hidden = network.forward(layers, np.ones((1, 1)), 0.3, np.random.default_rng(0))[1]
    assert ((hidden == 0).mean(), hidden.mean()) == pytest.approx((0.3, 1), abs=0.03)
    model = NetworkClassifier(dropout=0.5, epochs=1).fit(*digits[:2])
    assert np.array_equal(model.predict_proba(digits[2]), model.predict_proba(digits[2]))


def test_a_pause_shows_the_network_that_so_many_epochs_give(digits):
    X, y, new, _ = digits
    model = NetworkClassifier(epochs=3, dropout=0.1)
    paused = [model.predict_proba(new) for _ in model.fit_in_steps(X, y)]
    assert np.array_equal(paused[1], model.set_params(epochs=2).fit(X, y).predict_proba(new))


def test_overflow_is_explained(digits):
    with pytest.raises(AssayError, match="Scale the features"):
        NetworkClassifier().fit(digits[0] * 1e60, digits[1])
