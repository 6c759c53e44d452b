import json
import pickle

import numpy as np
import pandas as pd
import pytest

from assay.data.choices import Roles
from assay.data.dataset import encode
from assay.data.labels import ContinuousTarget
from assay.data.loading import build_dataset, load
from assay.data.reading import read_table
from assay.errors import AssayError
from tests.data.tables import csv_lines, read, said, samples

ROWS = 120
RANDOM = np.random.default_rng(0)


def with_column(values, name="x"):
    frame = samples(ROWS)
    frame.insert(0, name, values)
    return frame


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("Data", np.arange(ROWS), "row number"),
        ("x", np.arange(ROWS)[::-1] + 500, "row number"),
        ("x", np.arange(ROWS) * 10, "row number"),
        ("x", np.arange(ROWS) % 60, "row number"),
        ("x", RANDOM.permutation(ROWS), "identifier"),
        ("x", np.sort(RANDOM.choice(2 * ROWS, ROWS, replace=False)), "identifier"),
        ("x", RANDOM.integers(10**10, 10**11, ROWS), "identifier"),
        ("SampleID", RANDOM.integers(10**6, size=ROWS), "identifier"),
        ("x", [f"S-{at}" for at in range(ROWS)], "identifier"),
        ("x", [f"looked grey on day {at}" for at in range(ROWS)], "free text"),
        ("x", [f"P{at % 20:02}" for at in range(ROWS)], "repeated identifier"),
        ("x", np.arange(ROWS) // 4, "repeated identifier"),
        ("x", pd.date_range("2024-01-01", periods=ROWS), "date"),
        ("Date", RANDOM.integers(45000, 45400, ROWS), "date"),
        ("x", 7, "constant"),
        ("x", ["checked"] + [None] * (ROWS - 1), "almost empty"),
        ("x", np.nan, "empty"),
        ("x", samples(ROWS)["grade"].map({"A": 5, "B": 3}), "the target again"),
        ("quality", RANDOM.integers(3, 9, ROWS), "another outcome"),
        ("x", np.sort(RANDOM.normal(size=ROWS)), ""),
        ("x", np.sort(RANDOM.choice(np.arange(20_000, 90_000), ROWS, replace=False)), ""),
        ("x", np.sort(RANDOM.integers(18, 80, ROWS)), ""),
        ("month", np.arange(ROWS) % 12 + 1, ""),
        ("refractive index", RANDOM.integers(1300, 9000, ROWS), ""),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_why_a_column_is_ignored(name, values, reason):
    column = load(with_column(values, name)).column(name)
    assert (column.reason, column.role) == (reason, "ignored" if reason else "feature")


@pytest.mark.parametrize("seed", range(40))
def test_whole_number_measurements_are_kept_sorted_or_not(seed):
    random = np.random.default_rng(seed)
    frame = samples(int(random.choice([12, 30, 100, 1000])), seed)
    frame["x"] = random.normal(5000, random.choice([3, 20, 100, 1000]), len(frame)).round()
    assert "x" in load(frame).features and "x" in load(frame.sort_values("x")).features


def test_insisting_on_a_row_number_warns_and_leaves_the_copies_alone():
    frame = pd.concat([samples(), samples()]).assign(n=range(48))
    dataset = load(frame, features=["N", "water"])
    assert (dataset.features, dataset.distinct_rows) == (("water", "n"), 24)
    assert "You chose 'n'" in " ".join(dataset.notes)


@pytest.mark.parametrize(
    ("columns", "target"),
    [
        ({"kind": "label", "a": "number", "b": "number"}, "kind"),
        ({"a": "number", "grade": "code", "operator": "label"}, "grade"),
        ({"a": "number", "quality": "code", "colour": "label"}, "colour"),
        ({"smoker": "label", "a": "number", "ill": "code"}, "ill"),
        ({"Survived": "code", "a": "number", "Embarked": "label"}, "Survived"),
    ],
)
def test_the_target_is_guessed(columns, target):
    random = np.random.default_rng(1)
    draws = {"label": ["x", "y"], "code": [1, 2, 3], "number": random.normal(size=500)}
    frame = pd.DataFrame({name: random.choice(draws[kind], 60) for name, kind in columns.items()})
    assert load(frame).target == target


@pytest.mark.parametrize(
    ("typed", "classes"),
    [
        (["None", "Low", "NA"], ("Low", "NA", "None")),
        (["1.5", "10", "2.50"], ("1.5", "2.5", "10")),
        (["1", "2", "1.0", "None"], ("1", "2", "None")),
        (["K1", "K1", "k1", "K 1", "K10", " K2"], ("K1", "K2", "K10")),
        (["a", "A"], ("A", "a")),
        (["AA", "Aa", "aa"], ("AA", "Aa", "aa")),
        (["+", "-"], ("+", "-")),
    ],
)
def test_classes(typed, classes):
    dataset = build_dataset(read(csv_lines(samples(classes=typed))))
    assert (dataset.classes, len(dataset)) == (classes, 24)


def test_merged_spellings_are_noted_and_can_be_kept_apart():
    dataset = load(samples(classes=["K1", "K1", "k1", "K2"]))
    finding = said(dataset.findings, "spellings")
    assert "'k1' as 'K1'" in finding.text and len(finding.lines) == 6
    assert build_dataset(dataset.table, finding.fix.roles).classes == ("K1", "k1", "K2")


def test_rows_that_cannot_be_scored_are_left_out_in_file_order():
    header, *rows = csv_lines()
    dataset = build_dataset(read([header, "1,2,", *rows[:3], "1,3,C", "1,4,?", *rows[3:]]))
    assert dataset.frame["water"].tolist() == samples()["water"].tolist()
    assert said(dataset.findings, "unlabelled").lines == (2, 7)
    assert "Class 'C' has one row (line 6), which was left out" in dataset.notes[1]


def test_a_continuous_target_is_explained_and_can_be_binned():
    frame = samples(90).assign(nacl=RANDOM.normal(94, 1, 90))
    with pytest.raises(ContinuousTarget, match="--bins"):
        load(frame, target="nacl")
    dataset = load(frame, target="nacl", bins=3)
    assert np.mean(dataset.y == pd.qcut(frame["nacl"], 3).cat.codes) > 0.95
    source = dataset.column("nacl")
    assert (source.kind, source.role, source.measured) == ("numeric", "ignored", False)
    assert dataset.frame["nacl"].tolist() == frame["nacl"].tolist()
    cut = build_dataset(dataset.table, Roles("nacl", cuts=(94.5, 94)))
    assert cut.classes == ("up to 94", "94 to 94.5", "over 94.5")
    assert cut.y.tolist() == ((frame["nacl"] > 94) * 1 + (frame["nacl"] > 94.5)).tolist()


@pytest.mark.parametrize(
    ("frame", "options", "message"),
    [
        (samples(classes=["A"]), {}, "only one class, 'A'"),
        (samples(classes=["A"]).rename(columns={"grade": "z"}), {}, "only one class"),
        (samples().assign(grade=1, operator=["x", "y"] * 12), {}, "only one class, '1'"),
        (samples().assign(grade=["A"] * 23 + ["B"]), {}, "only one row of 'B'"),
        (samples().assign(grade=np.nan), {}, "No row has a label"),
        (samples(900, classes=[f"c{at}" for at in range(300)]), {"target": "grade"}, "200 classes"),
        (samples().assign(water=range(24), nacl=1), {}, r"no usable feature.*\(row number\)"),
        (samples()[["grade"]], {}, "no usable feature"),
        (samples(), {"target": "grad"}, "Choose from: water, nacl, grade"),
        (samples(), {"target": "grade", "features": ["grade"]}, "cannot be both"),
        (samples(), {"bins": 3}, "does not hold numbers"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_scored_says_why(frame, options, message):
    with pytest.raises(AssayError, match=message):
        load(frame, **options)


def test_a_lot_that_decides_the_class_is_the_group_and_another_is_offered():
    frame = samples(ROWS).sort_values("grade")
    grouped = load(frame.assign(lot=[f"L{at // 5}" for at in range(ROWS)]))
    assert (grouped.group, grouped.features) == ("lot", ("water", "nacl"))
    assert build_dataset(grouped.table, said(grouped.findings, "group").fix.roles).group is None
    mixed = load(frame.assign(lot=RANDOM.integers(20, size=ROWS)))
    assert mixed.group is None
    assert build_dataset(mixed.table, said(mixed.findings, "group").fix.roles).group == "lot"


def test_the_file_and_the_choices_rebuild_the_dataset():
    table = read(csv_lines(samples(60), sep=";", decimal=","), decimal=",")
    dataset = build_dataset(table, Roles("nacl", drop=("grade",), cuts=(94,)))
    roles = Roles.from_dict(json.loads(json.dumps(dataset.roles.to_dict())))
    assert hash(roles) == hash(dataset.roles)
    assert build_dataset(read_table(table.content, table.reading), roles).digest == dataset.digest
    assert pickle.loads(pickle.dumps(dataset)).digest == dataset.digest


def test_the_digest_follows_every_cell_and_role():
    frame = with_column([f"S{at}" for at in range(ROWS)]).assign(day=pd.Timestamp("2024-01-01"))
    digests = {load(frame).digest, load(frame, drop=["water"]).digest}
    for column, value in enumerate(["T", 0.5, 0.5, "AB".replace(frame.iloc[77, 3], ""), pd.NaT]):
        changed = frame.copy()
        changed.iloc[77, column] = value
        digests.add(load(changed).digest)
    assert len(digests) == 7 and load(frame.copy()).digest in digests


def test_new_rows_are_encoded_whatever_their_spelling():
    frame = pd.DataFrame({"size": ["LOW", "high", "odd", None], "code": [2.0, 1.0, 3.0, np.nan]})
    matrix = encode(frame, ["size", "code"], [("high", "low"), ("1", "2")])
    np.testing.assert_array_equal(matrix, [[1, 1], [0, 0], [np.nan] * 2, [np.nan] * 2])


def in_lots(name, lots):
    """Each lot has one class and its own measurements, which say nothing about that class."""
    random = np.random.default_rng(1)
    lot = random.integers(0, lots, 240)
    cells = random.normal(size=(lots, 4))[lot] * 3 + random.normal(size=(240, 4)) * 0.3
    words = np.array([first + second + "l" for first in "bcdfgh" for second in "aeiou"])
    frame = pd.DataFrame(cells).add_prefix("m")
    return frame.assign(**{name: words[lot], "class": np.array(["A", "B"])[lot % 2]})


@pytest.mark.parametrize(("name", "lots"), [("lot", 4), ("lot", 8), ("animal", 12), ("animal", 30)])
def test_lots_and_subjects_of_one_class_become_the_group(name, lots):
    frame = in_lots(name, lots)
    assert load(frame).group == load(frame, drop=[name]).group == name
    assert name not in load(frame).features


def test_a_class_needs_two_lots_and_a_trait_is_no_subject():
    frame = in_lots("lot", 6)
    frame["class"] = np.where(frame["lot"] == "bal", "A", "B")
    assert load(frame).group is None
    assert "smell" in load(in_lots("smell", 6)).features
    assert load(in_lots("animal", 30)[["animal", "class"]]).features == ("animal",)
