"""Searches for a good set of columns. Each is given the columns that say most alone first."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from assay.arrays import Floats
from assay.models.swarm import Swarm

Scorer = Callable[[Sequence[int]], float]
PARTICLES, GENERATIONS = 12, 12
THRIFT = 0.001
"""The score that a feature must add for the swarm to think it worth keeping."""


def forward(score: Scorer, forced: list[int], free: list[int]) -> Iterator[tuple[int, float]]:
    """Each column as it is added, and the score with it. A tie goes to the earlier column."""
    held, free = list(forced), list(free)
    while free:
        best = max(free, key=lambda column: score([*held, column]))
        held.append(best)
        free.remove(best)
        yield best, score(held)


def backward(score: Scorer, forced: list[int], free: list[int]) -> Iterator[tuple[int, float]]:
    """Each column as it is dropped, and the score without it. A tie drops the later column."""
    held, free = {*forced, *free}, free[::-1]
    while free and len(held) > 1:
        worst = max(free, key=lambda column: score(list(held - {column})))
        held.remove(worst)
        free.remove(worst)
        yield worst, score(list(held))


def swarm(score: Scorer, forced: list[int], free: list[int], most: int, seed: int) -> list[int]:
    """The best set found of at most `most` columns, or of the forced ones if they are more."""
    room = most - len(forced)
    if room <= 0 or not free:
        return forced

    def members(position: Floats) -> list[int]:
        wanted = max(int(np.count_nonzero(position >= 0.5)), 0 if forced else 1)
        return forced + [free[i] for i in np.argsort(-position, kind="stable")[: min(wanted, room)]]

    def fitness(positions: Floats) -> Floats:
        return np.array([score(held) - THRIFT * len(held) for held in map(members, positions)])

    # One particle starts with every column, so the swarm leaves that only for something better.
    search = Swarm(particles=PARTICLES, generations=GENERATIONS, seed=seed).search
    *_, last = search(fitness, len(free), start=np.full(len(free), 0.6))
    return members(last.best_position)
