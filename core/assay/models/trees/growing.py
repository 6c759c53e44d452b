"""Growing a tree from the root down, by ID3's or C4.5's choice of question."""

from collections.abc import Callable

import numpy as np

from assay.arrays import Flags, Floats
from assay.models.trees.gains import Gains, Training
from assay.models.trees.nodes import SLACK, Cases, Node, Question


def grow_id3(training: Training, max_depth: int | None = None) -> Node:
    """Ask about the column of greatest gain while any has some. All must be categorical."""

    def choose(cases: Cases) -> Question | None:
        gains = training.gains(cases, min_leaf=1)
        column = _first_best(gains.gain, gains.allowed)
        return None if column is None else Question(column, int(training.categories[column]))

    return _grow(training, choose, 2, max_depth)


def grow_c45(training: Training, min_leaf: int) -> Node:
    """Ask about the column of greatest gain ratio, among those of at least average gain."""
    in_order = np.sort(training.columns, axis=1)

    def choose(cases: Cases) -> Question | None:
        gains = training.gains(cases, min_leaf)
        column = _first_best(gains.ratio, contenders(training, gains))
        if column is None:
            return None
        if training.categories[column]:
            return Question(column, int(training.categories[column]))
        return threshold_question(column, in_order[column], gains.threshold[column])

    root = _grow(training, choose, 2 * min_leaf, None)
    _collapse(root)
    return root


def threshold_question(column: int, in_order: Floats, halfway: float) -> Question:
    """A cut lowered to one of the column's sorted values, so that rules quote real measurements."""
    cut = in_order[in_order.searchsorted(halfway, side="right") - 1]
    return Question(column, 2, (float(cut),))


def contenders(training: Training, gains: Gains) -> Flags:
    """The columns of at least average gain. Ratio alone would favour splitting off a sliver."""
    # A column with nearly a category per row has an inflated gain, which must not set the bar.
    ordinary = training.categories < 0.3 * len(training.y)
    counted = gains.gain[gains.allowed & ordinary if ordinary.any() else gains.allowed]
    return gains.allowed & (gains.gain >= (counted.mean() - 1e-3 if len(counted) else np.inf))


def _first_best(scores: Floats, allowed: Flags) -> int | None:
    scores = np.where(allowed, scores, 0)
    best = scores.max()
    return int((scores >= best - SLACK).argmax()) if best > SLACK else None


def _grow(
    training: Training,
    choose: Callable[[Cases], Question | None],
    least_weight: float,
    max_depth: int | None,
) -> Node:
    everything = Cases.whole(len(training.y))
    root = Node(training.counts(everything))
    waiting = [(root, everything, 0)]
    while waiting:
        node, cases, depth = waiting.pop()
        if node.errors < SLACK or node.counts.sum() < least_weight - SLACK or depth == max_depth:
            continue
        node.question = choose(cases)
        for part in node.question.divide(training.columns, cases) if node.question else ():
            node.children.append(Node(training.counts(part)))
            waiting.append((node.children[-1], part, depth + 1))
    return root


def _collapse(root: Node) -> None:
    """Undo every subtree that gets no more training rows right than a leaf would."""
    errors: dict[Node, float] = {}
    for node in reversed(list(root.walk())):
        errors[node] = sum(errors[c] for c in node.children) if node.children else node.errors
        if errors[node] >= node.errors - 1e-3:
            node.make_leaf()
