import numpy as np
import pytest

from assay.cli import main
from assay.data.loading import load
from tests.data.tables import csv_lines, samples


@pytest.fixture
def file(tmp_path):
    def write(lines):
        (tmp_path / "table.csv").write_text("\n".join(lines), encoding="utf-8")
        return tmp_path / "table.csv"

    return write


def roles(found):
    return {column["name"]: column["role"] for column in found["columns"]}


def test_json(run, file):
    frame = samples().assign(n=range(24))
    frame.loc[0, "water"] = np.nan
    found = run("inspect", file(csv_lines(frame)))
    assert (found["rows"], found["distinct_rows"], found["target"]) == (24, 24, "grade")
    assert found["classes"] == {"A": 12, "B": 12}
    assert list(roles(found).values()) == ["feature", "feature", "target", "ignored"]
    water = found["columns"][0]
    assert (water["missing"], water["mean"]) == (1, pytest.approx(frame["water"].mean()))


def test_text(capsys, file):
    assert main(["inspect", str(file(csv_lines(sep=";", decimal=",")))]) == 0
    printed = capsys.readouterr().out
    assert "separated by semicolons, decimal comma, header on line 1" in printed
    assert "Target grade: A (12) and B (12)" in printed


def test_options(run, file):
    path = file(["Title", *csv_lines(samples().assign(n=range(24), lot=[1, 2, 3] * 8), sep=":")])
    reading = ["--separator", ":", "--skip", 1, "--footer-rows", 2, "--decimal", "point"]
    found = run("inspect", path, *reading, "--feature", "n", "--group", "lot")
    assert (found["rows"], found["group"]) == (22, "lot")
    assert [name for name, role in roles(found).items() if role == "feature"] == ["n"]
    found = run("inspect", path, *reading, "--target", "nacl", "--bins", 2, "--drop", "water")
    assert (list(found["classes"].values()), roles(found)["water"]) == ([11, 11], "ignored")


@pytest.mark.parametrize(
    ("frame", "problem"),
    [
        (samples(classes=["A"]), "only one class"),
        (samples()[["water", "nacl"]], "holds measurements"),
        (samples().assign(water=1, nacl=2), "no usable feature"),
    ],
)
def test_a_table_that_cannot_be_scored_is_described_but_not_evaluated(
    run, refused, file, frame, problem
):
    path = file(csv_lines(frame))
    found = run("inspect", path)
    assert found["rows"] == 24 and problem in found["notes"][0]
    assert problem in refused("evaluate", path, "--model", "knn")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--drop", "salt"], "no column 'salt'"),
        (["--encoding", "klingon"], "cannot be read as 'klingon'"),
        (["--separator", "semi"], "one character"),
        (["--skip", "99"], "leaves none"),
        (["--header-rows", "-1"], "0 or more"),
        (["--kind", "water=wet"], "no kind of column 'wet'"),
        (["--sheet", "March"], "not a workbook"),
        (["--bins", "1"], "from 2 to 20"),
    ],
)
def test_mistakes(refused, file, options, message):
    assert message in refused("inspect", file(csv_lines()), *options)


def test_copies_are_counted_without_the_row_number_in_an_unlabelled_table(run, file):
    frame = samples()[["water", "nacl"]].iloc[[*range(24), 0, 1]]
    frame.insert(0, "n", range(26))
    found = run("inspect", file(csv_lines(frame)))
    assert (found["target"], found["distinct_rows"], roles(found)["n"]) == (None, 24, "ignored")


def test_paths_that_are_no_file(refused, tmp_path):
    assert "There is no file" in refused("inspect", tmp_path / "none.csv")
    assert "is a folder" in refused("inspect", tmp_path)


AB = {"A": 12, "B": 12}
TRIPPING = {
    "one-member-class.csv": ({"A": 10, "B": 10}, 2, "'C' has one row"),
    "label-none.csv": ({"None": 8, "Low": 8, "High": 8}, 2, ""),
    "float-labels.csv": ({"1.5": 8, "2.5": 8, "3.5": 8}, 2, ""),
    "blank-label.csv": (23, 2, "1 row with no label in 'grade' (line 6)"),
    "repeated-headers.csv": (AB, 3, "same name"),
    "trailing-columns.csv": (AB, 2, ""),
    "awkward-names.csv": ({"<b>B</b>": 12, "=1+1": 12}, 5, ""),
    "mixed-cells.csv": (AB, 2, "'OK' on line 17"),
    "label-spellings.csv": ({"K1": 12, "K2": 12}, 2, "merged"),
    "title-semicolons-cp1252.csv": ({"Supérieure": 12, "Médiocre": 12}, 2, ""),
    "ten-rows.csv": (10, 2, ""),
    "copies-random-labels.csv": (240, 3, "80 distinct rows of 240"),
    "merged-header.xlsx": (AB, 2, "'Results'"),
}


@pytest.mark.parametrize("name", TRIPPING)
def test_inputs_that_trip_other_tools(run, shared, name):
    classes, features, note = TRIPPING[name]
    found = run("inspect", shared(f"inputs/{name}"))
    assert found["rows" if isinstance(classes, int) else "classes"] == classes
    kinds = [column["kind"] for column in found["columns"] if column["role"] == "feature"]
    assert kinds == ["numeric"] * features
    assert note in " ".join(found["notes"])


@pytest.mark.parametrize(
    ("names", "distinct"),
    [
        (["salt.csv", "salt.xlsx", "salt-decimal-comma.csv"], 148),
        (["beans.csv", "beans.xlsx"], 13543),
    ],
)
def test_real_files_agree_in_every_form(shared, names, distinct):
    first, *others = (load(shared(f"data/{name}")) for name in names)
    assert first.distinct_rows == distinct and "Data" not in first.features
    for other in others:
        assert other.matrix(other.features) == pytest.approx(first.matrix(first.features), rel=1e-5)
        assert (other.y == first.y).all() and (other.copies == first.copies).all()


def test_other_real_files(shared):
    assert len(load(shared("data/beans-empty-rows.csv"))) == 150
    assert len(load(shared("data/wine-red-no-header.csv"))) == 1599
    wine = load(shared("data/wine.csv"))
    assert (wine.target, len(wine.features), len(wine) - wine.distinct_rows) == ("colour", 11, 1179)
