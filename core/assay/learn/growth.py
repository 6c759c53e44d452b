"""What to notice as a tree grows from a stump."""

from assay.evaluation.sweeps import Sweep
from assay.models.trees.description import TreeDescription
from assay.words import count

DEPTHS = tuple(range(1, 16))


def growth_sentences(tree: TreeDescription, curve: Sweep, depth: int) -> list[str]:
    """`curve` is over `DEPTHS`, with the training accuracy."""
    root, score = tree.node(1), curve.scores[depth - 1]
    best = curve.scores[curve.values.index(curve.best)]
    told = []
    if branches := [node for node in tree.nodes if node.parent == root.number]:
        after = sum(node.entropy * node.rows for node in branches) / root.rows
        assert branches[0].condition is not None
        told.append(
            f"The first question, {branches[0].condition.text(digits=3)}, takes the entropy (the "
            f"mix of classes) from {root.entropy:.2f} to {after:.2f} bits: a gain of "
            f"{root.entropy - after:.2f}."
        )
    if score.value >= best.low:
        remark = "That is as good as any depth, within the uncertainty."
    elif depth < int(curve.best):
        remark = f"It is too simple: depth {curve.best} gets {best.value:.1%}."
    else:
        remark = f"It has memorised noise: depth {curve.best} gets {best.value:.1%}."
    leaves = count(len(tree.leaves), "leaf", "leaves")
    return [
        *told,
        f"With {leaves} it gets {tree.training_accuracy:.1%} of its own rows right and "
        f"{score.value:.1%} of unseen ones. {remark}",
    ]
