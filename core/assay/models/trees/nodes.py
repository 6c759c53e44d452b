"""The nodes of a tree, and how rows travel down them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from assay.arrays import Floats, Ints

SLACK = 1e-6
"""Weights and gains closer than this are equal, so that rounding never decides a tie."""


class Cases(NamedTuple):
    """The rows at a node. One whose tested value was missing is only partly there."""

    rows: Ints
    weights: Floats

    @classmethod
    def whole(cls, number: int) -> "Cases":
        return cls(np.arange(number), np.ones(number))

    def counts(self, y: Ints, classes: int) -> Floats:
        return np.bincount(y[self.rows], self.weights, classes).astype(float, copy=False)


@dataclass(frozen=True)
class Question:
    """A question about one column, with a branch for each category or each range of numbers."""

    column: int
    branches: int
    cuts: tuple[float, ...] = ()
    """The upper limits, themselves included, of every range but the last. None for categories."""

    def answers(self, values: Floats) -> Ints:
        """Each value's branch, or `branches` for a value that is missing or was never declared."""
        if self.cuts:
            return np.where(np.isnan(values), self.branches, np.searchsorted(self.cuts, values))
        known = (values >= 0) & (values < self.branches)
        return np.where(known, values, self.branches).astype(np.intp)

    def divide(self, columns: Floats, cases: Cases, shares: Floats | None = None) -> list[Cases]:
        """The cases of each branch. `columns` is the matrix transposed.

        A case with no answer goes down every branch, in `shares`: by default, as the others do.
        """
        rows, weights = cases
        answers = self.answers(columns[self.column][rows])
        # Sorting small integers is linear, however many branches there are.
        order = answers.astype(np.min_scalar_type(self.branches)).argsort(kind="stable")
        ends = np.bincount(answers, minlength=self.branches).cumsum()[: self.branches].tolist()
        rows, weights = rows[order], weights[order]
        parts = [Cases(rows[a:b], weights[a:b]) for a, b in zip([0, *ends], ends, strict=False)]
        if ends[-1] == len(rows):
            return parts
        if shares is None:
            shares = np.array([part.weights.sum() if ends[-1] else 1.0 for part in parts])
        gaps = Cases(rows[ends[-1] :], weights[ends[-1] :] / shares.sum())
        return [
            Cases(np.append(part.rows, gaps.rows), np.append(part.weights, gaps.weights * share))
            if share > 0
            else part
            for part, share in zip(parts, shares, strict=True)
        ]


@dataclass(eq=False, repr=False, slots=True)
class Node:
    counts: Floats
    """The weight of each class among the training rows that reach it."""
    question: Question | None = None
    children: list["Node"] = field(default_factory=list)

    @property
    def errors(self) -> float:
        """The weight of the training rows outside its commonest class."""
        counts = self.counts.tolist()
        return float(sum(counts) - max(counts))

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, each before its children, in reading order."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children)

    def make_leaf(self) -> None:
        self.question, self.children = None, []

    def probabilities(self, X: Floats) -> Floats:
        """Each row's class shares at its leaf, or their blend over several if it has gaps."""
        found = np.zeros((len(X), len(self.counts)))
        waiting = [(self, self, Cases.whole(len(X)))]
        while waiting:
            node, parent, cases = waiting.pop()
            if node.question is None:
                counts = node.counts if node.counts.any() else parent.counts
                found[cases.rows] += cases.weights[:, None] * (counts / counts.sum())
                continue
            shares = np.array([child.counts.sum() for child in node.children])
            parts = zip(node.children, node.question.divide(X.T, cases, shares), strict=True)
            waiting += [(child, node, part) for child, part in parts if len(part.rows)]
        return found

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickled and copied as a flat list, since a tree can be deeper than Python's stack.
        return assemble, ([(node.counts, node.question) for node in self.walk()],)


def assemble(nodes: list[tuple[Floats, Question | None]]) -> Node:
    """The tree whose nodes, in the order of `walk`, have these counts and questions."""
    built: list[Node] = []
    for counts, question in reversed(nodes):
        children = [built.pop() for _ in range(question.branches if question else 0)]
        built.append(Node(counts, question, children))
    return built[0]
