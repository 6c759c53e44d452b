"""A dense network with dropout and RMSprop, which scikit-learn's lacks."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Self

import numpy as np

from assay.arrays import Floats, Ints
from assay.errors import AssayError
from assay.models.estimators.base import Classifier

Layers = list[tuple[Floats, Floats]]
"""Each layer's weights and biases."""


class NetworkClassifier(Classifier):
    """ReLU layers and a softmax, trained on cross-entropy in shuffled batches.

    Training is in single precision, and every layer is a view of one flat vector, so that the
    optimiser's step is a handful of array operations however deep the network is.
    """

    def __init__(
        self,
        layers: Sequence[int] = (64, 32),
        optimiser: str = "adam",
        dropout: float = 0.0,
        epochs: int = 40,
        learning_rate: float = 0.003,
        batch_size: int | None = None,
        random_state: int = 0,
    ) -> None:
        self.layers = layers
        self.optimiser = optimiser
        self.dropout = dropout
        self.epochs = epochs
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.random_state = random_state

    def fit(self, X: Floats, y: Ints) -> Self:
        for _ in self.fit_in_steps(X, y):
            pass
        return self

    def fit_in_steps(self, X: Floats, y: Ints) -> Iterator[int]:
        """Train, pausing after each epoch to give its number. It can predict during a pause."""
        X, y = self._training_rows(X, y)
        random = np.random.default_rng(self.random_state)
        self.sizes_ = (X.shape[1], *self.layers, len(self.classes_))
        self.weights_ = starting_weights(self.sizes_, random).astype(np.float32)
        gradient = np.zeros_like(self.weights_)
        layers, slopes = as_layers(self.weights_, self.sizes_), as_layers(gradient, self.sizes_)
        optimiser = Optimiser(self.optimiser, self.learning_rate, self.weights_)
        # Small tables need small batches to get enough steps out of an epoch.
        batch = self.batch_size or int(np.clip(len(X) // 16, 8, 256))
        with np.errstate(over="ignore"):
            inputs = np.ascontiguousarray(X, dtype=np.float32)
        targets = np.eye(len(self.classes_), dtype=np.float32)[y]
        for epoch in range(1, self.epochs + 1):
            order = random.permutation(len(X))
            rows, wanted = inputs.take(order, axis=0), targets.take(order, axis=0)
            with np.errstate(over="ignore", invalid="ignore"):
                for start in range(0, len(X), batch):
                    part = slice(start, start + batch)
                    signals = forward(layers, rows[part], self.dropout, random)
                    backward(layers, signals, wanted[part], self.dropout, slopes)
                    optimiser.step(gradient)
            if not np.isfinite(self.weights_).all():
                raise AssayError(
                    "The network's weights grew without limit. "
                    "Scale the features, or lower the learning rate."
                )
            yield epoch

    def predict_proba(self, X: Floats) -> Floats:
        X = self._new_rows(X)
        layers = as_layers(self.weights_.astype(float), self.sizes_)
        return np.vstack([forward(layers, X[i : i + 2048])[-1] for i in range(0, len(X), 2048)])


def as_layers(flat: Floats, sizes: Sequence[int]) -> Layers:
    """Views of one vector as the weights and biases between layers of these sizes."""
    layers, start = [], 0
    for before, after in pairwise(sizes):
        block = flat[start : start + (before + 1) * after].reshape(before + 1, after)
        layers.append((block[:-1], block[-1]))
        start += block.size
    return layers


def starting_weights(sizes: Sequence[int], random: np.random.Generator) -> Floats:
    """Glorot's uniform weights. Biases start above zero, so a narrow layer is not born dead."""
    flat = np.full(sum((before + 1) * after for before, after in pairwise(sizes)), 0.1)
    for weights, _ in as_layers(flat, sizes):
        weights[:] = random.uniform(-1, 1, weights.shape) * np.sqrt(6 / sum(weights.shape))
    return flat


def forward(
    layers: Layers, rows: Floats, dropout: float = 0, random: np.random.Generator | None = None
) -> list[Floats]:
    """The rows, each hidden layer's output, and last the probabilities."""
    signals = [rows]
    for weights, biases in layers[:-1]:
        signal = signals[-1] @ weights
        signal += biases
        np.maximum(signal, 0, out=signal)
        if dropout and random is not None:
            signal *= random.random(signal.shape, dtype=np.float32) >= dropout
            signal *= 1 / (1 - dropout)
        signals.append(signal)
    weights, biases = layers[-1]
    # With classes down the rows, NumPy's reductions run along the long axis and are far quicker.
    scores = weights.T @ signals[-1].T
    scores += biases[:, None]
    scores -= scores.max(axis=0)
    # The floor keeps vanishing probabilities out of the subnormal range, where sums crawl.
    np.exp(np.maximum(scores, -30, out=scores), out=scores)
    scores /= scores.sum(axis=0)
    return [*signals, scores.T]


def backward(
    layers: Layers, signals: list[Floats], targets: Floats, dropout: float, slopes: Layers
) -> None:
    """Write into `slopes` the gradient of the batch's mean cross-entropy."""
    error = (signals[-1] - targets) / len(targets)
    ones = np.ones(len(targets), dtype=error.dtype)
    for depth in reversed(range(len(layers))):
        np.matmul(signals[depth].T, error, out=slopes[depth][0])
        np.matmul(ones, error, out=slopes[depth][1])
        if depth:
            weights = layers[depth][0]
            error = error @ (weights.T / (1 - dropout) if dropout else weights.T)
            # A unit that was switched off, by ReLU or by dropout, gave zero and passes nothing.
            error *= signals[depth] > 0


class Optimiser:
    """Adam, or RMSprop, which is Adam without momentum or the correction of early steps."""

    def __init__(self, kind: str, rate: float, weights: Floats) -> None:
        self.adam, self.rate, self.weights = kind == "adam", rate, weights
        self.mean, self.square = np.zeros_like(weights), np.zeros_like(weights)
        self.steps = 0

    def step(self, gradient: Floats) -> None:
        self.steps += 1
        decay = 0.999 if self.adam else 0.9
        self.square *= decay
        self.square += (1 - decay) * gradient * gradient
        rate, direction = self.rate, gradient
        if self.adam:
            self.mean += 0.1 * (gradient - self.mean)
            rate *= (1 - decay**self.steps) ** 0.5 / (1 - 0.9**self.steps)
            direction = self.mean
        self.weights -= rate * direction / (np.sqrt(self.square) + 1e-8)
        if self.steps % 100 == 0:
            # The averages of a dead unit would fade into the subnormal range.
            for average in (self.mean, self.square):
                average[np.abs(average) < 1e-30] = 0
