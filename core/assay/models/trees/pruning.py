"""C4.5's error-based pruning, with subtree raising."""

from math import sqrt
from statistics import NormalDist

import numpy as np

from assay.arrays import Floats
from assay.models.trees.gains import Training
from assay.models.trees.nodes import SLACK, Cases, Node

MARGIN = 0.1 + SLACK
"""The simpler tree wins unless it is expected to get this many more rows wrong."""


class Pruner:
    """Replaces a subtree by a leaf, or by its largest branch, where no more errors are expected."""

    def __init__(self, training: Training, confidence: float, raising: bool = True) -> None:
        self.training = training
        self.confidence = confidence
        self.raising = raising
        self._z = NormalDist().inv_cdf(1 - confidence)
        self._expected: dict[Node, float] = {}

    def prune(self, root: Node) -> None:
        """Prune in place, from the leaves up."""
        waiting: list[tuple[Node, Cases, list[Cases]]]
        waiting = [(root, Cases.whole(len(self.training.y)), [])]
        while waiting:
            node, cases, parts = waiting.pop()
            if parts:
                if self._simplify(node, cases, parts):
                    waiting.append((node, cases, []))
                continue
            # A raised subtree has taken over its siblings' rows, so the counts are made afresh.
            node.counts = self.training.counts(cases)
            if node.question is None or not len(cases.rows):
                node.make_leaf()
                self._expected[node] = self.leaf_errors(node.counts)
                continue
            parts = node.question.divide(self.training.columns, cases)
            waiting.append((node, cases, parts))
            waiting += [(child, part, []) for child, part in zip(node.children, parts, strict=True)]

    def leaf_errors(self, counts: Floats) -> float:
        """The errors expected of a leaf: the upper confidence limit of those that it makes."""
        weights = counts.tolist()
        total = sum(weights)
        return self._upper_limit(total - max(weights), total) if total > SLACK else 0.0

    def _upper_limit(self, errors: float, total: float) -> float:
        if errors < 1:
            # The binomial limit is exact at no errors; a fraction of one is interpolated.
            exact: float = total * (1 - self.confidence ** (1 / total))
            return exact + errors * (self._upper_limit(1, total) - exact) if errors else exact
        if errors + 0.5 >= total:
            return max(total, errors)
        # Wilson's score interval, corrected for continuity.
        rate, z2 = (errors + 0.5) / total, self._z**2
        reach = self._z * sqrt(rate * (1 - rate) / total + z2 / (4 * total**2))
        return total * (rate + z2 / (2 * total) + reach) / (1 + z2 / total)

    def _simplify(self, node: Node, cases: Cases, parts: list[Cases]) -> bool:
        """Judge a node whose children are pruned. True if a branch was raised in its place."""
        as_it_is = sum(self._expected[child] for child in node.children)
        as_leaf = self.leaf_errors(node.counts)
        sizes = [child.counts.sum() for child in node.children]
        most = max(sizes)
        largest = max(i for i, size in enumerate(sizes) if size > most - SLACK)
        branch = node.children[largest]
        if not self.raising or branch.question is None:
            as_branch = np.inf
        elif self.training.has_gaps:
            as_branch = self._errors_with(branch, cases, instead=True)
        else:
            others = zip(*parts[:largest], *parts[largest + 1 :], strict=True)
            as_branch = self._errors_with(
                branch, Cases(*map(np.concatenate, others)), instead=False
            )

        if as_leaf < min(as_it_is, as_branch) + MARGIN:
            node.make_leaf()
            self._expected[node] = as_leaf
        elif as_branch < as_it_is + MARGIN:
            node.question, node.children = branch.question, branch.children
            return True
        else:
            self._expected[node] = as_it_is
        return False

    def _errors_with(self, branch: Node, cases: Cases, instead: bool) -> float:
        """The errors expected of a branch given `cases`, instead of its own or beside them.

        Adding only the newcomers is far quicker, but wrong where they would shift the shares
        in which rows with gaps are divided.
        """
        errors, waiting = 0.0, [(branch, cases)]
        while waiting:
            node, cases = waiting.pop()
            if not len(cases.rows):
                errors += 0 if instead else self._expected[node]
            elif node.question is None:
                counts = self.training.counts(cases)
                errors += self.leaf_errors(counts if instead else counts + node.counts)
            else:
                parts = node.question.divide(self.training.columns, cases)
                waiting += zip(node.children, parts, strict=True)
        return errors
