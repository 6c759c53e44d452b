"""A fitted CART, ID3 or C4.5 tree in the data's own names and units."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from assay.arrays import Floats, Ints
from assay.errors import AssayError
from assay.models.estimators.trees import TreeClassifier
from assay.models.preparation import Layout
from assay.models.spec import Estimator
from assay.models.trees.gains import entropy
from assay.models.trees.nodes import Cases, Node, Question
from assay.models.trees.rules import Condition, Rule, merged

TREE_MODELS = ("cart", "id3", "c45", "c45-pso")


@dataclass(frozen=True, eq=False)
class Branch:
    """One node, with the condition that leads to it from its parent."""

    number: int
    """From 1 at the root, in reading order."""
    parent: int | None
    depth: int
    condition: Condition | None
    question: Question | None
    """None at a leaf."""
    counts: Floats
    """The training rows of each class that reach it."""
    label: int
    """The class that it answers, or would if it were a leaf."""

    @property
    def rows(self) -> float:
        return float(self.counts.sum())

    @property
    def wrong(self) -> float:
        return self.rows - float(self.counts[self.label])

    @property
    def entropy(self) -> float:
        return float(entropy(self.counts))


class TreeDescription:
    """Describes a tree that was fitted on `X`, with columns `layout`, and on class codes `y`."""

    def __init__(
        self, estimator: Estimator, X: Floats, y: Ints, layout: Layout, classes: Sequence[str]
    ) -> None:
        self.estimator, self.y, self.layout, self.classes = estimator, y, layout, tuple(classes)
        self.is_cart = not isinstance(estimator, TreeClassifier)
        self.training_accuracy = float((estimator.predict(X) == y).mean())
        # scikit-learn's trees compare in single precision.
        self.X = X.astype(np.float32).astype(float) if self.is_cart else X
        self.nodes = self._numbered(_from_cart(estimator) if self.is_cart else estimator.root_)

    @cached_property
    def leaves(self) -> list[Branch]:
        return [node for node in self.nodes if node.question is None]

    @cached_property
    def depth(self) -> int:
        return max(node.depth for node in self.nodes)

    @cached_property
    def rules(self) -> list[Rule]:
        return [self.rule(leaf.number) for leaf in self.leaves]

    def node(self, number: int) -> Branch:
        if not 1 <= number <= len(self.nodes):
            raise AssayError(f"The nodes run from 1 to {len(self.nodes)}, so there is no {number}.")
        return self.nodes[number - 1]

    def path(self, number: int) -> list[Branch]:
        """The nodes from the root down to this one."""
        path = [self.node(number)]
        while (parent := path[-1].parent) is not None:
            path.append(self.nodes[parent - 1])
        return path[::-1]

    def below(self, number: int) -> list[Branch]:
        """This node and all under it, in reading order."""
        top = self.node(number)
        later = (node.number - 1 for node in self.nodes[number:] if node.depth <= top.depth)
        return self.nodes[number - 1 : next(later, len(self.nodes))]

    def rule(self, number: int) -> Rule:
        node = self.node(number)
        conditions = merged([step.condition for step in self.path(number) if step.condition])
        return Rule(number, conditions, self.classes[node.label], node.rows, node.wrong)

    def cases(self, number: int) -> Cases:
        """The training rows that reach a node."""
        cases, path = Cases.whole(len(self.y)), self.path(number)
        for parent, child in pairwise(path):
            assert parent.question is not None
            siblings = [node for node in self.below(parent.number) if node.parent == parent.number]
            cases = parent.question.divide(self.X.T, cases)[siblings.index(child)]
        return cases

    def conditions(self, question: Question) -> list[Condition]:
        """What is true on each branch of a question."""
        name, values = self.layout.names[question.column], self.layout.categories[question.column]
        if values is None:
            cuts = [float(str(np.float32(c))) if self.is_cart else c for c in question.cuts]
            limits = zip([-np.inf, *cuts], [*cuts, np.inf], strict=True)
            return [Condition(name, above=low, at_most=high) for low, high in limits]
        if self.is_cart and " = " in name:
            # CART sees a category as an indicator column, named 'colour = red'.
            feature, _, category = name.partition(" = ")
            return [Condition(feature, category, negated=True), Condition(feature, category)]
        return [Condition(name, value) for value in values]

    def _numbered(self, root: Node) -> list[Branch]:
        """Every node, with its rows counted afresh, since CART's own counts may be weighted."""
        nodes: list[Branch] = []
        waiting: list[tuple[Node, Branch | None, Condition | None, Cases]]
        waiting = [(root, None, None, Cases.whole(len(self.y)))]
        while waiting:
            node, parent, condition, cases = waiting.pop()
            answer = self.estimator.classes_[node.counts.argmax()]
            branch = Branch(
                number=len(nodes) + 1,
                parent=parent.number if parent else None,
                depth=parent.depth + 1 if parent else 0,
                condition=condition,
                question=node.question,
                counts=cases.counts(self.y, len(self.classes)),
                label=parent.label if parent and not node.counts.any() else int(answer),
            )
            nodes.append(branch)
            if question := node.question:
                ways = (node.children, self.conditions(question), question.divide(self.X.T, cases))
                waiting += reversed([(n, branch, c, p) for n, c, p in zip(*ways, strict=True)])
        return nodes


def _from_cart(estimator: Estimator) -> Node:
    tree = estimator.tree_
    nodes = [Node(shares) for shares in tree.value[:, 0]]
    tests = zip(tree.feature, tree.threshold, tree.children_left, tree.children_right, strict=True)
    for node, (column, threshold, left, right) in zip(nodes, tests, strict=True):
        if left >= 0:
            node.question = Question(int(column), 2, (float(threshold),))
            node.children = [nodes[left], nodes[right]]
    return nodes[0]
