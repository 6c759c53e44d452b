import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.tree import DecisionTreeClassifier

from assay.charts.tree import MOST_BOXES, ROW, TALLEST, tree_chart, visible
from assay.errors import AssayError
from assay.models.estimators.swarm_tree import SwarmC45Classifier
from assay.models.estimators.trees import C45Classifier, ID3Classifier
from assay.models.preparation import Layout, Needs, Preparer
from assay.models.trees.description import TreeDescription
from assay.models.trees.gain_table import gain_table
from assay.models.trees.rules import Condition, merged, number_text
from tests.models.generated import generated

# Quinlan's fourteen mornings, from "Induction of decision trees" (1986).
MORNINGS = ("00122210020112", "00012221211101", "00001110111010", "01000110001101")
PLAYED = "00111010111110"
WEATHER = Layout(
    ("outlook", "temperature", "humidity", "windy"),
    (("sunny", "overcast", "rain"), ("hot", "mild", "cool"), ("high", "normal"), ("no", "yes")),
)


def described(model, X, y, layout, classes="abcde"):
    classes = classes[: y.max() + 1]
    return TreeDescription(model.fit(X, y), X, y, layout, classes)


def weather(kind):
    X = np.array([list(column) for column in MORNINGS], dtype=float).T
    y = np.array(list(PLAYED), dtype=int)
    return described(kind([3, 3, 2, 2]), X, y, WEATHER, ("stay", "play"))


def any_tree(name, seed, gaps=0):
    table = generated(seed, rows=200, gaps=gaps)
    values = tuple(tuple(map(str, range(size))) or None for size in table.categories)
    X, layout = table.X, Layout(tuple(f"x{i}" for i in range(len(values))), values)
    if name == "cart":
        preparer = Preparer(layout, Needs(scaled=False)).fit(X)
        model = DecisionTreeClassifier(max_depth=5, class_weight="balanced", random_state=0)
        return table, described(model, preparer.transform(X), table.y, preparer.layout_)
    model = {
        "id3": ID3Classifier(table.categories),
        "c45": C45Classifier(table.categories),
        "c45-pso": SwarmC45Classifier(table.categories, particles=3, generations=2),
    }[name]
    return table, described(model, X, table.y, layout)


@pytest.mark.parametrize("kind", [ID3Classifier, C45Classifier])
def test_the_textbook_tree_and_its_gains(kind):
    tree = weather(kind)
    assert [str(rule) for rule in tree.rules] == [
        "If outlook = sunny and humidity = high then stay (3 rows, 0 wrong)",
        "If outlook = sunny and humidity = normal then play (2 rows, 0 wrong)",
        "If outlook = overcast then play (4 rows, 0 wrong)",
        "If outlook = rain and windy = no then play (3 rows, 0 wrong)",
        "If outlook = rain and windy = yes then stay (2 rows, 0 wrong)",
    ]
    rows = gain_table(tree)
    assert tree.node(1).entropy == pytest.approx(0.940, abs=1e-3)
    assert [row.feature for row in rows] == ["outlook", "humidity", "windy", "temperature"]
    assert [row.gain for row in rows] == pytest.approx([0.247, 0.152, 0.048, 0.029], abs=1e-3)
    best = (rows[0].entropy_after, rows[0].split_entropy, rows[0].gain_ratio)
    assert best == pytest.approx((0.694, 1.577, 0.156), abs=1e-3)
    sunny = gain_table(tree, 2)[0]
    assert (sunny.feature, round(sunny.gain, 3), sunny.remark) == ("humidity", 0.971, "Chosen")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", ["cart", "id3", "c45", "c45-pso"])
