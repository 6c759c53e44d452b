import numpy as np
import openpyxl
import pandas as pd
import pytest

from assay.data.reading import read_pasted, read_table
from assay.lab.batch import grade_table
from tests.lab.bench import COLUMNS, USUAL, entry

HEADER = ";".join(["ID", *COLUMNS.values()])


def row(name, **changed):
    return ";".join([name, *(USUAL | changed).values()])


@pytest.fixture
def file(tmp_path):
    def write(*lines):
        (tmp_path / "samples.csv").write_text("\n".join(lines), encoding="utf-8")
        return tmp_path / "samples.csv"

    return write


def test_a_batch_agrees_with_the_form_row_by_row(desk):
    chance = np.random.RandomState(0)
    odd = ["<0.1", "", "0,45", "0.05 %", ">0.06", "150", "2.5"]
    changes = [{chance.choice(list(COLUMNS)): chance.choice(odd)} for _ in range(40)]
    lines = [row(f"S{at}", **changed) for at, changed in enumerate(changes)]
    batch = grade_table(desk, read_pasted("\n".join([HEADER, *lines])))
    for changed, found, (_, cells) in zip(
        changes, batch.predictions(), batch.answers().iterrows(), strict=True
    ):
        alone = entry(desk, **changed)
        assert found["probabilities"] == pytest.approx(alone.probabilities)
        assert (found["label"], found["flags"]) == (alone.suggested, alone.flag_texts)
        assert cells["Flags"] == " ".join(alone.flag_texts)
        assert cells["Plausible grades"] == ", ".join(sorted(alone.plausible))
        assert [cells[a.title] for a, _ in alone.assessed] == [b.outcome for b in alone.verdicts]


@pytest.mark.parametrize("bad", ["oops", "1e200"])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_bad_row_is_flagged_and_the_others_graded(desk, run, file, bad, place):
    lines = [row("A"), row("B")]
    lines.insert(place, row("C", calcium=bad))
    found = run("predict", "salt", file(HEADER, *lines))["predictions"]
    failed = found.pop(place)
    assert (failed["label"], failed["plausible"]) == (None, [])
    assert failed["flags"] == ["Calcium (%): Not a number, so the row was not graded."]
    assert [each["label"] for each in found] == [entry(desk).suggested] * 2


def test_columns_match_in_any_order_case_or_spacing(desk, run, file):
    names = ";".join(name.upper().replace(" ", "_") for name in reversed(COLUMNS.values()))
    found = run("predict", "salt", file(names, ";".join(reversed(USUAL.values()))))
    assert found["predictions"][0]["probabilities"] == pytest.approx(entry(desk).probabilities)
    assert "Demonstration only" in found["notes"][0]


def test_what_is_missing_is_named_and_can_be_mapped(desk, run, refused, file):
    path = file(HEADER.replace("Sulfate (%)", "S04"), row("A"))
    assert "needs 'Sulfate (%)'" in refused("predict", "salt", path)
    assert "two of the model's" in refused(
        "predict", "salt", path, "--map", "Sulfate (%)=Water (%)", "--map", "Water (%)=Water (%)"
    )
    found = run("predict", "salt", path, "--map", "sulfate (%)=s04")["predictions"]
    assert found[0]["probabilities"] == pytest.approx(entry(desk).probabilities)


def test_text_never_becomes_a_formula_and_the_input_is_kept(desk, run, refused, file, tmp_path):
    path = file(HEADER, row("=1+1", calcium="<0.01"), row("B"))
    for name in ("out.csv", "out.xlsx"):
        run("predict", "salt", path, "-o", tmp_path / name)
    cell = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    first = pd.read_csv(tmp_path / "out.csv").iloc[0]
    assert (first["ID"], first["Calcium (%)"]) == ("'=1+1", "<0.01")
    assert "Demonstration only" in first["Warning"]
    assert "replace the samples" in refused("predict", "salt", path, "-o", path)
    again = grade_table(desk, read_table(tmp_path / "out.xlsx")).frame()
    assert again["Suggested grade"].tolist() == again["Suggested grade (file)"].tolist()


def test_the_three_spellings_of_the_real_salt_get_the_same_grades(run, shared):
    run("train", shared("data/salt.csv"), "--name", "real", "--model", "logistic")
    labels = [
        [each["label"] for each in run("predict", "real", shared(f"data/{name}"))["predictions"]]
        for name in ("salt.csv", "salt-unlabelled.csv", "salt-decimal-comma.csv")
    ]
    assert len(labels[0]) == 350
    assert labels[0] == labels[1] == labels[2]
