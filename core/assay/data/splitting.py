"""Dealing rows into parts that mirror the classes and never cut a group in two."""

import numpy as np

from assay.arrays import Flags, Ints


def deal(y: Ints, groups: Ints | None, parts: int, seed: int) -> Ints:
    """Each row's part, from 0 to `parts` - 1. No part is empty if there are enough groups."""
    return _places(y, groups, seed) % parts


def draw(y: Ints, groups: Ints | None, share: float, seed: int) -> Flags:
    """Mark about `share` of the rows, spread evenly over the classes."""
    places = _places(y, groups, seed)
    marked: Flags = np.floor((places + 1) * share + 0.5) > np.floor(places * share + 0.5)
    return marked


def _places(y: Ints, groups: Ints | None, seed: int) -> Ints:
    """The place of each row's group in a line sorted by class, then size, then chance.

    Taking every nth group of that line balances classes and sizes at once, in a thousandth
    of the time of scikit-learn's greedy `StratifiedGroupKFold`.
    """
    group = np.arange(len(y)) if groups is None else np.unique(groups, return_inverse=True)[1]
    sizes = np.bincount(group)
    width = int(y.max()) + 1
    pairs, members = np.unique(group * width + y, return_counts=True)
    by_members = pairs[np.argsort(members, kind="stable")]
    commonest = np.empty(len(sizes), dtype=np.intp)
    commonest[by_members // width] = by_members % width
    # The legacy generator's stream is frozen, so a seed means the same folds under every NumPy.
    chance = np.random.RandomState(seed).permutation(len(sizes))
    places = np.empty(len(sizes), dtype=np.intp)
    places[np.lexsort((chance, -sizes, commonest))] = np.arange(len(sizes))
    return places[group]