def test_rules_followed_by_hand_give_the_models_answers_and_counts(name, seed):
    table, tree = any_tree(name, seed)
    predicted, covered = np.array(tree.classes)[tree.estimator.predict(tree.X)], np.zeros(200)
    for rule in tree.rules:
        holds = np.ones(200, dtype=bool)
        for c in rule.conditions:
            values = table.X[:, int(c.feature[1:])]
            if c.category is None:
                holds &= (values > c.above) & (values <= c.at_most)
            else:
                holds &= (values == int(c.category)) != c.negated
        wrong = np.array(tree.classes)[table.y[holds]] != rule.label
        assert (rule.rows, rule.wrong) == (holds.sum(), wrong.sum())
        assert set(predicted[holds]) <= {rule.label}
        covered += holds
    assert set(covered) == {1}


def test_rows_with_gaps_are_shared_out_and_none_is_lost():
    _, tree = any_tree("c45", 2, gaps=0.2)
    assert sum(rule.rows for rule in tree.rules) == pytest.approx(200)
    assert any(rule.rows % 1 for rule in tree.rules)
    for node, fitted in zip(tree.nodes, tree.estimator.root_.walk(), strict=True):
        assert node.counts == pytest.approx(fitted.counts)
        assert tree.cases(node.number).weights.sum() == pytest.approx(node.rows)


@pytest.mark.parametrize("name", ["cart", "id3", "c45", "c45-pso"])
def test_every_node_has_a_finite_gain_table_that_marks_its_question(name):
    _, tree = any_tree(name, 6, gaps=0.1)
    for node in tree.nodes[:40]:
        rows = gain_table(tree, node.number)
        assert all(np.isfinite([r.gain, r.gain_ratio, r.entropy_after]).all() for r in rows)
        asked = [tree.layout.names[node.question.column]] if node.question else []
        assert [row.feature for row in rows if row.remark == "Chosen"] == asked


def test_cart_speaks_in_the_datas_units_and_its_gains_are_scikit_learns():
    iris = load_iris()
    model = DecisionTreeClassifier(criterion="entropy", max_depth=2, random_state=1)
    layout = Layout.numeric(iris.feature_names)
    tree = described(model, iris.data, iris.target, layout, iris.target_names)
    assert (
        str(tree.rules[1]) == "If 0.8 < petal width (cm) ≤ 1.75 then versicolor (54 rows, 5 wrong)"
    )
    best, impurity = gain_table(tree, 3)[0], model.tree_.impurity
    assert best.split == "≤ 1.75"
    assert best.gain == pytest.approx(impurity[2] - 0.54 * impurity[3] - 0.46 * impurity[4])
    with pytest.raises(AssayError, match="from 1 to 5"):
        tree.node(6)


def test_a_known_category_makes_its_denials_needless():
    path = [Condition("colour", "red", negated=True), Condition("colour", "blue")]
    assert merged(path) == (path[1],)


@pytest.mark.parametrize(
    ("number", "exact", "short"),
    [(1.197191424, "1.197191424", "1.197"), (123456.7, "123456.7", "123457"), (0.0, "0", "0")],
)
def test_limits_are_exact_in_rules_and_short_in_drawings(number, exact, short):
    assert (number_text(number), number_text(number, 4)) == (exact, short)


def test_a_large_tree_opens_at_a_size_that_can_be_read():
    random = np.random.RandomState(0)
    X, y = random.rand(4000, 3), random.randint(2, size=4000)
    tree = described(DecisionTreeClassifier(random_state=0), X, y, Layout.numeric("abc"))
    shown = visible(tree)
    assert 1 < len(shown) < 2 * TALLEST * 1.2 / ROW
    everything = visible(tree, levels=tree.depth)
    assert len(everything) == MOST_BOXES < len(tree.nodes)
    assert {node.parent for node in everything[1:]} <= {node.number for node in everything}


def test_a_tree_of_one_leaf_is_drawn_and_has_one_rule():
    tree = described(C45Classifier(), np.ones((3, 1)), np.array([0, 1, 1]), Layout.numeric("x"))
    assert [str(rule) for rule in tree.rules] == ["Always b (3 rows, 1 wrong)"]
    assert "→ b (2 of 3)" in tree_chart(tree).to_json(ensure_ascii=False)
