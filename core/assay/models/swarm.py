"""Particle swarm optimisation over the unit cube."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from assay.arrays import Floats

TOP_SPEED = 0.5
"""The most that a particle moves along one axis in a generation, so it cannot leap wall to wall."""


@dataclass(frozen=True)
class Generation:
    """The swarm after one round of scoring."""

    number: int
    """From 1, which is the starting positions."""
    positions: Floats
    fitness: Floats
    best_position: Floats
    """The best place found so far. Of equally good places, the one found first."""
    best_fitness: float


@dataclass(frozen=True, kw_only=True)
class Swarm:
    """Particles that start at rest and are drawn to their own and the swarm's best places."""

    particles: int = 12
    generations: int = 10
    inertia: float = 0.7
    c1: float = 1.5
    """The pull towards a particle's own best place."""
    c2: float = 1.5
    """The pull towards the swarm's best place."""
    seed: int = 0

    def search(
        self, fitness: Callable[[Floats], Floats], dimensions: int, start: Floats | None = None
    ) -> Iterator[Generation]:
        """Maximise `fitness`, which scores every row of a matrix of positions in [0, 1] at once.

        `start` places the first particle, or the first few, so that the answer is never worse
        than a known one. Work is done only as generations are asked for: to stop, stop asking.
        """
        random = np.random.RandomState(self.seed)
        positions = random.random_sample((self.particles, dimensions))
        if start is not None:
            given = np.atleast_2d(start)[: self.particles]
            positions[: len(given)] = given
        velocities = np.zeros_like(positions)
        own_best, own_fitness = positions.copy(), np.full(self.particles, -np.inf)
        best, best_fitness = positions[0], -np.inf
        for number in range(1, self.generations + 1):
            scores = np.asarray(fitness(positions), dtype=float)
            improved = scores > own_fitness
            own_best[improved], own_fitness[improved] = positions[improved], scores[improved]
            if own_fitness.max() > best_fitness:
                best, best_fitness = own_best[own_fitness.argmax()].copy(), own_fitness.max()
            yield Generation(number, positions, scores, best, float(best_fitness))

            r1, r2 = random.random_sample((2, *positions.shape))
            pull = self.c1 * r1 * (own_best - positions) + self.c2 * r2 * (best - positions)
            velocities = np.clip(self.inertia * velocities + pull, -TOP_SPEED, TOP_SPEED)
            positions = np.clip(positions + velocities, 0, 1)
