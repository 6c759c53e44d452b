"""The largest set of a graph's nodes of which no two are linked."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from assay.arrays import Flags, Floats

MOST_STEPS = 20_000
"""The exact search of one group gives up after this many steps, the same on every machine."""
MOST_NODES = 200


class _TooHardError(Exception):
    pass


def linked_groups(links: Flags) -> list[list[int]]:
    """Nodes that are linked directly or through others. Lone nodes are left out."""
    ends = np.divmod(np.flatnonzero(links), len(links))
    graph = coo_array((np.ones(len(ends[0])), ends), shape=(len(links), len(links)))
    labels = connected_components(graph, directed=False)[1]
    shared = np.flatnonzero(np.bincount(labels) > 1)
    return [np.flatnonzero(labels == label).tolist() for label in shared]


def largest_unlinked(links: Flags, merit: Floats) -> tuple[list[int], bool]:
    """The nodes, and whether no larger set is proven to exist.

    Of equally large sets, the one with most merit wins, and then the one with earlier nodes.
    """
    if not links.any():
        return list(range(len(links))), True
    kept, proven = np.flatnonzero(~links.any(axis=0)).tolist(), True
    for group in linked_groups(links):
        own = links[np.ix_(group, group)]
        try:
            found = _exact(own, merit[group])
        except _TooHardError:
            found, proven = _greedy(own, merit[group]), False
        kept += [group[node] for node in found]
    return sorted(kept), proven


def _exact(links: Flags, merit: Floats) -> list[int]:
    """Take or leave the busiest node, with sets of nodes held as the bits of an integer."""
    if links.sum() == len(links) * (len(links) - 1):
        return [int(merit.argmax())]
    if len(links) > MOST_NODES:
        raise _TooHardError
    near = [int.from_bytes(np.packbits(row, bitorder="little"), "little") for row in links]
    worth = (merit * 1e9).round().astype(int).tolist()
    steps = 0

    @cache
    def best(free: int) -> tuple[int, int, int]:
        """The size, merit and negated bits of the best set among the free nodes."""
        nonlocal steps
        if not free:
            return 0, 0, 0
        steps += 1 + free.bit_count() // 8
        if steps > MOST_STEPS:
            raise _TooHardError
        part = _reach(free, near)
        if part != free:
            one, other = best(part), best(free & ~part)
            return one[0] + other[0], one[1] + other[1], one[2] + other[2]
        node = max(_nodes(free), key=lambda each: (near[each] & free).bit_count())
        rest = free & ~(1 << node)
        size, total, members = best(rest & ~near[node])
        return max((size + 1, total + worth[node], members - (1 << node)), best(rest))

    return list(_nodes(-best((1 << len(links)) - 1)[2]))


def _reach(free: int, near: list[int]) -> int:
    """The free nodes that the first of them is linked to, by any path."""
    found = edge = free & -free
    while edge:
        beyond = 0
        for node in _nodes(edge):
            beyond |= near[node]
        edge = beyond & free & ~found
        found |= edge
    return found


def _nodes(members: int) -> Iterator[int]:
    while members:
        yield (members & -members).bit_length() - 1
        members &= members - 1


def _greedy(links: Flags, merit: Floats) -> list[int]:
    """Keep taking the node that rules out the fewest others."""
    free, busy, kept = np.ones(len(links), dtype=bool), links.sum(axis=0), []
    while free.any():
        quietest = np.flatnonzero(free & (busy == busy[free].min()))
        node = int(quietest[merit[quietest].argmax()])
        gone = free & links[node]
        gone[node] = True
        free &= ~gone
        busy -= links[gone].sum(axis=0)
        kept.append(node)
    return kept
