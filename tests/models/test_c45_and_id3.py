import pickle
import re
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.stats import entropy as scipy_entropy

from assay.models.estimators.trees import C45Classifier, ID3Classifier
from assay.models.trees.gains import Training
from assay.models.trees.nodes import Cases, Question, assemble
from assay.models.trees.pruning import Pruner
from benchmarks.weka import EXAMPLES, JAR, Table, j48_figures, run_tree
from tests.models.generated import generated
from tests.support import program


@pytest.fixture
def weka():
    program("weka")
    assert JAR.exists()


def figures(table, **settings):
    model = C45Classifier(table.categories, **settings).fit(table.X, table.y)
    nodes = list(model.root_.walk())
    right = (model.predict(table.X) == table.y).sum()
    return sum(not node.children for node in nodes), len(nodes), right


@pytest.mark.parametrize(
    ("name", "j48"),
    [
        ("weather.nominal", (5, 8, 14)),
        ("weather.numeric", (5, 8, 14)),
        ("contact-lenses", (4, 7, 22)),
        ("iris", (5, 9, 147)),
        ("vote", (6, 11, 423)),
        ("labor", (3, 5, 50)),
        ("diabetes", (20, 39, 646)),
        ("soybean", (61, 93, 658)),
    ],
)
def test_c45_has_the_leaves_nodes_and_accuracy_of_j48(weka, name, j48):
    assert figures(Table.read(EXAMPLES / f"{name}.arff")) == j48


def test_c45_matches_j48_on_the_beans(shared):
    beans = pd.read_csv(shared("data/beans.csv"), sep=";")
    y = pd.factorize(beans.pop("Class"))[0]
    assert figures(Table(beans.to_numpy(), y, [0] * 16)) == (259, 517, 13_041)


OPTIONS = [
    ({}, ()),
    ({"confidence": 0.05, "min_leaf": 1}, ("-C", "0.05", "-M", "1")),
    ({"pruning": "replace", "min_leaf": 5}, ("-S", "-M", "5")),
    ({"pruning": "none"}, ("-U",)),
]


@pytest.mark.parametrize("seed", range(16))
def test_c45_matches_the_running_j48_on_generated_tables(weka, tmp_path, seed):
    table, (settings, options) = generated(seed), OPTIONS[seed % len(OPTIONS)]
    printed = run_tree("J48", table.write(tmp_path / "table.arff"), "-no-cv", *options)
    assert figures(table, **settings) == j48_figures(printed)


def test_c45_gives_j48s_probabilities_to_new_rows_with_gaps(weka, tmp_path):
    table = generated(3, rows=400, gaps=0.2)
    old, new = (Table(table.X[s], table.y[s], table.categories) for s in (np.s_[:300], np.s_[300:]))
    test = ("-T", str(new.write(tmp_path / "new.arff")), "-p", "0", "-distribution")
    printed = run_tree("J48", old.write(tmp_path / "old.arff"), *test)
    rows = re.findall(r"\S+,\S+", printed.replace("*", ""))
    theirs = np.array([row.split(",") for row in rows], dtype=float)
    ours = C45Classifier(table.categories).fit(old.X, old.y).predict_proba(new.X)
    assert ours == pytest.approx(theirs, abs=6e-4)


# Seed 0 has two columns of exactly equal gain: ours takes the first, and Weka's the second.
@pytest.mark.parametrize("seed", range(1, 5))
def test_id3_asks_what_wekas_does(weka, tmp_path, seed):
    table = generated(seed, rows=150, gaps=0, numbers=False)
    printed = run_tree("Id3", table.write(tmp_path / "table.arff"), "-no-cv")
    root = ID3Classifier(table.categories).fit(table.X, table.y).root_
    asked = [str(node.question.column) for node in root.walk() if node.question]
    assert asked == re.findall(r"a(\d+) = 0", printed)


def test_id3_cuts_numbers_into_equal_groups_and_respects_its_depth():
    X = np.column_stack([np.arange(1.0, 13), np.arange(12) % 2])
    y = np.arange(12) // 4 * 2 + np.arange(12) % 2
    stump = ID3Classifier(bins=3, max_depth=1).fit(X, y).root_
    assert (stump.question.cuts, len(list(stump.walk()))) == ((4, 8), 4)
    assert ID3Classifier(bins=3).fit(X, y).score(X, y) == 1


@pytest.mark.parametrize("seed", range(8))
def test_gains_equal_a_plain_search_over_every_threshold(seed):
    table = generated(seed, rows=60)
    training = Training(table.X, table.y, table.y.max() + 1, table.categories)
    gains = training.gains(Cases.whole(60), min_leaf=1, c45=False)

    def gain(answers, y):
        parts = [y[answers == answer] for answer in np.unique(answers)]
        after = sum(len(part) * scipy_entropy(np.bincount(part), base=2) for part in parts)
        return (len(y) * scipy_entropy(np.bincount(y), base=2) - after) / 60

    for values, size, ours in zip(table.X.T, table.categories, gains.gain, strict=True):
        known, y = values[~np.isnan(values)], table.y[~np.isnan(values)]
        splits = [known] if size else [known <= cut for cut in known]
        assert ours == pytest.approx(max(gain(split, y) for split in splits), abs=1e-6)


@pytest.mark.parametrize(("rows", "limit"), [(6, 0.206), (9, 0.143), (1, 0.750)])
def test_expected_errors_are_those_of_quinlans_worked_example(rows, limit):
    assert Pruner(None, 0.25).leaf_errors(np.array([rows, 0.0])) / rows == pytest.approx(
        limit, abs=5e-4
    )


@pytest.mark.parametrize("unit", [1e-9, 1e12])
def test_units_make_no_difference(unit):
    table = generated(1, rows=300)
    scaled = table.X * np.where(table.categories, 1, unit)
    assert figures(Table(scaled, table.y, table.categories)) == figures(table)


@pytest.mark.parametrize("kind", [C45Classifier, ID3Classifier])
def test_an_undeclared_category_counts_as_missing(kind):
    X, y = np.repeat([[0.0], [1.0]], [6, 2], axis=0), np.repeat([0, 1], [6, 2])
    found = kind([3]).fit(X, y).predict_proba([[np.nan], [7], [-1], [2]])
    assert found == pytest.approx(np.tile([0.75, 0.25], (4, 1)))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", [C45Classifier, ID3Classifier])
def test_empty_and_constant_columns_are_passed_over(kind):
    y = np.arange(20) // 10
    X = np.column_stack([np.full(20, np.nan), np.full(20, np.nan), np.ones(20), y])
    assert kind([0, 2, 0, 0]).fit(X, y).root_.question.column == 3


def test_a_tree_deeper_than_the_stack_can_be_saved_and_used():
    depth, counts = sys.getrecursionlimit() + 100, np.array([1.0, 0.0])
    pairs = [((counts, Question(0, 2, (float(i),))), (counts, None)) for i in range(depth)]
    root = assemble([*(node for pair in pairs for node in pair), (counts[::-1], None)])
    copy = pickle.loads(pickle.dumps(root))
    assert copy.probabilities(np.array([[5.0], [1e6]])).tolist() == [[1, 0], [0, 1]]
