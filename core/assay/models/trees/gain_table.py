"""The entropy and gain table at a node: why the tree asked what it did."""

from dataclasses import dataclass

import numpy as np

from assay.models.estimators.swarm_tree import SwarmC45Classifier
from assay.models.estimators.trees import ID3Classifier
from assay.models.trees.description import TreeDescription
from assay.models.trees.gains import Training, entropy
from assay.models.trees.growing import contenders, threshold_question
from assay.models.trees.nodes import Cases, Question
from assay.models.trees.rules import rows_text
from assay.words import count

HEADINGS = {
    "feature": "Feature",
    "split": "Best split",
    "entropy_after": "Entropy after",
    "gain": "Gain",
    "split_entropy": "Split entropy",
    "gain_ratio": "Gain ratio",
    "remark": "Remark",
}


@dataclass(frozen=True)
class GainRow:
    """The best question about one feature. Entropies and gain are in bits."""

    feature: str
    split: str
    entropy_after: float
    gain: float
    split_entropy: float
    gain_ratio: float
    remark: str


def gain_table(tree: TreeDescription, number: int = 1) -> list[GainRow]:
    """A row for each feature at a node, best first by the measure that the tree goes by."""
    model, cases, asked = tree.estimator, tree.cases(number), tree.node(number).question
    if not len(cases.rows):
        return []
    id3 = isinstance(model, ID3Classifier)
    c45 = not (id3 or tree.is_cart)
    swarm = model.recipe_ if isinstance(model, SwarmC45Classifier) else None
    y = np.searchsorted(model.classes_, tree.y)
    if tree.is_cart:
        sizes = [len(values or ()) for values in tree.layout.categories]
        training, min_leaf = Training(tree.X, y, len(model.classes_), sizes), model.min_samples_leaf
    else:
        training, min_leaf = model.as_seen(tree.X, y), 1 if id3 else (swarm or model).min_leaf
    gains = training.gains(cases, min_leaf, c45)
    in_the_running, ratios = contenders(training, gains) if c45 else gains.allowed, gains.ratio

    rows = []
    for column in np.argsort(-(ratios if c45 else gains.gain).round(9), kind="stable").tolist():
        if swarm and column not in swarm.used:
            continue
        if id3:
            question = model.questions_[column]
        elif training.categories[column]:
            question = Question(column, int(training.categories[column]))
        elif gains.allowed[column]:
            halfway = float(gains.threshold[column])
            ordered = np.sort(training.columns[column]) if c45 else np.array([halfway])
            question = threshold_question(column, ordered, halfway)
        else:
            question = None
        if asked and asked.column == column:
            remark = "Chosen"
        elif not gains.allowed[column]:
            remark = "No usable split"
        else:
            remark = "" if in_the_running[column] else "Gain below average"
        figures = (gains.gain[column], gains.split_entropy[column], ratios[column])
        gain, split_entropy, ratio = (max(0.0, float(f)) if question else 0.0 for f in figures)
        rows.append(
            GainRow(
                tree.layout.names[column],
                _split_text(tree, question) if question else "",
                _entropy_after(tree, question, cases) if question else tree.node(number).entropy,
                gain,
                split_entropy,
                ratio,
                remark,
            )
        )
    return rows


def node_summary(tree: TreeDescription, number: int) -> str:
    node, where = tree.node(number), tree.rule(number).premise or "all rows"
    return f"Node {number} ({where}): {rows_text(node.rows)}, entropy {node.entropy:.4f} bits."


def how_chosen(tree: TreeDescription) -> str:
    """The rule by which this kind of tree picks a row of the table."""
    if isinstance(tree.estimator, ID3Classifier):
        return (
            "ID3 takes the greatest gain: the fall in entropy, which measures the mix of classes."
        )
    if tree.is_cart:
        return (
            "Gain is the fall in entropy, which measures the mix of classes. CART takes the "
            "greatest gain when it splits by entropy with equal class weights; otherwise its "
            "choice can differ from this table's."
        )
    return (
        "C4.5 takes the greatest gain ratio among features of at least average gain. Gain is the "
        "fall in entropy (the mix of classes), less a charge for gaps and for choosing a "
        "threshold. A question that pruning moved up was chosen on fewer rows than these."
    )


def _split_text(tree: TreeDescription, question: Question) -> str:
    if len(question.cuts) == 1:
        condition = tree.conditions(question)[0]
        return condition.text().removeprefix(f"{condition.feature} ")
    if question.cuts:
        return count(question.branches, "range")
    return count(question.branches, "category", "categories")


def _entropy_after(tree: TreeDescription, question: Question, cases: Cases) -> float:
    classes = len(tree.classes)
    cells = question.answers(tree.X[cases.rows, question.column]) * classes + tree.y[cases.rows]
    counts = np.bincount(cells, cases.weights, (question.branches + 1) * classes)
    known = counts.reshape(-1, classes)[:-1].astype(float)
    if not known.any():
        return float(entropy(cases.counts(tree.y, classes)))
    return float(np.average(entropy(known), weights=known.sum(axis=1)))
